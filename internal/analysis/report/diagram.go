package report

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// diagram draws a scenario as a Mermaid flowchart. Nodes have made-up ids, so a name appears only in a label.
func diagram(s *scenario.Scenario, withWorkers bool) string {
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, "  "+format+"\n", args...) }
	b.WriteString("flowchart LR\n")
	topics := map[string]string{}
	for i, t := range s.Topics {
		topics[t.Name] = fmt.Sprint("t", i+1)
		line(`%s[("%s")]`, topics[t.Name], label(t.Name))
	}
	bind := func(bindings []scenario.Binding, to string) {
		for _, from := range bindings {
			if from.Filter != nil && *from.Filter != "" {
				line(`%s -->|"%s"| %s`, topics[from.Topic], label(*from.Filter), to)
			} else {
				line("%s --> %s", topics[from.Topic], to)
			}
		}
	}
	for i, p := range s.Producers {
		line(`p%d(["%s"]) --> %s`, i+1, label(producerName(i, p)), topics[p.Topic])
	}
	for _, t := range s.Topics {
		bind(t.Bindings, topics[t.Name])
	}
	for i, g := range s.Groups {
		id, text := fmt.Sprint("g", i+1), g.Name
		if a := g.Autoscale; withWorkers && a != nil {
			text += fmt.Sprintf(" × %d to %d", a.Min, a.Most())
		} else if withWorkers && g.Workers != nil {
			text += fmt.Sprint(" × ", *g.Workers)
		}
		line(`%s["%s"]`, id, label(text))
		bind(g.Bindings, id)
		if g.Handler.Publish != "" {
			line("%s --> %s", id, topics[g.Handler.Publish])
		}
		if d := g.DeadLetter; d != nil && d.Topic != "" {
			line("%s -. dead letters .-> %s", id, topics[d.Topic])
		} else if d != nil && d.Enabled {
			line(`%s -.-> d%d[("dead letters")]`, id, i+1)
		}
	}
	return b.String()
}

// label writes every character that could mean something to Mermaid, Markdown or HTML as Mermaid's entity code.
func label(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -.,/×", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
