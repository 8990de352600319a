// Command release writes what a release holds besides the binary: DIR/man and DIR/completions.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"satisfactory/internal/cli"
	"satisfactory/internal/models"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: release DIR")
	}
	root := cli.Program{Catalog: models.Builtin()}.Commands()
	man, completions := filepath.Join(os.Args[1], "man"), filepath.Join(os.Args[1], "completions")
	if err := errors.Join(
		os.RemoveAll(man), os.MkdirAll(man, 0o755), os.MkdirAll(completions, 0o755), writePages(root, man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "sat.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "sat.zsh")),
		root.GenFishCompletionFile(filepath.Join(completions, "sat.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "sat.ps1")),
	); err != nil {
		log.Fatal(err)
	}
}

// writePages writes the man page of a command, and of each below it.
func writePages(cmd *cobra.Command, dir string) error {
	var page bytes.Buffer
	packed := gzip.NewWriter(&page)
	cmd.DisableAutoGenTag = true
	err := errors.Join(doc.GenMan(cmd, &doc.GenManHeader{Source: "satisfactory"}, packed), packed.Close())
	err = errors.Join(err, os.WriteFile(filepath.Join(dir, strings.ReplaceAll(cmd.CommandPath(), " ", "-")+".1.gz"), page.Bytes(), 0o644))
	for _, child := range cmd.Commands() {
		if child.IsAvailableCommand() {
			err = errors.Join(err, writePages(child, dir))
		}
	}
	return err
}
