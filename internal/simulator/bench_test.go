package simulator_test

import (
	"os"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// BenchmarkQueue is the workload of bench/sim, here so that it can be profiled.
func BenchmarkQueue(b *testing.B) {
	text, err := os.ReadFile("../../bench/sim/queue.yaml")
	if err != nil {
		b.Fatal(err)
	}
	for _, broker := range []string{"rabbitmq", "kafka", "sqs-fifo"} {
		b.Run(broker, func(b *testing.B) {
			deliveries := 0
			for b.Loop() {
				_, r := play(b, string(text), simulator.Options{}, "broker="+broker)
				deliveries += r.Groups[0].Deliveries
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(deliveries), "ns/delivery")
		})
	}
}
