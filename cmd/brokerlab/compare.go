package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/report"
	"github.com/brokerlab-dev/brokerlab/internal/model/cost"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

type compareFlags struct {
	overrides
	brokers, clients []string
	format           format
	base             baseURL
}

func compareCommand() *cobra.Command {
	var flags compareFlags
	cmd := &cobra.Command{
		Use:   "compare FILE",
		Short: "Run one scenario on several brokers",
		Long: `Run one scenario on several brokers, each by its own rules and defaults, and set
the results side by side. A topic or a group that names its own broker keeps it,
and its rows say so. With --clients, every group takes each of those clients in
turn, on the scenario's broker if the client runs there. The scenario's expect is not checked.`,
		Example: `  brokerlab compare orders.yaml
  brokerlab compare orders.yaml --brokers kafka,sqs --json
  brokerlab compare orders.yaml --clients java,librdkafka,spring-kafka`,
		Args:              oneFile,
		ValidArgsFunction: completeFile,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	flags.register(cmd)
	cmd.Flags().StringSliceVar(&flags.brokers, "brokers", nil, "compare these, as `ID,ID`, in place of all")
	cmd.Flags().StringSliceVar(&flags.clients, "clients", nil, "compare these clients, as `ID,ID`; none is the broker without one")
	flags.format.register(cmd, "print an array of results as JSON", markdownFormat)
	flags.base.register(cmd)
	completeBrokers(cmd, "brokers")
	return cmd
}

func (f *compareFlags) run(cmd *cobra.Command, path string) error {
	format, err := f.format.chosen(cmd)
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
	ids := listed(f.brokers)
	if clients := listed(f.clients); len(clients) > 0 {
		if ids, err = batch.WithClients(in.brokers, in.name, in.src, ids, clients, batch.Options{Changes: changes}); err != nil {
			return in.explain(err)
		}
	} else if len(ids) == 0 {
		ids = simulator.BrokerIDs(in.brokers)
	}
	bar := newProgressBar(cmd)
	results, err := batch.Compare(in.brokers, in.name, in.src, ids, batch.Options{Changes: changes, Progress: bar.show})
	bar.clear()
	switch {
	case err != nil:
		return in.explain(err)
	case format == markdownFormat:
		s, err := f.parseFor(in, ids)
		if err != nil {
			return err
		}
		return f.base.printMarkdown(cmd, in, f.overrides, func(src report.Source) (string, error) { return report.Compare(src, s, results) })
	case format == jsonFormat:
		in.completeLinks(results...)
		return printJSON(cmd, results)
	}
	return printText(cmd, compareReport(results))
}

func compareReport(results []*result.Result) []string {
	var paragraphs []string
	if slices.ContainsFunc(results, (*result.Result).SendsWereDisturbed) {
		paragraphs = append(paragraphs, sends(results...))
	}
	for i, group := range results[0].Groups {
		rows := [][]string{slices.Concat([]string{group.Name}, outcomeHeads, []string{"p99"})}
		for _, r := range results {
			g := r.Groups[i]
			rows = append(rows, slices.Concat([]string{ranOn(r, g)}, outcomeCells(g), []string{latency(g, g.LatencyMS.P99)}))
		}
		paragraphs = append(paragraphs, table(1, rows))
	}
	rows := [][]string{{"broker", "drained", "elapsed", "findings"}}
	for _, r := range results {
		var ids []string
		for _, f := range r.Findings {
			if !slices.Contains(ids, f.ID) {
				ids = append(ids, f.ID)
			}
		}
		drained := "no"
		if r.Drained {
			drained = "yes"
		}
		rows = append(rows, []string{setUp(r), drained, span(r.ElapsedMS), strings.Join(ids, ", ")})
	}
	costs := [][]string{{"cost for 30 days", "broker", "workers", "total"}}
	for _, r := range results {
		costs = append(costs, []string{setUp(r), cost.Dollars(r.Cost.Broker), cost.Dollars(r.Cost.Workers), cost.Dollars(r.Cost.Total)})
	}
	return append(paragraphs, table(len(rows[0]), rows), table(1, costs), pricesLine(results[0]), "To read one broker's findings, use brokerlab run with --broker.")
}

// ranOn names the broker whose rules a group ran by, which need not be the one that is being compared.
func ranOn(r *result.Result, g result.Group) string {
	name := g.Broker
	if g.Client != "" {
		name += " with " + g.Client
	}
	if g.Broker == r.Broker {
		return name
	}
	return name + " (its own, not " + r.Broker + ")"
}

// setUp names a result's broker, and the client of its first group that has one.
func setUp(r *result.Result) string {
	for _, g := range r.Groups {
		if g.Client != "" && g.Broker == r.Broker {
			return r.Broker + " with " + g.Client
		}
	}
	return r.Broker
}
