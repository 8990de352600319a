package engine

import "errors"

// spins is about a millisecond of looking at a channel. A team meets hundreds of times a second, and a core that has
// gone to sleep in between takes a good part of a batch to wake.
const spins = 300_000

// team is the threads of one search, beside the one that drives it.
type team struct {
	tasks []chan func(thread int)
	done  chan error
}

func newTeam(threads int) *team {
	t := &team{done: make(chan error, threads)}
	for thread := 1; thread < threads; thread++ {
		tasks := make(chan func(int), 1)
		t.tasks = append(t.tasks, tasks)
		go func() {
			for work := receive(tasks); work != nil; work = receive(tasks) {
				t.done <- Contain(func() error { work(thread); return nil })
			}
		}()
	}
	return t
}

// together is Pace.Together. A panic on any thread is raised in the caller.
func (t *team) together(work func(thread int)) {
	for _, tasks := range t.tasks {
		tasks <- work
	}
	err := Contain(func() error { work(0); return nil })
	for range t.tasks {
		err = errors.Join(err, receive(t.done))
	}
	if err != nil {
		panic(err)
	}
}

func (t *team) disband() {
	for _, tasks := range t.tasks {
		close(tasks)
	}
}

func receive[T any](from <-chan T) T {
	for range spins {
		select {
		case value := <-from:
			return value
		default:
		}
	}
	return <-from
}
