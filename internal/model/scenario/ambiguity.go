package scenario

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// The keys whose values are the user's own text or a fraction, and those that take one value or a list.
var (
	unambiguousKeys = []string{"title", "description", "name", "subject", "headers", "body", "filter", "multiplier", "skew", "expect", "prices"}
	oneOrListKeys   = []string{"keys", "dedup_id"}
)

// findAmbiguities returns a warning for each value at or below n that its author may have meant another way.
func findAmbiguities(f *yamlfile.File, key string, n *yamlfile.Node) (found diag.List) {
	warn := func(what, remedy string) diag.List {
		return diag.List{{Pos: f.Pos(n), What: key + ": " + n.Value + " is read as " + what, Remedy: remedy, Warning: true}}
	}
	takesList := slices.Contains(oneOrListKeys, yamlfile.Fold(key))
	switch {
	case slices.Contains(unambiguousKeys, yamlfile.Fold(key)), takesList && yamlfile.IsList(n):
	case yamlfile.IsMap(n):
		for inner, value := range yamlfile.Pairs(n) {
			found = append(found, findAmbiguities(f, inner.Value, value)...)
		}
	case yamlfile.IsList(n):
		for _, item := range n.Content {
			found = append(found, findAmbiguities(f, key, item)...)
		}
	case !yamlfile.IsScalar(n):
	case takesList && n.Style == 0 && strings.ContainsAny(n.Value, ",;"):
		return warn("one value, and not as a list", "write ["+strings.ReplaceAll(n.Value, ";", ",")+"] for a list, or put it in quotes")
	case strings.Contains(n.Value, "."):
		// With a unit such as s or MB, three decimal places are usual, unless they are all 0.
		unit := strings.TrimLeft(n.Value, "0123456789. ")
		read, thousands, ambiguous := yamlfile.PointOrThousands(n.Value)
		if ambiguous && (unit == "" || unit[0] == '/' || !strings.Contains(read, ".")) {
			return warn(read+", because the point is a decimal point", "write "+thousands+" if it separates thousands, or else "+read)
		}
	}
	return found
}

// Warnings lists the values that the scenario's author may have meant another way.
func (s *Scenario) Warnings() diag.List { return s.warnings }
