package tools

import (
	"maps"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

const (
	mostPartitions = 100_000
	// listedRows bounds a table; the verdict still counts everything.
	listedRows = 100
)

// keyToPartition shows where keys land, and which of them move when partitions are added.
func keyToPartition(f *form) writer {
	hashing := slices.DeleteFunc(f.brokersWith("partitions"), func(b *catalog.Broker) bool {
		_, err := simulator.Partition(f.brokers, b.ID, "key", 2)
		return err != nil
	})
	broker := f.broker(ask{name: "broker", label: "Broker", first: "kafka"}, hashing)
	before := f.count(ask{name: "partitions", label: "Partitions", first: "6"}, 1, mostPartitions)
	after := f.count(ask{name: "later", label: "Partitions later", first: "12", hint: "To see which keys would move"}, 1, mostPartitions)
	field := f.field(ask{name: "keys", label: "Keys", first: "alice\nbob\ncarol\ndave\nfoobar\nabc", hint: "One on each line. Spaces and letter case count"}, lines)
	keys, repeats, hadColumns := readKeys(field.Value)
	if len(keys) == 0 {
		field.refuse("write at least one key")
	}

	return func(r *report) {
		var rows []row
		loads, moved := map[int]int{}, 0
		for _, key := range keys {
			// The broker was seen to hash, and the counts are in range.
			now, _ := simulator.Partition(r.brokers, broker.ID, key, before)
			later, _ := simulator.Partition(r.brokers, broker.ID, key, after)
			fate := tag("yes", "stays")
			if later != now {
				moved, fate = moved+1, tag("partly", "moves")
			}
			loads[now]++
			rows = append(rows, row{markup.F(`<code>%s</code>`, key), now, later, fate})
		}
		busiest := slices.Max(slices.Collect(maps.Values(loads)))
		r.say("On %s, %s: <b>%d of %s</b> in use, and the busiest has %s. With %s, <b>%s</b> would move.", broker.Name,
			words.Plural(len(keys), "key"), len(loads), words.Plural(before, "partition"), words.Plural(busiest, "key"),
			words.Count(after), words.Plural(moved, "key"))
		r.table("Where each key lands", row{"Key", "#Of " + words.Count(before), "#Of " + words.Count(after), "After the change"}, rows[:min(len(rows), listedRows)])

		rows = nil
		for partition := range min(before, listedRows) {
			rows = append(rows, row{partition, loads[partition], bar(float64(loads[partition])/float64(busiest), 0)})
		}
		r.table("Keys in each partition", row{"Partition", "#Keys", "Share"}, rows)
		if hadColumns {
			r.note("Some lines have several columns, separated by tabs. The first column is taken as the key.")
		}
		if repeats > 0 {
			r.note("%s repeated an earlier key. Each key is counted once.", words.Plural(repeats, "line"))
		}
		if max(len(keys), before) > listedRows {
			r.note("Each table shows its first %d rows.", listedRows)
		}
	}
}

// readKeys returns each key once. Cells pasted from a spreadsheet are separated by tabs.
func readKeys(text string) (keys []string, repeats int, hadColumns bool) {
	seen := map[string]bool{}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		key, others, _ := strings.Cut(strings.Trim(line, "\t\uFEFF"), "\t")
		switch hadColumns = hadColumns || others != ""; {
		case seen[key]:
			repeats++
		case key != "":
			keys, seen[key] = append(keys, key), true
		}
	}
	return keys, repeats, hadColumns
}
