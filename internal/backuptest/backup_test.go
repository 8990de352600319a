package backuptest

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/local/postgres"
	"satisfactory/internal/models"
	"satisfactory/internal/pgtest"
	"satisfactory/internal/runner"
	"satisfactory/migrations"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

var update = flag.Bool("update", false, "write the fixture of the latest schema version")

func open(t *testing.T, url string) *app.App {
	return apptest.Open(t, app.Options{DatabaseURL: url, Catalog: models.Builtin()})
}

// run runs one of Postgres's programs.
func run(t *testing.T, program string, stdin []byte, args ...string) []byte {
	command := exec.CommandContext(t.Context(), filepath.Join(Must(postgres.Find(t.Context(), 0)).Bin, program), args...)
	command.Stdin, command.Stderr = bytes.NewReader(stdin), t.Output()
	return Must(command.Output())
}

func column(t *testing.T, a *app.App, query string) []string {
	return Must(pgx.CollectRows(Must(a.Pool.Query(t.Context(), query)), pgx.RowTo[string]))
}

// record is a key, and all that the API answers about its tenant.
type record struct {
	Key     string                     `json:"key"`
	Answers map[string]json.RawMessage `json:"answers"`
}

// answer is a call's value, or the code of its refusal.
func answer[T any](value T, err error) json.RawMessage {
	if protocol.HasCode(err, protocol.CodeGone) {
		return json.RawMessage(`"gone"`)
	}
	return Must(json.Marshal(Must(value, err)))
}

// ask reads datasets over HTTP with the key, and the tenant's settings as an operator.
func ask(t *testing.T, a *app.App, key string) record {
	ctx, server := t.Context(), httptest.NewServer(a.API(""))
	defer server.Close()
	c, tenant := Must(client.New(server.URL, client.WithAPIKey(key))), Must(a.Client(ctx, "")).Tenant(tenantName)
	answers := map[string]json.RawMessage{
		"tenant": answer(tenant.Get(ctx)), "members": answer(tenant.Members(ctx)), "keys": answer(tenant.Keys(ctx)),
		"profiles": answer(tenant.Profiles(ctx)), "webhooks": answer(tenant.Webhooks(ctx)),
		"deliveries": answer(tenant.Deliveries(ctx, protocol.DeliveryFilter{})),
		"audit":      answer(Must(a.Client(ctx, "")).Audit(ctx, tenantName, protocol.Paging{})),
		"a repeat":   answer(submitFirst(ctx, c)), "by tag": answer(c.List(ctx, protocol.Filter{Tags: []string{"b"}})),
	}
	for _, m := range Must(c.List(ctx, protocol.Filter{IncludeExpired: true})).Content {
		d := c.Dataset(m)
		var history []string
		for event, err := range d.Events(ctx, client.EventOptions{After: new(int64(0))}) {
			if history = append(history, fmt.Sprintln(Must(event, err).SolverStatus, event.Score, event.WorkerID)); event.Seq == m.Seq {
				break
			}
		}
		for part, text := range map[string]json.RawMessage{
			"metadata": answer(m, nil), "events": answer(history, nil), "result": answer(d.Result(ctx)), "request": answer(d.Request(ctx)),
			"config": answer(d.Config(ctx)), "validation": answer(d.Validation(ctx)), "logs": answer(d.Logs(ctx)),
		} {
			answers[m.Name+"/"+part] = text
		}
	}
	return record{Key: key, Answers: answers}
}

// holds reports whether got has all that want has. A later release may add fields.
func holds(got, want gjson.Result) bool {
	switch {
	case want.IsArray():
		return got.IsArray() && slices.EqualFunc(got.Array(), want.Array(), holds)
	case want.IsObject():
		fields, all := got.Map(), got.IsObject()
		for name, value := range want.Map() {
			all = all && holds(fields[name], value)
		}
		return all
	}
	return got.Type == want.Type && got.String() == want.String()
}

