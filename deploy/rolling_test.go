//go:build linux

// Package deploy tests the manifests by running their commands.
package deploy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.yaml.in/yaml/v4"
	"golang.org/x/sync/errgroup"

	"satisfactory"
	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/certs"
	"satisfactory/internal/faultrun"
	"satisfactory/internal/models"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/pgtest"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

// asSat makes the test binary a sat, with a model whose solves last for as long as the test wants and burn no CPU.
const asSat = "DEPLOY_TEST_AS_SAT=1"

func TestMain(m *testing.M) {
	if slices.Contains(os.Environ(), asSat) {
		satisfactory.Main(toy.Model)
	}
	m.Run()
}

type container struct {
	Args    []string
	Env     []struct{ Name, Value string }
	EnvFrom []struct{} `yaml:"envFrom"`
	Ports   []struct{}
	Mounts  []struct {
		Path string `yaml:"mountPath"`
	} `yaml:"volumeMounts"`
	Readiness struct {
		Get struct{ Path string } `yaml:"httpGet"`
	} `yaml:"readinessProbe"`
}

type deployment struct {
	Replicas int
	Template struct {
		Spec struct {
			Grace      int         `yaml:"terminationGracePeriodSeconds"`
			Init       []container `yaml:"initContainers"`
			Containers []container
		}
	}
}

// read gives the Deployment, which is the first document of its file.
func read(name string) (deployment, container) {
	file := Must(os.Open(filepath.Join("kubernetes", name)))
	defer file.Close()
	var document struct{ Spec deployment }
	Check(yaml.NewDecoder(file).Decode(&document))
	return document.Spec, document.Spec.Template.Spec.Containers[0]
}

// cluster does what Kubernetes would: it gives containers their secrets, volumes and addresses, and restarts them.
type cluster struct {
	*testing.T
	ctx           context.Context
	dir, database string
}

func (c cluster) command(of container, addresses ...string) (env, args []string) {
	env = []string{asSat, "SAT_HOME=" + c.dir}
	for _, setting := range of.Env {
		env = append(env, setting.Name+"="+setting.Value)
	}
	if len(of.EnvFrom) > 0 {
		env = append(env, "SAT_DATABASE_URL="+c.database)
	}
	for _, mount := range of.Mounts {
		addresses = append(addresses, mount.Path, filepath.Join(c.dir, "tls"))
	}
	for _, arg := range of.Args {
		args = append(args, strings.NewReplacer(addresses...).Replace(arg))
	}
	return env, args
}

type pod struct {
	*faultrun.Process
	log   string
	grace time.Duration
	ready func() (bool, error)
}

func (c cluster) start(name string, d deployment, ready func() (bool, error), addresses ...string) pod {
	for _, step := range d.Template.Spec.Init {
		env, args := c.command(step)
		command := exec.CommandContext(c.ctx, Must(os.Executable()), args...)
		command.Env, command.Stderr = env, c.Output()
		Check(command.Run())
	}
	env, args := c.command(d.Template.Spec.Containers[0], addresses...)
	p := pod{log: filepath.Join(c.dir, name+".log"), grace: time.Duration(d.Template.Spec.Grace) * time.Second, ready: ready}
	p.Process = Must(faultrun.Start(Must(os.Executable()), p.log, env, args...))
	c.Cleanup(func() { Check(p.Close()) })
	Check(faultrun.Until(c.ctx, name+" is ready", ready))
	return p
}

func (c cluster) restart(p pod) {
	select {
	case <-p.Signal(syscall.SIGTERM):
	case <-time.After(p.grace):
		c.Fatal(p.log, " outlasted its grace period")
	}
	Check(faultrun.Until(c.ctx, p.log+" is ready again", p.ready))
	Equal(c, p.log+": clean exits", strings.Count(string(Must(os.ReadFile(p.log))), "exited: <nil>"), 1)
}

