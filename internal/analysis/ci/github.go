package ci

import (
	"fmt"
	"path"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

var (
	githubLevels = map[string]string{findings.Serious: "error", findings.Warning: "warning", findings.Note: "notice"}

	// These keep text from a file from ending a workflow command, or starting another.
	dataEscaper     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes an audit as workflow commands, which annotate the lines of a pull request.
func GitHub(r *audit.Report) string {
	var b strings.Builder
	annotate := func(level string, at diag.Pos, title, text string) {
		fmt.Fprintf(&b, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			level, propertyEscaper.Replace(path.Clean(at.File)), max(at.Line, 1), max(at.Column, 1), propertyEscaper.Replace(title), dataEscaper.Replace(text))
	}
	for _, p := range r.Broken {
		annotate("error", p.Pos, "brokerlab cannot read this file", withoutPosition(p))
	}
	for _, f := range r.Findings {
		annotate(githubLevels[f.Severity], f.Pos, f.ID, message(f)+"\nRead: "+f.Guide)
	}
	if r.Audited == 0 {
		b.WriteString("::warning title=brokerlab::")
	}
	return b.String() + r.Summary() + "\n"
}

// Plain returns text from a file so that GitHub's runner reads no command in it, wherever it stands in a line of the log.
func Plain(line string) string {
	return strings.NewReplacer("::", ": :", "##[", "## [", "\n", " ", "\r", " ").Replace(line)
}

// message is a finding's group, text and fix.
func message(f audit.Finding) string {
	text := f.Text
	if f.Group != "" {
		text = f.Subject() + ": " + text
	}
	if f.Fix != "" {
		text += "\nFix: " + f.Fix
	}
	return text
}

func withoutPosition(p diag.Problem) string {
	return diag.Problem{What: p.What, Remedy: p.Remedy}.Error()
}

func isURL(link string) bool { return strings.Contains(link, "://") }
