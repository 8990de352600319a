package faultrun

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/Shopify/toxiproxy/v2/toxics"
	"github.com/rs/zerolog"
)

const anyLoopbackPort = "127.0.0.1:0"

// wire is the way from one process to Postgres or to the servers.
type wire struct{ *toxiproxy.Proxy }

func newWire(name, upstream string) (wire, error) {
	proxy := toxiproxy.NewProxy(toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop()), name, anyLoopbackPort, upstream)
	return wire{proxy}, proxy.Start()
}

// poison applies a toxic in some directions, until the wire is healed.
func (w wire) poison(toxic, attributes string, streams ...string) error {
	for _, stream := range streams {
		spec := fmt.Sprintf(`{"type": %q, "stream": %q, "attributes": {%s}}`, toxic, stream, attributes)
		if _, err := w.Toxics.AddToxicJson(strings.NewReader(spec)); err != nil {
			return err
		}
	}
	return nil
}

func (w wire) heal(ctx context.Context) { w.Toxics.ResetToxics(ctx) }

// loseCommit is a toxic that cuts a connection just as Postgres says that a transaction has committed.
type loseCommit struct{}

func init() { toxics.Register("lose-commit", new(loseCommit)) }

func (*loseCommit) Pipe(stub *toxics.ToxicStub) {
	for {
		select {
		case <-stub.Interrupt:
			return
		case chunk := <-stub.Input:
			if chunk == nil || bytes.Contains(chunk.Data, []byte("COMMIT\x00")) {
				stub.Close()
				return
			}
			stub.Output <- chunk
		}
	}
}

// Balance gives each connection to the next server that takes it, until the listener is closed.
func Balance(listener net.Listener, servers []string) {
	for turn := 0; ; turn++ {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer client.Close()
			for i := range servers {
				if server, err := net.Dial("tcp", servers[(turn+i)%len(servers)]); err == nil {
					go relay(server, client)
					relay(client, server)
					return
				}
			}
		}()
	}
}

func relay(to, from net.Conn) {
	_, _ = io.Copy(to, from) // however one side ends, the other is closed
	_ = to.Close()
}

// FreeAddress finds a loopback port that nothing listens on. It is below the range that systems pick from for outgoing
// connections, so none takes it while its server is down.
func FreeAddress() (address string, err error) {
	for range 100 {
		var listener net.Listener
		if listener, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", 20000+rand.IntN(10000))); err == nil {
			return listener.Addr().String(), listener.Close()
		}
	}
	return "", err
}
