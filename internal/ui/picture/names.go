package picture

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// term is the broker's own word for a shared term, without any remark in brackets.
func term(b *catalog.Broker, shared string) string {
	word, _, _ := strings.Cut(b.Terms[shared], " (")
	return cmp.Or(strings.ReplaceAll(word, "`", ""), shared)
}

// topicKind is what the broker calls the topic, such as "stream" or "fanout exchange".
func topicKind(b *catalog.Broker, t *scenario.Topic) string {
	if term(b, "topic") == term(b, "group") {
		// The broker has nothing in front of its queues.
		return "a send to each " + term(b, "group")
	}
	return strings.TrimSpace(routing(b, t) + " " + term(b, "topic"))
}

// routing is empty on a broker that offers no choice of routing.
func routing(b *catalog.Broker, t *scenario.Topic) string {
	setting := b.Settings["routing"]
	if setting == nil {
		return ""
	}
	return cmp.Or(t.Routing, setting.Choices[setting.Value])
}

func workerNoun(g *scenario.Group) string {
	if g.Actor == "person" {
		return "person"
	}
	return "worker"
}

// PartitionName names a partition by its number in the trace. The name counts from 0, as brokers do.
func PartitionName(number int) string { return "P" + strconv.Itoa(number-1) }

func logName(number, partitions int) string {
	if partitions <= 1 {
		return "log"
	}
	return PartitionName(number)
}

// FilterSyntax is the hint for a field that takes a filter in the shared syntax.
const FilterSyntax = "* one word, # any number"

// filterText is a binding's filter, in the shared language or the broker's own.
func filterText(b scenario.Binding) string {
	if native, ok := b.Native["filter"]; ok {
		return Unquoted(OneLine(native))
	}
	if b.Filter != nil {
		return *b.Filter
	}
	return ""
}

// OneLine writes a value from a scenario on one line: text as it is, and anything else as JSON.
func OneLine(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // A scenario's values are all of JSON's own types.
	return strings.TrimSpace(text.String())
}

// Unquoted makes a JSON object or array read like the YAML that it was written in.
func Unquoted(text string) string {
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return text
	}
	return strings.NewReplacer(`":`, `: `, `,"`, `, `, `"`, ``).Replace(text)
}
