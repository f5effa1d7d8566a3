package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
)

type sweepFlags struct {
	overrides
	vary   []string
	seeds  int
	format format
}

func sweepCommand() *cobra.Command {
	var flags sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep FILE --vary PATH=V1,V2",
		Short: "Run a grid of settings and seeds",
		Long: `Run a scenario once for every combination of the varied settings and every seed,
on all cores, and print the mean and spread of each metric. The seeds count up
from the scenario's own. A value may be a range, such as 1..8, 0..100:25 or
10s..1m:10s. Warnings follow the table, or go to standard error with CSV. Fixes are
not verified, and the scenario's expect is not checked.`,
		Example: `  brokerlab sweep orders.yaml --vary groups.billing.workers=1..8 --seeds 20
  brokerlab sweep orders.yaml --vary broker=sqs,nsq --vary producers.1.rate=5/s,50/s --csv`,
		Args:              oneFile,
		ValidArgsFunction: completeFile,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	flags.register(cmd)
	flags.registerBroker(cmd)
	cmd.Flags().StringArrayVar(&flags.vary, "vary", nil, "give a setting each of these values, as `PATH=V1,V2` or PATH=FROM..TO:STEP (repeatable)")
	cmd.Flags().IntVar(&flags.seeds, "seeds", 1, "run each combination with `N` seeds")
	flags.format.register(cmd, "print every metric as JSON", "csv")
	cmd.Flags().Bool("csv", false, "print every metric as CSV")
	return cmd
}

func (f *sweepFlags) run(cmd *cobra.Command, path string) error {
	format, err := f.format.chosen(cmd)
	if err != nil {
		return err
	}
	axes, err := f.axes(cmd)
	if err != nil {
		return err
	}
	in, err := readInput(cmd, path)
	if err != nil {
		return err
	}
	changes, err := f.changes(in)
	if err != nil {
		return err
	}
	bar := newProgressBar(cmd)
	points, err := batch.Sweep(in.brokers, in.name, in.src, axes, f.seeds, batch.Options{Changes: changes, Progress: bar.show})
	bar.clear()
	switch {
	case err != nil:
		return in.explain(err)
	case format == jsonFormat:
		return printJSON(cmd, points)
	case format == "csv":
		cmd.PrintErr(joinParagraphs(sweepWarnings(axes, points)))
		return printText(cmd, []string{string(batch.SweepCSV(axes, points))})
	}
	return printText(cmd, sweepReport(axes, points))
}

func (f *sweepFlags) axes(cmd *cobra.Command) (axes []batch.Axis, err error) {
	if len(f.vary) == 0 && !cmd.Flags().Changed("seeds") {
		return nil, usageError(cmd, "there is nothing to sweep without --vary or --seeds")
	}
	axes = make([]batch.Axis, len(f.vary))
	for i, text := range f.vary {
		if axes[i], err = batch.ParseAxis(text); err != nil {
			return nil, err
		}
	}
	return axes, nil
}

type sweepColumn struct {
	head, metric string
	show         func(float64) string
}

// sendColumns are the metrics of the producers.
var sendColumns = []sweepColumn{
	{"confirmed", "confirmed", amount},
	{"failed", "failed", amount},
	{"stored twice", "stored_twice", amount},
	{"confirmed and lost", "confirmed_lost", amount},
	{"longest stop", "unavailable_ms", span},
}

// sweepColumns are the metrics of a group that fit on a terminal.
var sweepColumns = []sweepColumn{
	{"acked", "acked", amount},
	{"dead-lettered", "dead_lettered", amount},
	{"lost", "lost", amount},
	{"held", "held", amount},
	{"duplicates", "duplicates", amount},
	{"mean latency", "latency_ms.mean", span},
	{"p99", "latency_ms.p99", span},
}

func sweepReport(axes []batch.Axis, points []batch.Point) []string {
	groups := map[string]bool{}
	for _, p := range points {
		for name := range p.Figures {
			if group, ok := strings.CutSuffix(name, ".copies"); ok {
				groups[group] = true
			}
		}
	}
	var paragraphs []string
	if slices.ContainsFunc(points, func(p batch.Point) bool {
		return p.Figures["unavailable_ms"].Max+p.Figures["resent"].Max+p.Figures["confirmed_lost"].Max > 0
	}) {
		paragraphs = append(paragraphs, "sends\n"+sweepTable(axes, points, "", sendColumns))
	}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		paragraphs = append(paragraphs, group+"\n"+sweepTable(axes, points, group+".", sweepColumns))
	}
	paragraphs = append(paragraphs, sweepWarnings(axes, points)...)
	note := counted(len(points)*points[0].Seeds, "run") + "."
	if seeds := points[0].Seeds; seeds > 1 {
		note += fmt.Sprintf(" Each metric is the mean of %d seeds, ± the standard deviation where they differ.", seeds)
	}
	return append(paragraphs, note)
}

func sweepTable(axes []batch.Axis, points []batch.Point, prefix string, columns []sweepColumn) string {
	rows := make([][]string, 1+len(points))
	for _, axis := range axes {
		rows[0] = append(rows[0], strings.TrimPrefix(axis.Path, "groups."+prefix))
		for i, p := range points {
			rows[i+1] = append(rows[i+1], p.Settings[axis.Path])
		}
	}
	for _, column := range columns {
		rows[0] = append(rows[0], column.head)
		for i, p := range points {
			s, measured := p.Figures[prefix+column.metric]
			cell := column.show(s.Mean)
			switch {
			case !measured:
				cell = "-"
			case s.None:
				cell = "none"
			case s.Min != s.Max:
				cell += " ± " + column.show(s.SD)
			}
			rows[i+1] = append(rows[i+1], cell)
		}
	}
	return table(len(axes), rows)
}

// sweepWarnings gives each warning once, with the points that have it. A warning
// about a setting is given once for each text, since that names the setting.
func sweepWarnings(axes []batch.Axis, points []batch.Point) (paragraphs []string) {
	const listed = 8
	var firsts []batch.Warning
	places := map[batch.Warning][]string{}
	keyOf := func(w batch.Warning) batch.Warning {
		if !findings.Lookup(w.ID).IsAboutSettings() {
			w.Text = ""
		}
		return w
	}
	for _, p := range points {
		var settings []string
		for _, axis := range axes {
			settings = append(settings, axis.Path[strings.LastIndexByte(axis.Path, '.')+1:]+"="+p.Settings[axis.Path])
		}
		for _, w := range p.Warnings {
			if places[keyOf(w)] == nil {
				firsts = append(firsts, w)
			}
			places[keyOf(w)] = slices.Compact(append(places[keyOf(w)], strings.Join(settings, " ")))
		}
	}
	for _, w := range firsts {
		at := places[keyOf(w)]
		where := strings.Join(at[:min(len(at), listed)], "; ")
		if len(at) == len(points) {
			where = "every point"
		} else if len(at) > listed {
			where += "; and " + number(len(at)-listed) + " more"
		}
		if len(at) > 1 && keyOf(w).Text == "" {
			w.Text = "At " + at[0] + ": " + w.Text
		}
		paragraphs = append(paragraphs, wrap("", heading(result.Finding{ID: w.ID, Group: w.Group, Severity: w.Severity})+", at "+where)+wrap("  ", w.Text))
	}
	return paragraphs
}
