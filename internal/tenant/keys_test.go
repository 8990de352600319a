package tenant_test

import (
	"net/http/httptest"
	"testing"

	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/protocol"
)

func TestAKeyOpensItsTenantUntilItIsRevoked(t *testing.T) {
	a := apptest.Open(t, app.Options{})
	server := httptest.NewServer(a.API("test"))
	defer server.Close()
	operator, _ := a.Client(t.Context(), "")
	key, err := operator.Tenant("default").CreateKey(t.Context(), protocol.NewKey{})
	if err != nil {
		t.Fatal(err)
	}
	c, _ := client.New(server.URL, client.WithAPIKey(key.Key))
	if me, err := c.AboutMe(t.Context()); err != nil || me.KeyID != key.ID || me.Role != "read-write" || me.TenantName != "default" {
		t.Fatal(me, err)
	}
	if err := operator.Tenant("default").RevokeKey(t.Context(), key.ID); err != nil {
		t.Fatal(err)
	}
	if _, err := c.AboutMe(t.Context()); !protocol.HasCode(err, protocol.CodeUnauthorized) {
		t.Fatal(err)
	}
}
