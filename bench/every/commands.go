package every

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"satisfactory/internal/cli"
	"satisfactory/internal/models"
)

var planningCommands = perModel(
	sat("demo $demo"), sat("models $model"),
	sat("validate $problem"), sat("validate $xlsx"), sat("validate $csv"),
	sat("solve $problem --time 1s --threads 1 -o $path.json"), sat("solve $json --no-solve"),
	sat("submit $problem"), sat("watch $solved"), shown("watch $solved --stay", "Score"), sat("logs $solved"),
	sat("get $solved"), sat("get $solved --json"), sat("get $solved -o $path.json"), sat("get $solved -o $path.xlsx"),
	sat("get $solved -o $path/"), sat("get $solved -o $path.csv"), sat("get $solved -o $path.html"), sat("get $solved -o $path.ics"),
	onAMap(sat("get $solved -o $path.geojson")),
	sat("explain $solved"), sat("explain $solved $holder"), sat("explain $json"), sat("recommend $solved $item"),
	sat("replan $solved --remove $item"), sat("diff $replanned"), sat("diff $json $replanned"),
	sat("stop $solving"), sat("drain $busy"), sat("queue terminate $solving"), sat("purge $ended"), sat("restore $purged"),
)

var adminCommands = []step{
	sat("version"), sat("help"), sat("completion bash"), sat("completion zsh"), sat("completion fish"), sat("completion powershell"),
	sat("certs $path"), sat("migrate"), sat("list"), sat("workers"), sat("undrain $drained"), sat("audit"), sat("audit list"),
	shown("serve --listen 127.0.0.1:0", "Serving"), shown("work", "joined"), shown("dashboard", "w1"), mcpStart,
	private("local start", ""), private("local start", "stop"), private("local status", "start"), private("local stop", "start"),
	sat("tenant create $name"), sat("tenant list"), sat("tenant get"), sat("tenant limits --threads 8"), sat("tenant rename $tenant $name"),
	sat("tenant delete $tenant"), sat("tenant whoami"),
	sat("tenant member add $name"), sat("tenant member list"), sat("tenant member remove $member"),
	sat("key create"), sat("key list"), sat("key revoke $key"),
	sat("profile create $name --model $model"), sat("profile list"), sat("profile get $profile"), sat("profile update $profile --time 1h"),
	sat("profile delete $profile"),
	sat("webhook create $receiver --tag none"), sat("webhook list"), sat("webhook get $webhook"), sat("webhook update $webhook --tag none"),
	sat("webhook rotate-secret $webhook"), sat("webhook delete $webhook"),
	sat("webhook deliveries"), sat("webhook delivery $delivery"), sat("webhook retry $delivery"),
	sat("queue status"), sat("queue list"), sat("queue pause $tenant"), sat("queue resume $tenant"),
}

var stopping = perModel(
	interrupted("validate $problem", 100*time.Millisecond),
	interrupted("solve $problem -o $path.json", 100*time.Millisecond),
	interrupted("solve $problem -o $path.json", 700*time.Millisecond),
	interrupted("solve $problem -o $path.json", 4*time.Second),
	sat("stop $claimed"), sat("stop $solving"),
)

// checkCommands passes over a command that only groups others, and the hidden one that sat local start runs.
func checkCommands(context.Context) error {
	root := cli.Program{Catalog: models.Builtin()}.Commands()
	var timed []string
	for _, step := range slices.Concat(planningCommands, adminCommands) {
		line, _, _ := strings.Cut(step.name, ",")
		cmd, _, _ := root.Find(strings.Fields(line))
		timed = append(timed, cmd.CommandPath())
	}
	return lacking("command", leaves(root), func(path string) bool { return slices.Contains(timed, path) })
}

func leaves(cmd *cobra.Command) (paths []string) {
	if cmd.Hidden {
		return nil
	} else if !cmd.HasSubCommands() {
		return []string{cmd.CommandPath()}
	}
	for _, child := range cmd.Commands() {
		paths = append(paths, leaves(child)...)
	}
	return paths
}
