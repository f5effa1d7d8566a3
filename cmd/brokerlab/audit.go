package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/ci"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

const (
	sarifFormat  = "sarif"
	githubFormat = "github"
	// failOnNone is the level of --fail-on that no finding reaches.
	failOnNone = "none"
)

type auditFlags struct {
	audit.Options
	format           format
	baseline, failOn string
}

func auditCommand() *cobra.Command {
	var flags auditFlags
	cmd := &cobra.Command{
		Use:   "audit PATH...",
		Short: "Put a repository's queues, or a scenario, through the usual faults",
		Long: `Read the files and folders as brokerlab import does, and put each group through a
poison message, a slow handler, a crash and an outage. Where the files say enough,
add a node failure, a deploy and a peak. Print what is lost, repeated or stuck, and
the line to change. A comment "brokerlab:ignore ID" on or above that line leaves a
finding out. The exit status is 1 if a finding reaches --fail-on, and otherwise 2 if
a file cannot be read or there is nothing to audit.`,
		Example: `  brokerlab audit .
  brokerlab audit infra services --baseline audit.json --format github
  brokerlab audit definitions.json --vhost shop --accept no-dead-letter-queue:metrics
  terraform show -json plan.out | brokerlab audit - --json`,
		Args: somePaths,
		RunE: flags.run,
	}
	registerSelectors(cmd, &flags.VHost, &flags.Profile, &flags.Stage)
	cmd.Flags().StringArrayVar(&flags.Accept, "accept", nil, "leave out a finding that you can live with, as `ID` or ID:GROUP (repeatable)")
	cmd.Flags().StringVar(&flags.baseline, "baseline", "", "leave out the findings of `FILE`, an earlier report from --json")
	cmd.Flags().StringVar(&flags.failOn, "fail-on", audit.Severities[0], "exit with 1 for a finding of `LEVEL` or above: serious, warning, note or none")
	cmd.Flags().BoolVar(&flags.AllowEmpty, "allow-empty", false, "succeed even if the paths have nothing to audit")
	flags.format.register(cmd, "print the report as JSON", markdownFormat, sarifFormat, githubFormat)
	return cmd
}

func (f *auditFlags) run(cmd *cobra.Command, paths []string) error {
	format, err := f.format.chosen(cmd)
	if err != nil {
		return err
	}
	level, levels := strings.Replace(yamlfile.Fold(f.failOn), "never", failOnNone, 1), append(slices.Clone(audit.Severities), failOnNone)
	if !slices.Contains(levels, level) {
		return diag.Problem{What: "--fail-on cannot be " + yamlfile.Quote(f.failOn), Remedy: "use one of " + strings.Join(levels, ", ")}
	}
	report, err := f.audit(cmd, paths)
	if err != nil {
		return err
	}
	switch err := printAudit(cmd, format, report); {
	case err != nil:
		return err
	case report.Reaches(level):
		return errNegative
	case len(report.Broken) > 0:
		return errBadFiles
	case report.IsIdle() && !f.AllowEmpty && hasFolder(paths):
		return diag.Problem{What: "no group could be put through a trial", Remedy: "give the files that declare its queue too, or pass --allow-empty"}
	}
	return nil
}

// hasFolder reports whether any path is one. A file that is named by itself may well declare no queue.
func hasFolder(paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.IsDir()
	})
}

func (f *auditFlags) audit(cmd *cobra.Command, paths []string) (*audit.Report, error) {
	team, err := teamOfAll(cmd, paths)
	if err != nil {
		return nil, err
	}
	if f.baseline != "" {
		src, err := os.ReadFile(f.baseline)
		if err != nil {
			return nil, fileError("read", f.baseline, err)
		}
		if f.Baseline, err = audit.ReadBaseline(f.baseline, src); err != nil {
			return nil, err
		}
	}
	files, err := readPaths(cmd, paths)
	if err != nil {
		return nil, err
	}
	bar := newProgressBar(cmd)
	defer bar.clear()
	f.Progress, f.TeamAccept = bar.show, team.Accept
	report, err := audit.Files(team.Brokers, files, f.Options)
	if err != nil {
		return nil, err
	}
	for i := range report.Findings {
		report.Findings[i].Guide = team.URL(report.Findings[i].Guide)
	}
	return report, nil
}

func printAudit(cmd *cobra.Command, format string, report *audit.Report) error {
	printProblems(cmd, report.Broken)
	switch format {
	case jsonFormat:
		return printJSON(cmd, report)
	case sarifFormat:
		return printJSON(cmd, ci.SARIF(report, currentVersion()))
	case markdownFormat:
		return printText(cmd, []string{ci.Markdown(report)})
	case githubFormat:
		for _, note := range report.Notes {
			cmd.PrintErrln(ci.Plain(printable(note.Error())))
		}
		return printText(cmd, []string{ci.GitHub(report)})
	}
	printProblems(cmd, report.Notes)
	return printText(cmd, auditReport(report))
}

func auditReport(report *audit.Report) (paragraphs []string) {
	if rows := report.Table(); len(rows) > 1 {
		paragraphs = append(paragraphs, table(len(rows[0]), rows))
	}
	for _, sentence := range report.NotTried() {
		paragraphs = append(paragraphs, wrap("", sentence))
	}
	told := map[string]bool{}
	for _, f := range report.Findings {
		paragraphs = append(paragraphs, auditFinding(f, told[f.Text]))
		told[f.Text] = true
	}
	return append(paragraphs, report.Scope()+"\n"+report.Totals())
}

// auditFinding gives only the fix for a finding that was already told of another group.
func auditFinding(f audit.Finding, told bool) string {
	head := fmt.Sprintf("%s:%d:%d: %s: %s", f.File, f.Line, f.Column, f.Severity, f.ID)
	if f.Group != "" {
		head += " (" + f.Subject() + ")"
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
