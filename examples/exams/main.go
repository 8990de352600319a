// Command exams is sat with a third model. Try: go run ./examples/exams demo FINALS | go run ./examples/exams solve -
package main

import (
	"satisfactory"
	"satisfactory/examples/exams/timetable"
)

func main() { satisfactory.Main(timetable.Model) }
