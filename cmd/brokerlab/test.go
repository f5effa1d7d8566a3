package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/ci"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/suite"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

const junitFormat = "junit"

func testCommand() *cobra.Command {
	var output format
	cmd := &cobra.Command{
		Use:   "test PATH...",
		Short: "Run scenarios against their expectations",
		Long: `Run every scenario in the files and folders against its expect. In a folder, files
that git ignores or that are not scenarios are passed over. A scenario without
expect is run, and counts as skipped. The exit status is 1 if an expectation fails,
and otherwise 2 if a scenario cannot be read or none expects anything.`,
		Example: `  brokerlab test tests
  brokerlab test tests content/scenarios --format junit > junit.xml`,
		Args: somePaths,
		RunE: func(cmd *cobra.Command, paths []string) error { return runTests(cmd, paths, &output) },
	}
	output.register(cmd, "print the report as JSON", junitFormat)
	return cmd
}

func runTests(cmd *cobra.Command, paths []string, output *format) error {
	format, err := output.chosen(cmd)
	if err != nil {
		return err
	}
	files, err := readPaths(cmd, paths)
	if err != nil {
		return err
	}
	bar := newProgressBar(cmd)
	report, err := suite.Run(files, brokersByFolder(), bar.show)
	if bar.clear(); err != nil {
		return err
	}
	printProblems(cmd, files.Skipped)
	switch err := printTests(cmd, format, report); {
	case err != nil:
		return err
	case report.Failed > 0:
		return errNegative
	case report.Broken > 0:
		return errBadFiles
	case report.Passed == 0:
		return diag.Problem{What: "no scenario has an expectation, so nothing was tested", Remedy: "add expect to one"}
	}
	return nil
}

// brokersByFolder reads the team's settings once for each folder.
func brokersByFolder() func(name string) (*catalog.Catalog, error) {
	known := map[string]*catalog.Catalog{}
	return func(name string) (*catalog.Catalog, error) {
		folder := filepath.Dir(name)
		if known[folder] == nil {
			team, err := teamOf(folder)
			if err != nil {
				return nil, err
			}
			known[folder] = team.Brokers
		}
		return known[folder], nil
	}
}

func printTests(cmd *cobra.Command, format string, report *suite.Report) error {
	switch format {
	case jsonFormat:
		return printJSON(cmd, report)
	case junitFormat:
		text, err := ci.JUnit(report)
		if err == nil {
			_, err = cmd.OutOrStdout().Write(text)
		}
		return err
	}
	var lines strings.Builder
	for _, t := range report.Tests {
		detail := counted(t.Expectations, "expectation")
		if t.Status == suite.Broken {
			detail = "it cannot run"
		}
		fmt.Fprintf(&lines, "%-8s %s (%s)\n", t.Status, t.File, detail)
		for _, p := range t.Problems {
			lines.WriteString("  " + p.Error() + "\n")
		}
	}
	return printText(cmd, []string{lines.String(), fmt.Sprintf("%s: %s passed, %s failed, %s broken, %s skipped.",
		counted(len(report.Tests), "scenario"), number(report.Passed), number(report.Failed), number(report.Broken), number(report.Skipped))})
}