// service gives one address for several.
func (c cluster) service(addresses []string) string {
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))
	c.Cleanup(func() { listener.Close() })
	go faultrun.Balance(listener, addresses)
	return listener.Addr().String()
}

func (c cluster) deploy() (api string, pods []pod) {
	Must(certs.Generate(filepath.Join(c.dir, "tls")))
	servers, server := read("server.yaml")
	var apis, leases []string
	for i := range servers.Replicas {
		api, lease := Must(faultrun.FreeAddress()), Must(faultrun.FreeAddress())
		apis, leases = append(apis, api), append(leases, lease)
		pods = append(pods, c.start(fmt.Sprint("server-", i), servers, func() (bool, error) {
			response, err := http.Get("http://" + api + server.Readiness.Get.Path)
			if err != nil {
				return false, err
			}
			_, err = io.Copy(io.Discard, response.Body)
			return response.StatusCode == http.StatusOK, errors.Join(err, response.Body.Close())
		}, ":8080", api, ":8443", lease))
	}
	workers, worker := read("worker.yaml")
	Equal(c, "a worker's ports and secrets", len(worker.Ports)+len(worker.EnvFrom), 0)
	upstream := c.service(leases)
	for i := range workers.Replicas {
		name := fmt.Sprint("worker-", i)
		pods = append(pods, c.start(name, workers, func() (bool, error) {
			log, err := os.ReadFile(filepath.Join(c.dir, name+".log"))
			return strings.Count(string(log), " joined the server ") > strings.Count(string(log), "exited:"), err
		}, "sat-leases:8443", upstream))
	}
	return "http://" + c.service(apis), pods
}

func TestARollingRestartLosesNoLease(t *testing.T) {
	const datasets, lasting = 100, 10
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	c := cluster{T: t, ctx: ctx, dir: t.ArtifactDir(), database: pgtest.URL(t)}
	api, pods := c.deploy()
	Equal(t, "pods", len(pods), 6)
	judge := apptest.Open(t, app.Options{DatabaseURL: c.database})
	user := Must(client.New(api, client.WithAPIKey(apptest.Key(t, judge))))

	// Every dataset is followed through the servers. Some outlast the whole roll, and the rest come and go during it.
	var following errgroup.Group
	submit := func(model string, request []byte) protocol.Metadata {
		queued := Must(user.Model(model).Submit(ctx, request, protocol.Submission{}))
		following.Go(func() error {
			ended, err := user.Dataset(queued).Wait(ctx)
			Equal(t, queued.ID, ended.SolverStatus, protocol.StatusCompleted)
			return err
		})
		return queued
	}
	var held []protocol.Metadata
	for range lasting {
		held = append(held, apptest.Await(t, judge, submit("toy", toy.Endless(3).Request()).ID, apptest.Solving))
	}
	for i, p := range pods {
		m := models.Builtin()[i%2]
		input := Must(user.Model(m.Name).DemoInput(ctx, m.Demos[0].ID))
		for range (datasets - lasting) / len(pods) {
			submit(m.Name, fmt.Appendf(nil, `{"modelInput": %s, "config": {"run": {"termination": {"moveCountLimit": 50}}}}`, input))
		}
		c.restart(p)
	}
	for _, m := range held {
		apptest.Await(t, judge, m.ID, apptest.Solving)
		Must(user.Dataset(m).Terminate(ctx, false))
	}
	Check(following.Wait())

	count := func(kind string) (n int) {
		Check(judge.Pool.QueryRow(ctx, `SELECT count(*) FROM events WHERE kind = $1`, kind).Scan(&n))
		return n
	}
	t.Logf("%d ended, %d leases handed back, %d lost", count("ended"), count("released"), count("expired"))
	Equal(t, "datasets that ended", count("ended"), datasets)
	Equal(t, "each lasting solve was handed back", count("released") >= lasting, true)
	Equal(t, "lost leases", count("expired"), 0)
}
