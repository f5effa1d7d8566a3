package sim_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/brokerlab-dev/brokerlab/sim"
)

const orders = `
broker: sqs
producers: [{count: 20, rate: 1/s}]
groups:
  - {name: billing, workers: 20, ack_timeout: 5s, handler: {time: 7s}}
expect: {billing.duplicates: 0}
`

// A handler that outlasts its visibility timeout runs twice for every message.
func Example() {
	s, err := sim.Parse("orders.yaml", []byte(orders))
	if err != nil {
		log.Fatal(err)
	}
	r, err := sim.Simulate(context.Background(), s)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Findings[0].ID, r.Findings[0].Mend)

	fixed, err := s.With(r.Findings[0].Changes...)
	if err != nil {
		log.Fatal(err)
	}
	if r, err = sim.Simulate(context.Background(), fixed); err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Groups[0].Acked, "acked, and", len(sim.Check(fixed, r)), "expectations unmet")
	// Output:
	// timeout-below-handler-time [groups.billing.ack_timeout=15s]
	// 20 acked, and 0 expectations unmet
}

func ExampleParse_error() {
	_, err := sim.Parse("orders.yaml", []byte("broker: sqs\ngroups: [{name: billing, wrokers: 2}]"))
	var problems sim.Problems
	if errors.As(err, &problems) {
		fmt.Println("line", problems[0].Line, problems[0].Remedy)
	}
	// Output: line 2 did you mean "workers"?
}

// Four workers that take a second each finish twelve messages in three seconds.
func ExampleSweep() {
	brokers, err := sim.Brokers()
	if err != nil {
		log.Fatal(err)
	}
	src := []byte("{broker: sqs, producers: [{count: 12}], groups: [{name: g, prefetch: 1, handler: {time: 1s}}]}")
	points, err := sim.Sweep(brokers, "burst.yaml", src, []sim.Axis{{Path: "groups.g.workers", Values: []string{"1", "4"}}}, 1, sim.Batch{})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range points {
		fmt.Println(p.Settings["groups.g.workers"], p.Figures["elapsed_ms"].Mean)
	}
	// Output:
	// 1 12000
	// 4 3000
}