// check holds a restored database to its record, and then to finishing what was under way.
func check(t *testing.T, a *app.App, want record) {
	got := ask(t, a, want.Key)
	for name, text := range want.Answers {
		if !holds(gjson.ParseBytes(got.Answers[name]), gjson.ParseBytes(text)) {
			t.Errorf("%s:\n got %s\nwant %s", name, got.Answers[name], pretty.Ugly(text))
		}
	}
	expireLeases(t, a)
	apptest.Worker(t, a, runner.Options{Slots: 1})
	c := Must(a.Client(t.Context(), tenantName))
	Must(c.Model("vehicle-routing").Submit(t.Context(), []byte(round), protocol.Submission{Name: "new"}))
	for _, name := range []string{"leased", "waiting", "new"} {
		Equal(t, name, Must(c.Dataset(Must(c.Find(t.Context(), name))).Wait(t.Context())).SolverStatus, protocol.StatusCompleted)
	}
}

// declared lists the values of a type's constants in a source file.
func declared(path, typeName string) (values []string) {
	for _, match := range regexp.MustCompile(typeName+` = "(.*)"`).FindAllStringSubmatch(string(Must(os.ReadFile(path))), -1) {
		values = append(values, match[1])
	}
	return slices.Sorted(slices.Values(values))
}

func TestARestoreGivesBackEverything(t *testing.T) {
	a := open(t, pgtest.URL(t))
	before := ask(t, a, live(t, a))
	Equal(t, "the kinds of event", fmt.Sprint(column(t, a, `SELECT DISTINCT kind COLLATE "C" FROM events ORDER BY 1`)), fmt.Sprint(declared("../journal/fold.go", "Kind")))
	Equal(t, "the kinds of blob", fmt.Sprint(column(t, a, `SELECT DISTINCT kind FROM blobs ORDER BY 1`)), fmt.Sprint(declared("../lease/lease.go", "Body")))

	restored := pgtest.URL(t)
	run(t, "pg_restore", run(t, "pg_dump", nil, "--format=custom", "--schema=sat", a.DatabaseURL), "--no-owner", "--single-transaction", "--dbname", restored)
	check(t, open(t, restored), before)

	if *update {
		dump := run(t, "pg_dump", nil, "--schema=sat", "--inserts", "--no-owner", "--no-privileges", a.DatabaseURL)
		// Comments, psql's own commands and timeouts would tie the dump to one version of Postgres.
		dump = regexp.MustCompile(`(?m)^(--.*|\\.*|SET \w+_timeout .*|)\n`).ReplaceAll(dump, nil)
		Check(os.WriteFile(latest()+".sql", dump, 0o644))
		Check(os.WriteFile(latest()+".json", pretty.PrettyOptions(Must(json.Marshal(before)), &pretty.Options{Width: 400, Indent: " "}), 0o644))
	}
}

func latest() string { return filepath.Join("testdata", fmt.Sprint("schema-", migrations.Latest())) }

func TestEveryStoredDatabaseOpens(t *testing.T) {
	const layout = `
		SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable) FROM information_schema.columns WHERE table_schema = 'sat' AND table_name NOT LIKE 'river%'
		UNION ALL SELECT indexname FROM pg_indexes WHERE schemaname = 'sat' AND tablename NOT LIKE 'river%' ORDER BY 1`
	fresh := column(t, open(t, pgtest.URL(t)), layout)
	dumps := Must(filepath.Glob("testdata/*.sql"))
	if !slices.Contains(dumps, latest()+".sql") {
		t.Error("the latest schema has no fixture. Run: go test ./internal/backuptest -update")
	}
	for _, dump := range dumps {
		t.Run(filepath.Base(dump), func(t *testing.T) {
			url := pgtest.URL(t)
			conn := Must(pgx.Connect(t.Context(), url))
			Must(conn.Exec(t.Context(), string(Must(os.ReadFile(dump)))))
			Check(conn.Close(t.Context()))
			Must(app.Migrate(t.Context(), url))
			a := open(t, url)
			if !slices.Equal(column(t, a, layout), fresh) {
				t.Fatal("migrated, its schema is not a new database's. If a migration that is not released was changed, run: go test ./internal/backuptest -update")
			}
			var want record
			Check(json.Unmarshal(Must(os.ReadFile(strings.TrimSuffix(dump, ".sql")+".json")), &want))
			check(t, a, want)
		})
	}
}
