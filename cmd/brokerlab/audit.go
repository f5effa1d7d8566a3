package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

type auditFlags struct {
	audit.Options
	accept []string
	json   bool
}

func auditCommand() *cobra.Command {
	var flags auditFlags
	cmd := &cobra.Command{
		Use:   "audit FILE",
		Short: "Put a topology or a scenario through the usual faults",
		Long: `Put each group of a topology file or a scenario through a poison message, a slow
handler, a crash and an outage. Print what is lost, repeated or stuck, and the line
to change in FILE. The exit status is 1 if a finding is serious.`,
		Example: `  brokerlab audit template.yaml
  brokerlab audit definitions.json --vhost shop --accept no-dead-letter-queue:metrics
  terraform show -json plan.out | brokerlab audit - --json`,
		Args:              oneFile,
		ValidArgsFunction: completeFile,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	registerVHost(cmd, &flags.VHost)
	cmd.Flags().StringArrayVar(&flags.accept, "accept", nil, "leave out a finding that you can live with, as `ID` or ID:GROUP (repeatable)")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the report as JSON")
	return cmd
}

func (f *auditFlags) run(cmd *cobra.Command, path string) error {
	in, err := readInput(cmd, path, importer.MaxBytes)
	if err != nil {
		return err
	}
	bar := newProgressBar(cmd)
	f.Progress = bar.show
	report, err := audit.File(in.brokers, in.name, in.src, f.Options)
	if bar.clear(); err != nil {
		return err
	}
	accepted := f.dropAccepted(cmd, report)
	if f.json {
		err = printJSON(cmd, report)
	} else {
		printProblems(cmd, report.Notes)
		err = printText(cmd, auditReport(report, accepted))
	}
	if err == nil && report.Serious() {
		return errNegative
	}
	return err
}

// dropAccepted returns how many findings it removed.
func (f *auditFlags) dropAccepted(cmd *cobra.Command, report *audit.Report) int {
	all := slices.Clone(report.Findings)
	for _, name := range f.accept {
		named := func(finding audit.Finding) bool { return name == finding.ID || name == finding.ID+":"+finding.Group }
		if !slices.ContainsFunc(all, named) {
			cmd.PrintErrln(printable(diag.Problem{What: "--accept " + name + " matches no finding", Remedy: "check its spelling, or remove it", Warning: true}.Error()))
		}
		report.Findings = slices.DeleteFunc(report.Findings, named)
	}
	return len(all) - len(report.Findings)
}

func auditReport(report *audit.Report, accepted int) []string {
	rows := [][]string{{"group", "poison message", "slow handler", "crash", "outage"}}
	var reasons []string
	skipped := map[string][]string{}
	for _, g := range report.Groups {
		if g.Skipped != "" {
			if skipped[g.Skipped] = append(skipped[g.Skipped], g.Name); len(skipped[g.Skipped]) == 1 {
				reasons = append(reasons, g.Skipped)
			}
			continue
		}
		row := []string{g.Name}
		for _, t := range g.Trials {
			row = append(row, trialCell(t))
		}
		rows = append(rows, row)
	}
	var paragraphs []string
	if len(rows) > 1 {
		paragraphs = append(paragraphs, table(len(rows[0]), rows))
	}
	for _, reason := range reasons {
		paragraphs = append(paragraphs, wrap("", "Not tried, as "+reason+": "+strings.Join(skipped[reason], ", ")+"."))
	}
	counts, told := map[string]int{}, map[string]bool{}
	for _, f := range report.Findings {
		paragraphs = append(paragraphs, auditFinding(f, told[f.Text]))
		counts[f.Severity]++
		told[f.Text] = true
	}
	total := fmt.Sprintf("%s serious, %s, %s", number(counts["serious"]), counted(counts["warning"], "warning"), counted(counts["note"], "note"))
	if accepted > 0 {
		total += "; " + number(accepted) + " accepted"
	}
	return append(paragraphs, total+".")
}

func trialCell(t audit.Trial) string {
	var parts []string
	for i, n := range []int{t.Lost, t.Repeated, t.Stuck, t.DeadLettered} {
		if n > 0 {
			parts = append(parts, number(n)+" "+[]string{"lost", "repeated", "stuck", "dead-lettered"}[i])
		}
	}
	if len(parts) == 0 {
		return "ok"
	}
	return strings.Join(parts, ", ")
}

// auditFinding gives only the fix for a finding that was already told of another group.
func auditFinding(f audit.Finding, told bool) string {
	head := fmt.Sprintf("%s:%d:%d: %s: %s", f.File, f.Line, f.Column, f.Severity, f.ID)
	if f.Group != "" {
		head += " (" + f.Group + ")"
	}
	fix := ""
	if f.Fix != "" {
		fix = wrap("  ", "Fix: "+f.Fix)
	}
	if told && fix != "" {
		return head + "\n" + fix
	}
	return head + "\n" + wrap("  ", f.Text) + fix + "  Read: " + f.Guide + "\n"
}
