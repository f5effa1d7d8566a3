package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/report"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/size"
	"github.com/brokerlab-dev/brokerlab/internal/model/cost"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
)

type sizeFlags struct {
	overrides
	brokers []string
	seeds   int
	format  format
	base    baseURL
}

func sizeCommand() *cobra.Command {
	var flags sizeFlags
	cmd := &cobra.Command{
		Use:   "size FILE",
		Short: "Find the cheapest set-up that meets a scenario's expect",
		Long: `Find the cheapest workers (or autoscaler bounds), partitions, prefetch and batch
that meet the scenario's expect on every seed, within each broker's limits. For each
broker it prints the set-up, its cost, what limits it and any setting that the broker
ignored. If nothing meets the goal, it prints the nearest set-up and says why.
The exit status is 1 if no broker meets the goal.`,
		Example: `  brokerlab size orders.yaml
  brokerlab size orders.yaml --brokers kafka,sqs,rabbitmq --format markdown > review.md`,
		Args:              oneFile,
		ValidArgsFunction: completeFile,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	flags.register(cmd)
	cmd.Flags().StringSliceVar(&flags.brokers, "brokers", nil, "size these, as `ID,ID`, in place of the file's broker")
	cmd.Flags().IntVar(&flags.seeds, "seeds", size.DefaultSeeds, "a set-up must meet the goal on `N` seeds")
	flags.format.register(cmd, "print an array of answers as JSON", markdownFormat)
	flags.base.register(cmd)
	completeBrokers(cmd, "brokers")
	return cmd
}

func (f *sizeFlags) run(cmd *cobra.Command, path string) error {
	format, err := f.format.chosen(cmd)
	if err != nil {
		return err
	}
	if f.seeds < 1 {
		return usageError(cmd, "--seeds must be 1 or more")
	}
	in, err := readInput(cmd, path)
	if err != nil {
		return err
	}
	ids := listed(f.brokers)
	s, err := f.parseFor(in, ids)
	if err != nil {
		return err
	}
	// A bad address should not wait for the search.
	if _, err := f.base.source(in, f.overrides); err != nil {
		return err
	}
	bar := newProgressBar(cmd)
	answers, err := size.Search(in.brokers, s, ids, size.Options{Seeds: f.seeds, Progress: bar.show})
	if bar.clear(); err != nil {
		return err
	}
	switch format {
	case markdownFormat:
		err = f.base.printMarkdown(cmd, in, f.overrides, func(src report.Source) (string, error) { return report.Size(src, s, answers, f.seeds) })
	case jsonFormat:
		for _, a := range answers {
			in.completeLinks(a.Result)
		}
		err = printJSON(cmd, answers)
	default:
		err = printText(cmd, sizeReport(answers, f.seeds))
	}
	if err == nil && size.Cheapest(answers) < 0 {
		return errNegative
	}
	return err
}

func sizeReport(answers []size.Answer, seeds int) []string {
	rows := [][]string{{"broker", "meets the goal", "broker cost", "worker cost", "total for 30 days"}}
	var details []string
	for _, a := range answers {
		met, lead, c := "yes", ": ", a.Result.Cost
		if !a.Met {
			met, lead = "no", ", the nearest: "
		}
		rows = append(rows, []string{a.Broker, met, cost.Dollars(c.Broker), cost.Dollars(c.Workers), cost.Dollars(c.Total)})
		text := a.Broker + lead + a.Setup + "\n" + wrap("  ", a.Limit)
		for _, ignored := range a.Ignored {
			text += wrap("  ", "Not applied as written: "+ignored)
		}
		for _, f := range a.Result.Findings {
			told := slices.ContainsFunc(a.Ignored, func(ignored string) bool { return strings.HasSuffix(ignored, f.Cause) })
			if f.Severity != findings.Note && !told && !strings.Contains(a.Limit, f.Cause) {
				text += wrap("  ", heading(f)+": "+f.Cause)
			}
		}
		details = append(details, text+"  Use:"+setFlags(a.Set))
	}
	verdict := "No set-up meets the goal on " + counted(seeds, "seed") + "."
	if i := size.Cheapest(answers); i >= 0 {
		a := answers[i]
		verdict = fmt.Sprintf("The cheapest set-up that meets the goal on %s is %s with %s.", counted(seeds, "seed"), a.Broker, a.Setup)
	}
	return slices.Concat([]string{wrap("", verdict), table(2, rows)}, details, []string{pricesLine(answers[0].Result)})
}
