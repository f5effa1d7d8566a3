package join

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/kubernetes"
	"github.com/brokerlab-dev/brokerlab/internal/importer/spring"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// The defaults of Kubernetes and of KEDA.
const (
	defaultGrace       = "30s"
	defaultEvery       = "30s"
	defaultMaxReplicas = 100
	// controllerPeriod is how often the HorizontalPodAutoscaler acts.
	controllerPeriod = "15s"
	// mostWorkers keeps an absurd count from passing the limit on a scenario's workers.
	mostWorkers = 5000
)

// setWorkers gives a group its workers: one for each consumer thread of each replica.
func (j *joiner) setWorkers(g *topology.Group, w *kubernetes.Workload, trigger *kubernetes.Trigger, threads spring.Threads) {
	count := func(f topology.Field, otherwise int) int {
		if n, ok := j.Number(f); ok {
			return int(min(max(n, 0), mostWorkers))
		}
		return otherwise
	}
	workers := func(replicas int) string { return strconv.Itoa(min(replicas*threads.Count, mostWorkers)) }
	if w == nil {
		g.Places["workers"] = threads.From.Place
		g.Put("workers", topology.Word(workers(1)), "assumed: one instance, with "+words.Plural(threads.Count, "consumer"))
		j.checkPartitions(g, topology.Field{}, 1, threads, "")
		return
	}
	replicas, from := count(w.Replicas, 1), w.Replicas
	most, mostFrom, remark := replicas, w.Replicas, ""
	if s := w.Scaler; s != nil {
		s.Unread()
		least := count(s.Min, 0)
		most, mostFrom = max(count(s.Max, defaultMaxReplicas), 1), s.Max
		if least > most && !s.Max.Unknown {
			j.AddFlaw(s.Min.Place, topology.Refused, g.Name, s.At.Of+" is refused, as "+s.Min.Name+" is above "+s.Max.Name+".", "Lower "+s.Min.Name+", or raise "+s.Max.Name+".")
		}
		if least = min(least, most); least > replicas || !w.Declared {
			replicas, from = max(least, replicas), s.Min
		}
		replicas = min(replicas, most)
		if trigger != nil {
			j.setAutoscale(g, s, trigger, workers(least), workers(most), threads)
			if !trigger.AllowsIdle && threads.Count == 1 {
				remark = "KEDA stops at the number of partitions, so the higher maximum is never reached."
			}
		}
	}
	// A workload that its scaler starts from nothing still has a worker in the trials.
	g.Set("workers", from, workers(max(replicas, 1)))
	j.checkPartitions(g, mostFrom, most, threads, remark)
	if w.Declared {
		g.Rollout = w.Rollout
		if _, ok := j.SetSpan(&g.Part, "grace", w.Grace, time.Second); !ok {
			w.Grace.Unit = time.Second
			g.Set("grace", w.Grace, defaultGrace)
		}
	}
}

func (j *joiner) setAutoscale(g *topology.Group, s *kubernetes.Scaler, trigger *kubernetes.Trigger, least, most string, threads spring.Threads) {
	target, isNumber := yamlfile.ParseNumber(trigger.Target.Text())
	switch {
	case trigger.Target.Value == nil:
		j.Note(trigger.At, s.At.Of+" scales by a measure other than the backlog, which is not modelled", "the scenario keeps the number of workers fixed")
		return
	case !isNumber || target <= 0:
		j.Refuse(trigger.Target, "write a number above 0")
		return
	}
	g.Set("autoscale.min", s.Min, least)
	g.Set("autoscale.max", s.Max, most)
	g.Set("autoscale.target", trigger.Target, strconv.FormatFloat(max(target/float64(threads.Count), 0.001), 'f', -1, 64))
	if _, ok := j.SetSpan(&g.Part, "autoscale.every", s.Every, time.Second); !ok {
		g.Set("autoscale.every", s.Every, defaultEvery)
	}
	g.Put("autoscale.sync", topology.Word(controllerPeriod), "")
	j.SetSpan(&g.Part, "autoscale.cooldown", s.Cooldown, time.Second)
	j.SetSpan(&g.Part, "autoscale.stabilization", s.Stabilization, time.Second)
	if counts := trigger.CountsInFlight; counts != nil {
		g.Put("autoscale.count_in_flight", topology.Word(strconv.FormatBool(*counts)), "")
	}
}

// checkPartitions reports a Kafka group that may have more consumers than partitions. from is the
// field that gives the most replicas, if any does.
func (j *joiner) checkPartitions(g *topology.Group, from topology.Field, replicas int, threads spring.Threads, remark string) {
	topic := g.Bindings[0].From
	at := topic.Places["partitions"]
	if g.Broker != topology.Kafka {
		return
	}
	if at.Unknown {
		// So that no worker of the scenario is idle for want of a figure that the files do not have.
		topic.Put("partitions", topology.Word(strconv.Itoa(max(topic.Count("partitions"), g.Count("workers"), min(g.Count("autoscale.max"), 100)))), "assumed")
		return
	}
	partitions := max(topic.Count("partitions"), 1)
	if from.Unknown || !from.Given && remark != "" || replicas*threads.Count <= partitions {
		return
	}
	var causes []string
	stated := func(f topology.Field, n int) string {
		if !f.Given {
			return fmt.Sprintf("%s is %d by default (%s)", f.Name, n, f.Where())
		}
		return fmt.Sprintf("%s is %d (%s)", f.Name, n, f.Where())
	}
	lower, to := from, max(partitions/threads.Count, 1)
	if replicas > 1 {
		causes = append(causes, stated(from, replicas))
	}
	if threads.Count > 1 {
		causes = append(causes, stated(threads.From, threads.Count))
	}
	if threads.Count > partitions {
		lower, to = threads.From, max(partitions/max(replicas, 1), 1)
	}
	j.AddFlaw(lower.Place, topology.TooManyConsumers, g.Name,
		fmt.Sprintf("%s but %s has %s (%s). %s", words.List(causes), topic.Name, words.Plural(partitions, "partition"), at.Where(),
			cmp.Or(remark, fmt.Sprintf("Each partition has one reader, so %d of %d consumers stay idle.", replicas*threads.Count-partitions, replicas*threads.Count))),
		fmt.Sprintf("Set %s of %s to %d, or give %s %d partitions, which moves its keys.", lower.Name, lower.Of, to, topic.Name, replicas*threads.Count))
}
