//go:build unix

package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"satisfactory/internal/pgtest"
	"satisfactory/internal/tenant/tenanttest"
)

// The examples show these commands on a database. This is the same work through a server, by people who have signed in.
func TestATenantIsAdministeredOverHTTP(t *testing.T) {
	t.Parallel()
	provider, address := tenanttest.NewProvider(t), freeAddress(t)
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer receiver.Close()
	database := pgtest.URL(t)
	server := newShell(t, "SAT_DATABASE_URL="+database, "SAT_OIDC_ISSUER="+provider.Issuer, "SAT_WEBHOOK_ALLOW=127.0.0.1", "SAT_LOCAL_RUNNER=true")
	refused := func(sh shell, line string, code int, wanted string) {
		t.Helper()
		if printed, got := sh.try(line); got != code || !strings.Contains(printed, wanted) {
			t.Errorf("%s: got exit code %d and %q, want %d and %q", line, got, printed, code, wanted)
		}
	}
	refused(server, "sat serve --listen "+address, 2, "SAT_OIDC_AUDIENCE")
	server = server.with("SAT_OIDC_AUDIENCE=" + tenanttest.Audience)
	refused(server.with("SAT_WEBHOOK_ALLOW=*"), "sat serve --listen "+address, 2, "SAT_WEBHOOK_ALLOW")
	server.start("serve --listen " + address)

	nobody := newShell(t, "SAT_URL=http://"+address)
	as := func(subject string) shell { return nobody.with("SAT_TOKEN=" + provider.Token(subject)) }
	operator, ada, bob := as("operator"), as("ada"), as("bob")
	operator.until("sat tenant list", "default")
	operator.run("sat tenant create leeds --admin ada --retention 90d")
	refused(nobody, "sat key create", 1, "SAT_TOKEN")
	refused(bob, "sat key list", 1, "sat tenant member add bob")

	ada.run("sat tenant member add bob; sat profile create quick --model employee-scheduling --moves 99; sat tenant limits --concurrency 1")
	refused(ada, "sat tenant limits --retention none", 1, "Ask an operator to raise retention from PT2160H to none")
	refused(bob, "sat key create", 1, "admins")
	ada.contains(ada.run("sat webhook create %s --header 'X-Token: abc' 2>/dev/null", receiver.URL), "whsec_")
	rota := nobody.with("SAT_API_KEY=" + strings.TrimSpace(ada.run("sat key create --label rota 2>/dev/null")))

	operator.run("sat queue pause leeds")
	rota.run("sat demo SMALL | sat submit - --name week5 --profile quick")
	rota.contains(rota.run("sat queue"), "paused")
	operator.contains(operator.run("sat queue list"), "leeds   week5  queued")
	operator.run("sat queue resume --tenant leeds")
	bob.until("sat webhook deliveries", "delivered")
	rota.contains(rota.run("sat list --json"), `"moveCount": 99`)

	ada.run("sat key revoke $(sat key list | grep -o 'key_[a-z0-9]*')")
	refused(rota, "sat list", 1, "revoked")
	operator.contains(operator.run("sat audit --limit 1"), "ada    leeds   key.revoke")
}
