// Package satisfactory builds the sat command, with models of your own beside the built-in ones.
// Package model says how to write one, and package client talks to a running server.
package satisfactory

import (
	"fmt"
	"os"

	"satisfactory/internal/cli"
	"satisfactory/internal/format"
	"satisfactory/internal/models"
	"satisfactory/model"
)

// version is set by the linker in a release. Otherwise the module's own version is used.
var version string

// Main runs sat on the process's arguments and streams, and exits.
func Main(more ...*model.Model) {
	catalog, err := format.Extend(models.Builtin(), more...)
	if err != nil {
		fmt.Fprintln(os.Stderr, "sat:", err)
		os.Exit(1)
	}
	program := cli.Program{Catalog: catalog, Version: version, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(program.Run(cli.UntilSignal(), os.Args[1:]))
}
