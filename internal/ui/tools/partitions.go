package tools

import (
	"github.com/brokerlab-dev/brokerlab/internal/analysis/sizing"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// The headroom that the partition count suggests, in percent.
const leastHeadroom, mostHeadroom = 20, 50

// partitionCount sizes a topic by its tightest constraint.
func partitionCount(f *form) writer {
	throughput := f.throughput(ask{name: "throughput", label: "Peak throughput, MB/s", first: "100"})
	in := f.throughput(ask{name: "in", label: "One partition takes in, MB/s", first: "10", hint: "Measured on your cluster"})
	out := f.throughput(ask{name: "out", label: "One worker reads, MB/s", first: "20", hint: "With your slowest handler"})
	workers := f.count(ask{name: "workers", label: "Workers in the largest group", first: "4"}, 1, mostPartitions)
	partitioned := f.brokersWith("partitions")

	return func(r *report) {
		constraints := []struct {
			name, sum string
			count     int
		}{
			{"Writing", words.Round(throughput) + " ÷ " + words.Round(in), sizing.Partitions(throughput, in)},
			{"Reading", words.Round(throughput) + " ÷ " + words.Round(out), sizing.Partitions(throughput, out)},
			{"Keeping workers busy", "one each", workers},
		}
		tightest := constraints[0]
		for _, c := range constraints {
			if c.count > tightest.count {
				tightest = c
			}
		}
		low, high := sizing.WithHeadroom(tightest.count, leastHeadroom), sizing.WithHeadroom(tightest.count, mostHeadroom)
		r.say("You need <b>%s</b>, or <b>%s</b> with %d%% to %d%% headroom. %s sets the count.",
			words.Plural(tightest.count, "partition"), span(words.Count(low), words.Count(high)), leastHeadroom, mostHeadroom, tightest.name)

		var rows []row
		for _, c := range constraints {
			rows = append(rows, row{c.name, c.sum, words.Count(c.count), bar(float64(c.count)/float64(tightest.count), 0)})
		}
		r.table("What each constraint asks for", row{"Constraint", "Sum", "#Partitions", "Against the tightest"}, rows)
		if high <= mostPartitions {
			best := sizing.MostEven(low, high)
			var shares []string
			for _, n := range sizing.EvenShares(best) {
				shares = append(shares, words.Count(n))
			}
			r.note("In that range %s is the easiest to share: it divides evenly among %s workers.", words.Count(best), words.List(shares))
		}

		rows = nil
		for _, b := range partitioned {
			rows = append(rows, row{r.name(b), r.cell(b, b.Concepts["parallelism"]), r.cell(b, b.Dimensions["scaling"])})
		}
		r.table("Where the count matters", row{"Broker", "What caps parallelism", "How to scale"}, rows)
	}
}

// span writes a range, or one value if its ends are alike.
func span(low, high string) string {
	if low == high {
		return low
	}
	return low + " to " + high
}
