package faultrun

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"time"

	"satisfactory/internal/nap"
	"satisfactory/protocol"
)

// fault is one way to go wrong for a while.
type fault struct {
	name string
	// on lists the nodes that it can strike. A fault of Postgres has none.
	on     func(*cluster) []*node
	strike func(ctx context.Context, c *cluster, n *node, length time.Duration) error
}

func everyNode(c *cluster) []*node   { return slices.Concat(c.workers, c.servers) }
func everyWorker(c *cluster) []*node { return c.workers }
func everyServer(c *cluster) []*node { return c.servers }
func withDatabase(c *cluster) []*node {
	return slices.DeleteFunc(everyNode(c), func(n *node) bool { return !n.hasDatabase })
}

var faults = []fault{
	{"kill -9", everyWorker, ending(syscall.SIGKILL)},
	{"SIGTERM", everyWorker, ending(syscall.SIGTERM)},
	{"kill -9 of a server", everyServer, ending(syscall.SIGKILL)},
	{"SIGTERM of a server", everyServer, ending(syscall.SIGTERM)},
	{"SIGSTOP", everyWorker, freezing},
	{"SIGSTOP in a transaction", withDatabase, freezeInTransaction},
	{"lost commit replies", withDatabase, poisoning("lose-commit", "", "downstream")},
	{"lost replies", everyNode, poisoning("timeout", "", "downstream")},
	{"cut connections", everyNode, poisoning("reset_peer", "", "upstream", "downstream")},
	// What was sent during a stall arrives when it ends, from the past.
	{"stalled connections", everyNode, poisoning("latency", `"latency": 60000`, "upstream", "downstream")},
	{"drain", everyWorker, drain},
	{"Postgres crash", nil, crashPostgres},
}

// deck deals faults so that each kind that applies comes once before any comes again.
func (c *cluster) deck(chance *rand.Rand, count int) (dealt []fault) {
	kinds := slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return f.on != nil && len(f.on(c)) == 0 })
	for len(dealt) < count {
		chance.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		dealt = append(dealt, kinds...)
	}
	return dealt[:count]
}

func ending(signal syscall.Signal) func(context.Context, *cluster, *node, time.Duration) error {
	return func(ctx context.Context, _ *cluster, n *node, length time.Duration) error {
		exited, up := n.Down(signal)
		defer up()
		select {
		case <-exited:
		case <-time.After(time.Minute):
			return fmt.Errorf("it is still there a minute after %s", signal)
		}
		nap.For(ctx, length/4)
		return nil
	}
}

func freezing(ctx context.Context, _ *cluster, n *node, length time.Duration) error {
	n.Signal(freeze)
	nap.For(ctx, length)
	n.Signal(thaw)
	return nil
}

// freezeInTransaction locks the datasets being solved until the node waits for one, freezes it, and lets go. The node
// then holds that row, which its lease's expiry needs.
func freezeInTransaction(ctx context.Context, c *cluster, n *node, length time.Duration) error {
	for caught, tries := false, 0; !caught && tries < 8; tries++ {
		c.crashing.Lock()
		caught = c.catch(ctx, n)
		c.crashing.Unlock()
	}
	return freezing(ctx, c, n, length)
}

func (c *cluster) catch(ctx context.Context, n *node) (caught bool) {
	ctx, cancel := context.WithTimeout(ctx, leaseTTL/8)
	defer cancel()
	tx, err := c.app.Pool.Begin(ctx)
	if err != nil {
		return false
	}
	defer tx.Rollback(context.WithoutCancel(ctx)) //nolint:errcheck // a broken connection lets go too
	if _, err := tx.Exec(ctx, `
		SELECT FROM datasets WHERE id IN (SELECT dataset_id FROM leases WHERE worker_id = $1 OR $2) FOR NO KEY UPDATE SKIP LOCKED`, n.name, c.Servers > 0); err != nil {
		return false
	}
	if Until(ctx, "it waits", func() (bool, error) {
		waiting, err := c.count(ctx, `pg_stat_activity WHERE application_name = $1 AND $2 = ANY (pg_blocking_pids(pid))`, n.session(), tx.Conn().PgConn().PID())
		return waiting > 0, err
	}) != nil {
		return false
	}
	n.Signal(freeze)
	return true
}

func poisoning(toxic, attributes string, streams ...string) func(context.Context, *cluster, *node, time.Duration) error {
	return func(ctx context.Context, _ *cluster, n *node, length time.Duration) error {
		defer n.wire.heal(ctx)
		err := n.wire.poison(toxic, attributes, streams...)
		nap.For(ctx, length)
		return err
	}
}

func drain(ctx context.Context, c *cluster, n *node, length time.Duration) error {
	if err := Until(ctx, "it is drained", func() (bool, error) {
		worker, err := c.app.Service.Drain(ctx, n.name)
		return len(worker.Datasets) == 0, err
	}); err != nil {
		return err
	}
	nap.For(ctx, length/4)
	return Until(ctx, "it is undrained", func() (bool, error) {
		_, err := c.app.Service.Undrain(ctx, n.name)
		return err == nil || protocol.HasCode(err, protocol.CodeNotFound), nil
	})
}

func crashPostgres(ctx context.Context, c *cluster, _ *node, length time.Duration) error {
	c.crashing.Lock()
	defer c.crashing.Unlock()
	if err := c.postgres.Crash(); err != nil {
		return err
	}
	nap.For(ctx, length/4)
	return c.postgres.Restart(ctx)
}
