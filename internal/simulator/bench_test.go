package simulator_test

import (
	"os"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// BenchmarkQueue is the workload of bench/sim, here so that it can be profiled.
func BenchmarkQueue(b *testing.B) {
	text, err := os.ReadFile("../../bench/sim/queue.yaml")
	if err != nil {
		b.Fatal(err)
	}
	for _, setup := range []string{"rabbitmq", "sqs", "kafka", "sqs-fifo", "kafka on three nodes", "jetstream on three nodes"} {
		broker, clustered := strings.CutSuffix(setup, " on three nodes")
		changes := []string{"broker=" + broker}
		if clustered {
			changes = append(changes, "cluster={nodes: 3, latency: 1ms}", "topics.1.replicas=3", "producers.1.count=500000")
		}
		b.Run(setup, func(b *testing.B) {
			deliveries := 0
			for b.Loop() {
				_, r := play(b, string(text), simulator.Options{}, changes...)
				deliveries += r.Groups[0].Deliveries
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(deliveries), "ns/delivery")
		})
	}
}
