//go:build unix

// Command sim measures `brokerlab run` beside SimPy. The two sides of a ratio
// take turns, because a machine's speed drifts, and each figure is a median.
// brokerlab is charged for its whole process, and SimPy for its run alone.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/bench/internal/meter"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

var (
	program = flag.String("brokerlab", "brokerlab", "the program to measure")
	python  = flag.String("python", "python3", "a Python that has SimPy")
	runs    = flag.Int("runs", 3, "how many pairs of runs make a ratio; three times as many for SimPy's")
)

func main() {
	flag.Parse()
	var ours, theirs, ratios []float64
	for range max(*runs*3, 1) {
		a, b := simulate().rate(), simPy()
		ours, theirs, ratios = append(ours, a), append(theirs, b), append(ratios, a/b)
	}
	fmt.Printf("One queue at 80%% load, in millions of messages for each second of CPU\n  brokerlab %.2f\n  SimPy     %.3f\n  %.1f times SimPy, from %.1f to %.1f\n",
		median(ours)/1e6, median(theirs)/1e6, median(ratios), slices.Min(ratios), slices.Max(ratios))

	fmt.Println("Cost of a delivery against that, with 1 worker and with 1,000 workers and partitions")
	brokers, err := brokerlab.Brokers()
	check(err)
	for _, id := range simulator.BrokerIDs(brokers) {
		fmt.Printf("  %-16s", id)
		for _, workers := range []int{1, 1000} {
			ratio, _ := againstBase(widen(id, workers)...)
			fmt.Printf(" %5.2f", ratio)
		}
		fmt.Println()
	}

	ratio, cost := againstBase("producers.1.count=10000000")
	fmt.Printf("10 million messages: %v, each at %.2f times the cost of one in 2 million\n", cost, ratio)
}

// againstBase returns the cost of a delivery under some changes, as a multiple of that without them.
func againstBase(changes ...string) (float64, meter.Cost) {
	var ratios []float64
	var costs []meter.Cost
	for range max(*runs, 1) {
		base, changed := simulate(), simulate(changes...)
		ratios, costs = append(ratios, base.rate()/changed.rate()), append(costs, changed.Cost)
	}
	return median(ratios), meter.Median(costs)
}

// widen keeps each worker at 80% load, on a broker set up to use them all.
func widen(id string, workers int) []string {
	count, rate := 2_000_000, 0.8*float64(workers)
	changes := []string{"broker=" + id, fmt.Sprint("groups.work.workers=", workers), fmt.Sprint("topics.1.partitions=", workers)}
	switch id {
	case "redis-pubsub": // every worker gets every message
		count, rate = count/workers, 0.8
		fallthrough
	case "nats": // a full buffer would drop, and not deliver
		changes = append(changes, "groups.work.prefetch=null")
	case "pulsar":
		changes = append(changes, "groups.work.subscription=shared")
	case "sqs-fifo":
		changes = append(changes, fmt.Sprintf("producers.1.keys={count: %d}", 10*workers))
	}
	return append(changes, fmt.Sprint("producers.1.count=", count), fmt.Sprint("producers.1.rate=", rate, "/s"))
}

type run struct {
	meter.Cost
	deliveries int
}

func (r run) rate() float64 { return float64(r.deliveries) / r.CPU.Seconds() }

func simulate(changes ...string) run {
	command := []string{*program, "run", "queue.yaml", "--json"}
	for _, change := range changes {
		command = append(command, "--set", change)
	}
	cost, output, err := meter.Run(command...)
	check(err)
	var r result.Result
	check(json.Unmarshal(output, &r))
	return run{cost, r.Groups[0].Deliveries}
}

// simPy returns messages for each second of CPU.
func simPy() float64 {
	const messages = 200_000
	_, output, err := meter.Run(*python, "baseline.py", strconv.Itoa(messages))
	check(err)
	seconds, err := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
	check(err)
	return messages / seconds
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
