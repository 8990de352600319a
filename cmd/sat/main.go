// Command sat plans rosters and routes: on the spot, through a queue in Postgres, or as a server.
package main

import (
	"os"

	"satisfactory/internal/cli"
	"satisfactory/internal/models"
)

// version is set by the linker in a release. Otherwise the module's own version is used.
var version string

func main() {
	program := cli.Program{Catalog: models.Builtin(), Version: version, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(program.Run(cli.UntilSignal(), os.Args[1:]))
}
