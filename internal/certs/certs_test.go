package certs

import (
	"os"
	"runtime"
	"testing"

	. "satisfactory/internal/expect"
)

func TestGenerate(t *testing.T) {
	dir := t.TempDir()
	Contains(t, "a URL for a host", Err(Generate(dir, "https://sat.example.com")), "not a host")
	set := Must(Generate(dir, "sat.example.com", "10.0.0.5"))
	server := Must(set.Server.Server(false)).Certificates[0].Leaf
	for _, host := range []string{"sat.example.com", "10.0.0.5", "localhost", "127.0.0.1"} {
		Check(server.VerifyHostname(host))
	}
	if runtime.GOOS != "windows" {
		Equal(t, "who may read a key", Must(os.Stat(set.Worker.Key)).Mode().Perm(), 0o600)
	}
	Contains(t, "a second set in one folder", Err(Generate(dir)), "exists")
	Contains(t, "a key for an authority", Err(Files{CA: set.Worker.Key}.Client()), "no PEM certificate")
	Contains(t, "a certificate alone", Err(Files{Cert: set.Worker.Cert}.Client()), "give both")
}
