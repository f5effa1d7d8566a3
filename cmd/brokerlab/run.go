package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/report"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

type runFlags struct {
	overrides
	format format
	base   baseURL
	trace  string
}

func runCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a scenario and explain what happened",
		Long: `Run a scenario, written in YAML or JSON, and print what became of every message,
with findings that say what went wrong and which setting fixes it. FILE may be -
for standard input. The exit status is 1 if a line of expect does not hold.`,
		Example: `  brokerlab run orders.yaml
  brokerlab run orders.yaml --broker jetstream --set groups.billing.workers=8
  brokerlab run orders.yaml --format markdown > report.md
  brokerlab run orders.yaml --json --trace events.jsonl`,
		Args:              oneFile,
		ValidArgsFunction: completeFile,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	flags.register(cmd)
	flags.registerBroker(cmd)
	flags.format.register(cmd, "print the result as JSON", markdownFormat)
	flags.base.register(cmd)
	cmd.Flags().StringVar(&flags.trace, "trace", "", "write the trace, a line for each step of the run, to `FILE` as JSON Lines; - prints them in place of the result")
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, path string) error {
	format, err := f.format.chosen(cmd)
	if err != nil {
		return err
	}
	in, err := readInput(cmd, path)
	if err != nil {
		return err
	}
	if sameFile(path, f.trace) {
		return usageError(cmd, "the trace would overwrite the scenario")
	}
	s, err := f.parse(in)
	if err != nil {
		return err
	}
	res, err := f.simulate(cmd, in.brokers, s)
	if err != nil {
		return err
	}
	unmet, err := simulator.Unmet(s, res)
	switch {
	case err != nil, f.trace == "-":
	case format == markdownFormat:
		err = f.base.printMarkdown(cmd, in, f.overrides, func(src report.Source) (string, error) { return report.Run(src, s, res) })
	case format == jsonFormat:
		in.completeLinks(res)
		err = printJSON(cmd, res)
	default:
		in.completeLinks(res)
		err = printText(cmd, runReport(in.brokers, s, res, len(unmet)))
	}
	if err != nil || len(unmet) == 0 {
		return err
	}
	printProblems(cmd, unmet)
	return errNegative
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func (f *runFlags) simulate(cmd *cobra.Command, brokers *catalog.Catalog, s *scenario.Scenario) (res *result.Result, err error) {
	bar := newProgressBar(cmd)
	defer bar.clear()
	options := simulator.Options{Progress: bar.show}
	if f.trace == "" {
		return simulator.RunVerified(brokers, s, options)
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	if f.trace != "-" {
		// A scenario that cannot run must not empty the last trace.
		if _, err := simulator.Describe(brokers, s); err != nil {
			return nil, err
		}
		file, failure := os.Create(f.trace)
		if failure != nil {
			return nil, fileError("write", f.trace, failure)
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		out.Reset(file)
	}
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	// The writer keeps its first error, and Flush returns it.
	options.Observe = func(e *result.Event) { _ = lines.Encode(e) }
	if res, err = simulator.RunVerified(brokers, s, options); err != nil {
		return nil, err
	}
	if err := out.Flush(); err != nil {
		return nil, fmt.Errorf("writing the trace: %w", err)
	}
	return res, nil
}
