package topology

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// MarkRead records that a reader has used a key.
func (t *Topology) MarkRead(key *node) { t.read[key] = true }

// ListUnread adds a note for each key of a mapping that is set and that no reader has used, so that
// no messaging property is dropped in silence. It names the key and never the value. unrelated
// holds, separated by spaces, the keys that do not concern messaging; one that ends in * is a prefix.
func (t *Topology) ListUnread(owner Place, mapping *node, unrelated string) {
	t.listUnread(owner, "", mapping, strings.Fields(Bare(unrelated)))
}

func (t *Topology) listUnread(owner Place, prefix string, mapping *node, unrelated []string) {
	for key, value := range yamlfile.Pairs(mapping) {
		name := Bare(key.Value)
		if slices.ContainsFunc(unrelated, func(u string) bool {
			start, open := strings.CutSuffix(u, "*")
			return u == name || open && strings.HasPrefix(name, start)
		}) {
			continue
		}
		// Terraform writes a block as a list of one.
		if inner := First(value); t.read[key] && inner != nil && (t.entered[key] || slices.ContainsFunc(inner.Content, func(n *node) bool { return t.read[n] })) {
			t.listUnread(owner, prefix+key.Value+".", inner, unrelated)
		} else if !t.read[key] {
			f := Field{Place: Place{Pos: owner.Pos, Name: prefix + key.Value, Of: owner.Of, Given: !yamlfile.IsNull(value)}, Value: value}
			if key.Line > 0 {
				f.Pos = t.Pos(key)
			}
			t.NotModelled(f)
		}
	}
}

var punctuation = strings.NewReplacer("_", "", "-", "")

// Bare makes AckWait, ack_wait and ack-wait one name.
func Bare(name string) string { return punctuation.Replace(strings.ToLower(name)) }
