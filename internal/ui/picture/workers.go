package picture

import (
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

func (f flow) workers(i int) markup.HTML {
	g, now, total := &f.Scenario.Groups[i], &f.now.Groups[i], len(f.Result.Groups[i].Workers)
	if total == 0 {
		return markup.E("div.flow-workers.flow-none", note("no workers"))
	}
	most := 1
	for _, w := range now.Workers[:min(total, replay.MaxWorkers)] {
		most = max(most, w.Deliveries)
	}
	label := "Workers of "
	if f.summary {
		label = "Deliveries to each worker of "
	}
	return markup.E("ul.flow-workers", markup.A("aria-label", label+g.Name), markup.Each(now.Workers, func(n int, w replay.Worker) markup.HTML {
		name, trouble, share := f.workerName(i, n+1), troubleOf(w), Bar("flow-share", w.Deliveries, most)
		if n == replay.MaxWorkers {
			// The last row sums several workers, so it is on as long as any of them could be.
			w.Joined, w.Starting = now.Ready > replay.MaxWorkers, false
			name, trouble, share = words.Count(total-replay.MaxWorkers)+" more", "", ""
		}
		idle, work := !w.Joined || trouble != "", markup.E("span.pg-hands", currentWork(w, trouble))
		if f.summary {
			idle, work = w.Deliveries == 0, share+markup.E("b", words.Count(w.Deliveries))
			if idle {
				work = share + "<b>idle</b>"
			}
		}
		return markup.E("li", markup.Class("flow-idle", idle), wire,
			markup.E("div.flow-box", markup.Class("flow-person", g.Actor == "person"), markup.A("data-box", workerBox(g.Name, n+1)),
				actorIcon(g.Actor), markup.E("span.flow-who", name), work))
	}))
}

// workerName is a worker's number, followed by whatever else tells it apart from the others.
func (f flow) workerName(group, number int) string {
	name, now := strconv.Itoa(number), &f.now.Groups[group]
	w := now.Workers[number-1]
	switch {
	case f.summary && w.Crashed:
		return name + " · crashed"
	case f.summary && w.Restarted:
		return name + " · restarted"
	}
	var partitions []string
	for p := range f.Layout.Groups[group].Partitions {
		if f.summary && p < len(w.Served) && w.Served[p] || !f.summary && p < replay.MaxPartitions && now.Partitions[p].Owner == number {
			partitions = append(partitions, PartitionName(p+1))
		}
	}
	switch {
	case partitions == nil || f.Layout.Groups[group].Partitions < 2:
		return name
	case len(partitions) > 2 && f.summary:
		partitions = []string{partitions[0], "+" + words.Count(len(partitions)-1)}
	case len(partitions) > 2:
		partitions = []string{partitions[0], "…"}
	}
	return name + " · " + strings.Join(partitions, " ")
}

func troubleOf(w replay.Worker) string {
	switch {
	case w.Crashed:
		return "crashed"
	case w.Stalled:
		return "stalled"
	case w.Evicted:
		return "evicted"
	}
	return ""
}

// currentWork draws what a worker is running, and counts what waits in its buffer.
func currentWork(w replay.Worker, trouble string) markup.HTML {
	work := markup.If(trouble != "", fault(trouble))
	switch {
	case w.Busy > 0 && w.Busy <= 2 && len(w.Running) == w.Busy:
		work += markup.Each(w.Running, func(_, message int) markup.HTML { return chip(Running, message) })
	case w.Busy > 0:
		work += markup.E("span", Running.Icon(), words.Count(w.Busy), " running")
	case w.Buffered > 0 || trouble != "":
	case w.Starting:
		work += "<span>starting</span>"
	case w.Joined:
		work += "<span>idle</span>"
	default:
		work += "<span>off</span>"
	}
	return work + markup.If(w.Buffered > 0, markup.E("span", markup.A("title", "Waiting in this worker's buffer"), "+", words.Count(w.Buffered)))
}
