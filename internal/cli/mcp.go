package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/internal/format"
	"satisfactory/internal/format/sheet"
	"satisfactory/internal/mcp"
	"satisfactory/protocol"
)

func (s *sat) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Offer planning to an agent, over the Model Context Protocol",
		Long: `Serves the Model Context Protocol on standard input and output, until its input
ends. An agent's host starts it. It connects as every other command does.`,
		Example: "  sat mcp < /dev/null",
		RunE:    func(cmd *cobra.Command, _ []string) error { return s.mcp(cmd.Context()) },
	}
}

func (s *sat) mcp(ctx context.Context) error {
	var connecting sync.Mutex
	server := mcp.New(mcp.Host{
		Catalog: s.catalog, Version: s.version, ReadFile: s.readForAgent, Prepare: s.changeForAgent,
		Connect: func() (*client.Client, error) {
			connecting.Lock()
			defer connecting.Unlock()
			return s.client(ctx)
		},
	})
	err := server.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(s.in), Writer: unclosed{s.out.raw}, MaxLineLength: protocol.MaxRequestBytes})
	if ctx.Err() != nil || errors.Is(err, io.EOF) { // the two ways in which a host ends its server
		return nil
	}
	return err
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

func (s *sat) readForAgent(ctx context.Context, path, modelName, dateOrder string) (_ *format.Document, err error) {
	from := source{model: modelName}
	if dateOrder != "" {
		if from.dateOrder, err = sheet.ParseDateOrder(dateOrder); err != nil {
			return nil, err
		}
	}
	return s.readDocument(ctx, path, from)
}

// changeForAgent prepares a change as sat replan --patch - does, on streams of its own.
func (s *sat) changeForAgent(ctx context.Context, c *client.Client, parent protocol.Metadata, change protocol.Change, more mcp.Shorthands) (protocol.Change, string, error) {
	body, err := json.Marshal(change)
	if err != nil {
		return change, "", err
	}
	var said strings.Builder
	aside := Program{Catalog: s.catalog, Version: s.version, Stdin: bytes.NewReader(body), Stdout: &said, Stderr: &said}.start()
	change, err = aside.change(ctx, c, parent, &replanOptions{
		patchFile: "-", shorthands: shorthands{unavailable: more.Unavailable, remove: more.Remove, freeze: more.Freeze},
	})
	if err != nil {
		return change, "", errors.New(inAgentWords.Replace(err.Error() + "\n" + said.String()))
	}
	return change, inAgentWords.Replace(said.String()), nil
}

// inAgentWords turns the names of flags into those of the tool's arguments.
var inAgentWords = strings.NewReplacer("--unavailable", "unavailable", "--remove", "remove", "--freeze", "freeze", "--patch", "patch", "stdin:1: ", "", "stdin: ", "")
