// Package batch runs many variants of one scenario at once: on several brokers, or over a grid of settings.
package batch

import (
	"errors"
	"runtime"
	"slices"
	"sync"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// Options tunes a batch of runs. The results do not depend on Workers.
type Options struct {
	// Changes are applied to the scenario first, as by scenario.Set.
	Changes []string
	// Workers is how many runs go on at once; 0 means one for each core.
	Workers int
	// Progress is as in simulator.Options, for the whole batch. Calls do not overlap.
	Progress func(done float64) bool
}

var errStopped = errors.New("stopped before the end")

// Each calls run for 0 to n-1, and returns the error of the first that fails.
func (b Options) Each(n int, run func(i int, o simulator.Options) error) error {
	var (
		mu      sync.Mutex
		next    int
		done    float64
		stopped bool
		errs    = make([]error, n)
	)
	// take hands out runs in order, so the first failure is the same on any machine.
	take := func() (int, bool) {
		mu.Lock()
		defer mu.Unlock()
		next++
		return next - 1, next <= n && !stopped
	}
	work := func() {
		for i, ok := take(); ok; i, ok = take() {
			last := 0.0
			progress := func(share float64) bool {
				mu.Lock()
				defer mu.Unlock()
				done, last = done+share-last, share
				if errs[i] == nil && b.Progress != nil && !b.Progress(min(done/float64(n), 1)) {
					errs[i] = errStopped
				}
				stopped = stopped || errs[i] != nil
				return errs[i] == nil
			}
			errs[i] = run(i, simulator.Options{Progress: progress})
			progress(1)
		}
	}
	workers := b.Workers
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	var wg sync.WaitGroup
	for range min(workers, n) - 1 {
		wg.Go(work)
	}
	work()
	wg.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func (b Options) parse(name string, src []byte, changes ...scenario.Change) (*scenario.Scenario, error) {
	return scenario.Parse(name, src, slices.Concat(b.Changes, scenario.Strings(changes))...)
}
