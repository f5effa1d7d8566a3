//go:build unix

// Command sim measures `brokerlab run` beside SimPy and beside the release. The sides of a
// ratio take turns and each gives its best run, because a machine's speed drifts.
// brokerlab is charged the CPU time of its whole process, and SimPy that of its run alone.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/bench/internal/meter"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

var (
	program  = flag.String("brokerlab", "brokerlab", "the program to measure")
	released = flag.String("released", "brokerlab", "the release's program")
	python   = flag.String("python", "python3", "a Python that has SimPy")
	runs     = flag.Int("runs", 15, "how many runs a headline figure is the best of")
	only     = flag.String("only", "", "measure only the part with this name")
)

// scenarios is a copy of this folder. A run inside the repository would read the broker files in it, as in any project that has its own.
var scenarios string

func main() {
	flag.Parse()
	folder, err := os.MkdirTemp("", "brokerlab-bench-")
	check(err)
	defer os.RemoveAll(folder)
	scenarios = filepath.Join(folder, "scenarios")
	check(os.CopyFS(scenarios, os.DirFS(".")))
	for _, part := range []struct {
		name    string
		measure func()
	}{{"queue", oneQueue}, {"start", startUp}, {"cluster", threeNodes}, {"brokers", eachBroker}, {"outage", outage}, {"day", wholeDay}} {
		if *only == "" || *only == part.name {
			part.measure()
		}
	}
}

func oneQueue() {
	best := bestOf(*runs, ours("queue.yaml"), simulate(*released, "queue.yaml"), simPy)
	fmt.Printf("One queue at 80%% load, in millions of messages for each second of CPU\n  brokerlab   %.2f\n  the release %.2f\n  SimPy       %.3f\n",
		best[0].rate()/1e6, best[1].rate()/1e6, best[2].rate()/1e6)
	fmt.Printf("  %.1f times SimPy, and %.2f times the release\n", best[0].rate()/best[2].rate(), best[0].rate()/best[1].rate())
}

func startUp() {
	const one = "producers.1.count=1"
	best := bestOf(5**runs, ours("queue.yaml", one), simulate(*released, "queue.yaml", one))
	fmt.Printf("A run of one message: %v of CPU, which is %.2f of the release's %v\n",
		best[0].CPU.Round(100*time.Microsecond), best[1].rate()/best[0].rate(), best[1].CPU.Round(100*time.Microsecond))
}

func threeNodes() {
	fmt.Println("The queue on three nodes with three replicas, against one node")
	for _, id := range []string{"rabbitmq-quorum", "kafka", "jetstream"} {
		best := bestOf(*runs/3, ours("queue.yaml", "broker="+id), ours("queue.yaml", "broker="+id, "cluster={nodes: 3, latency: 1ms}", "topics.1.replicas=3"))
		fmt.Printf("  %-16s %5.2f\n", id, best[0].rate()/best[1].rate())
	}
}

func eachBroker() {
	fmt.Println("Cost of a delivery against the queue's, with 1 worker and with 1,000 workers and partitions")
	brokers, err := brokerlab.Brokers()
	check(err)
	for _, id := range simulator.BrokerIDs(brokers) {
		best := bestOf(*runs/5, ours("queue.yaml"), ours("queue.yaml", widen(id, 1)...), ours("queue.yaml", widen(id, 1000)...))
		fmt.Printf("  %-16s %5.2f %5.2f\n", id, best[0].rate()/best[1].rate(), best[0].rate()/best[2].rate())
	}
}

func outage() {
	fmt.Println("An hour's outage at 2,000 messages a second")
	for _, id := range []string{"kafka", "jetstream", "rabbitmq", "sqs"} {
		r := ours("outage.yaml", "broker="+id)()
		fmt.Printf("  %-16s %v  drained: %v\n", id, r.Cost, r.drained)
	}
}

func wholeDay() {
	day, short := ours("day.yaml")(), bestOf(*runs/3, ours("day.yaml", "producers.1.count=2000000"))[0]
	fmt.Printf("A day at 2,000 messages a second: %v, each at %.2f times the cost of one in 2 million\n", day.Cost, short.rate()/day.rate())
}

// bestOf runs the sides in turn, and returns the fastest run of each.
func bestOf(rounds int, sides ...func() run) []run {
	best := make([]run, len(sides))
	for round := range max(rounds, 1) {
		for i, side := range sides {
			if r := side(); round == 0 || r.rate() > best[i].rate() {
				best[i] = r
			}
		}
	}
	return best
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
	drained    bool
}

func (r run) rate() float64 { return float64(r.deliveries) / r.CPU.Seconds() }

func ours(file string, changes ...string) func() run { return simulate(*program, file, changes...) }

func simulate(program, file string, changes ...string) func() run {
	command := []string{program, "run", filepath.Join(scenarios, file), "--json"}
	for _, change := range changes {
		command = append(command, "--set", change)
	}
	return func() run {
		cost, output, err := meter.Run(command...)
		check(err)
		var r result.Result
		check(json.Unmarshal(output, &r))
		return run{cost, r.Groups[0].Deliveries, r.Drained}
	}
}

func simPy() run {
	const messages = 200_000
	_, output, err := meter.Run(*python, "baseline.py", strconv.Itoa(messages))
	check(err)
	seconds, err := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
	check(err)
	return run{Cost: meter.Cost{CPU: time.Duration(seconds * float64(time.Second))}, deliveries: messages}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
