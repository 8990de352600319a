// Command sat plans rosters and routes: on the spot, through a queue in Postgres, or as a server.
package main

import "satisfactory"

func main() { satisfactory.Main() }
