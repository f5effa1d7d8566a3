package sizing

import (
	"math"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-6*math.Abs(want) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// With one worker, L = ρ/(1-ρ), and latency is exponential with mean 1/(μ-λ).
func TestOneWorker(t *testing.T) {
	for _, c := range []struct{ arrivals, busy, inSystem, latency float64 }{{9000, 0.9, 9, 0.001}, {9900, 0.99, 99, 0.01}} {
		q := Queue{Arrivals: c.arrivals, Service: 10_000, Workers: 1}
		near(t, "busy", q.Busy(), c.busy)
		near(t, "must wait", q.MustWait(), c.busy)
		near(t, "in system", q.InSystem(), c.inSystem)
		near(t, "latency", q.Latency(), c.latency)
		near(t, "p99", q.Percentile(0.99), c.latency*math.Log(100))
	}
}

// With two, C = 2ρ²/(1+ρ) and L = 2ρ/(1-ρ²).
func TestTwoWorkers(t *testing.T) {
	q := Queue{Arrivals: 1.5, Service: 1, Workers: 2}
	near(t, "must wait", q.MustWait(), 2*0.75*0.75/1.75)
	near(t, "in system", q.InSystem(), 1.5/(1-0.75*0.75))

	// At half load the backlog drains at the handler's own rate, and P(T > t) = (1 + t/3) exp(-t).
	q.Arrivals = 1
	near(t, "percentile", q.Percentile(1-2*math.Exp(-3)), 3)
}

// Halfin and Whitt: with √load workers to spare, C tends to 1/(1 + Φ(1)/φ(1)) = 0.2234.
func TestManyWorkers(t *testing.T) {
	if got := (Queue{Arrivals: 10_000, Service: 1, Workers: 10_100}).MustWait(); math.Abs(got-0.2234) > 0.005 {
		t.Errorf("must wait = %v", got)
	}
}

func TestFullLoadDoesNotKeepUp(t *testing.T) {
	// 0.3/0.1 is a hair under 3 in floating point.
	if q := (Queue{Arrivals: 0.3, Service: 0.1, Workers: 3}); q.KeepsUp() || q.FewestWorkers() != 4 {
		t.Errorf("keeps up %v, fewest %d", q.KeepsUp(), q.FewestWorkers())
	}
}

func TestPartitions(t *testing.T) {
	got := []int{Partitions(100, 10), Partitions(101, 10), Partitions(2.1, 0.3), WithHeadroom(10, 20), WithHeadroom(10, 50), WithHeadroom(1, 20), MostEven(13, 20)}
	if want := []int{10, 11, 7, 12, 15, 2, 18}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := EvenShares(36), []int{1, 2, 3, 4, 6, 9, 12, 18, 36}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
