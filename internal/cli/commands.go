package cli

import "github.com/spf13/cobra"

// Commands gives the tree of commands, to be described rather than run.
func (p Program) Commands() *cobra.Command { return p.start().root() }
