package ci

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/mdtext"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// mostRows bounds each list, since GitHub refuses a comment above 65,536 characters.
const mostRows = 50

// Markdown writes an audit for a pull request's comment or a job's summary.
func Markdown(r *audit.Report) string {
	parts := []string{"## brokerlab audit", r.Summary()}
	if len(r.Broken) > 0 {
		parts = append(parts, "### Files that could not be read", list(r.Broken, problemItem))
	}
	if len(r.Findings) > 0 {
		parts = append(parts, "### Findings", list(r.Findings, findingItem))
	}
	rows := r.Table()
	var trials []string
	if len(rows) > 1 {
		shown := rows[:min(len(rows), mostRows+1)]
		for _, row := range shown {
			row[0] = mdtext.Escape(row[0])
		}
		trials = append(trials, strings.TrimSpace(mdtext.Table(len(rows[0]), shown))+rest(len(rows)-1))
	}
	for _, sentence := range r.NotTried() {
		trials = append(trials, mdtext.Escape(sentence))
	}
	if trials != nil {
		parts = append(append(parts, "### What each fault did"), trials...)
	}
	if len(r.Notes) > 0 {
		parts = append(parts, "### Unknown or not modelled", list(r.Notes, problemItem))
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func list[T any](items []T, write func(T) string) string {
	var lines []string
	for _, item := range items[:min(len(items), mostRows)] {
		lines = append(lines, "- "+write(item))
	}
	return strings.Join(lines, "\n") + rest(len(items))
}

func rest(all int) string {
	if all <= mostRows {
		return ""
	}
	return "\n\nThe report in text or JSON has " + words.Count(all-mostRows) + " more."
}

func where(at diag.Pos) string { return mdtext.Code(at.File + ":" + strconv.Itoa(max(at.Line, 1))) }

func problemItem(p diag.Problem) string {
	if p.File == "" {
		return mdtext.Escape(withoutPosition(p))
	}
	return where(p.Pos) + ": " + mdtext.Escape(withoutPosition(p))
}

func findingItem(f audit.Finding) string {
	id := mdtext.Code(f.ID)
	if isURL(f.Guide) {
		id = mdtext.Link(f.ID, f.Guide)
	}
	text := fmt.Sprintf("**%s** %s at %s", f.Severity, id, where(f.Pos))
	if f.Group != "" {
		text += " (" + mdtext.Escape(f.Subject()) + ")"
	}
	if text += ". " + mdtext.Escape(f.Text); f.Fix != "" {
		text += "\n  **Fix:** " + mdtext.Escape(f.Fix)
	}
	return text
}
