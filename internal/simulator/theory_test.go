package simulator_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// erlangC is the chance that an arrival must wait, with c servers and an offered load of a.
func erlangC(c int, a float64) float64 {
	blocked := 1.0
	for n := 1; n <= c; n++ {
		blocked = a * blocked / (float64(n) + a*blocked)
	}
	return blocked / (1 - a/float64(c)*(1-blocked))
}

func TestMeanLatencyAgreesWithQueueingTheory(t *testing.T) {
	for _, c := range []struct {
		name, broker string
		rate         float64
		workers      int
		time         string
		seconds      float64 // in the system, for a mean service of 1 s
	}{
		{"M/M/1", "rabbitmq", 0.8, 1, "{exponential: 1s}", 1 / (1 - 0.8)},
		{"M/M/1 on a log", "kafka", 0.5, 1, "{exponential: 1s}", 1 / (1 - 0.5)},
		{"M/M/4", "rabbitmq", 3.2, 4, "{exponential: 1s}", 1 + erlangC(4, 3.2)/(4-3.2)},
		{"M/M/10 by pull", "sqs", 8, 10, "{exponential: 1s}", 1 + erlangC(10, 8)/(10-8)},
		{"M/D/1", "nsq", 0.8, 1, "1s", 1 + 0.8/(2*(1-0.8))},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			_, r := play(t, fmt.Sprintf(`
broker: %s
producers: [{count: 2000000, rate: %v/s, arrivals: poisson}]
groups: [{name: work, workers: %d, prefetch: 1, handler: {time: %s}}]
`, c.broker, c.rate, c.workers, c.time), simulator.Options{})
			if got := r.Groups[0].LatencyMS.Mean / 1000; math.Abs(got/c.seconds-1) > 0.02 {
				t.Errorf("the mean is %.3f s, and theory gives %.3f s", got, c.seconds)
			}
		})
	}
}

func TestPercentilesOfAnExponentialStay(t *testing.T) {
	// In M/M/1 the time in the system is exponential, so its p-quantile is -ln(1-p)/(μ-λ).
	_, r := play(t, `
broker: rabbitmq
producers: [{count: 1000000, rate: 0.5/s, arrivals: poisson}]
groups: [{name: work, handler: {time: {exponential: 1s}}}]
`, simulator.Options{})
	latency := r.Groups[0].LatencyMS
	for p, got := range map[float64]float64{0.5: latency.P50, 0.95: latency.P95, 0.99: latency.P99} {
		if want := -math.Log(1-p) / 0.5 * 1000; math.Abs(got/want-1) > 0.02 {
			t.Errorf("the %v quantile is %.0f ms, and theory gives %.0f ms", p, got, want)
		}
	}
}
