package every

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"satisfactory/internal/mcp"
)

var tools = append(perModel(
	tool("describe_model", `{"model": "$model"}`),
	tool("validate", `{"path": "$problem"}`),
	tool("submit", `{"path": "$problem"}`),
	tool("wait", `{"dataset": "$solved"}`),
	tool("get_summary", `{"dataset": "$solved"}`),
	tool("get_plan", `{"dataset": "$solved"}`),
	tool("explain", `{"dataset": "$solved"}`),
	tool("recommend", `{"dataset": "$solved", "id": "$item"}`),
	tool("replan", `{"dataset": "$solved", "remove": ["$item"]}`),
	tool("diff", `{"dataset": "$replanned"}`),
	tool("stop", `{"dataset": "$solving"}`),
), tool("list_datasets", `{}`))

var mcpStart = process("mcp, until ready", "mcp", func(s *scene, cmd *exec.Cmd) (func() error, error) {
	return func() error {
		session, err := connect(context.Background(), &sdk.CommandTransport{Command: cmd})
		if err == nil {
			s.undo = append(s.undo, func() { _ = session.Close() })
		}
		return err
	}, nil
})

func connect(ctx context.Context, transport sdk.Transport) (*sdk.ClientSession, error) {
	return sdk.NewClient(&sdk.Implementation{Name: "bench"}, nil).Connect(ctx, transport, nil)
}

// tool times a call in a session that lasts.
func tool(name, arguments string) step {
	return step{name: name, ready: func(ctx context.Context, s *scene) (_ func() error, err error) {
		if s.agent == nil {
			if s.agent, err = connect(ctx, &sdk.CommandTransport{Command: s.command(ctx, "mcp")}); err != nil {
				return nil, err
			}
			s.Cleanup(func() { _ = s.agent.Close() })
		}
		text, err := s.expand(ctx, arguments)
		return func() error {
			answer, err := s.agent.CallTool(ctx, &sdk.CallToolParams{Name: name, Arguments: json.RawMessage(text)})
			if err == nil && answer.IsError {
				err = fmt.Errorf("%.2000s", answer.Content[0].(*sdk.TextContent).Text)
			}
			return err
		}, err
	}}
}

func checkTools(ctx context.Context) error {
	near, far := sdk.NewInMemoryTransports()
	if _, err := mcp.New(mcp.Host{}).Connect(ctx, far, nil); err != nil {
		return err
	}
	session, err := connect(ctx, near)
	if err != nil {
		return err
	}
	defer session.Close()
	var names []string
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		names = append(names, tool.Name)
	}
	return lacking("tool", names, func(name string) bool { return named(tools, name) })
}
