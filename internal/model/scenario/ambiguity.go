package scenario

import (
	"regexp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// pointThousand is a number such as 1.000, which is a thousand in much of the world. It may be that of a rate.
var pointThousand = regexp.MustCompile(`^([1-9]\d{0,2})\.(\d{3})( */.*)?$`)

// The keys whose values are the user's own text or a fraction, and those that take one value or a list.
var (
	unambiguousKeys = []string{"title", "description", "name", "subject", "headers", "body", "filter", "multiplier", "skew", "expect"}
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
		if parts := pointThousand.FindStringSubmatch(n.Value); parts != nil {
			read := strings.TrimSuffix(parts[1]+"."+strings.TrimRight(parts[2], "0"), ".") + parts[3]
			return warn(read+", because the point is a decimal point", "write "+parts[1]+parts[2]+parts[3]+" if it separates thousands, or else "+read)
		}
	}
	return found
}

// Warnings lists the values that the scenario's author may have meant another way.
func (s *Scenario) Warnings() diag.List { return s.warnings }
