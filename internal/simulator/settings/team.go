package settings

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// teamDefaults returns the team's defaults for a broker, unless the scenario does without them.
func (r *Report) teamDefaults(b *catalog.Broker) map[string]catalog.TeamDefault {
	if wanted := r.scenario.TeamDefaults; wanted != nil && !*wanted {
		return nil
	}
	return b.Team
}

// TeamDefault returns the team's value for a key on a broker, or "".
func (r *Report) TeamDefault(b *catalog.Broker, key string) string {
	return r.teamDefaults(b)[key].Value
}

// fromTeam returns a team default as if the scenario had given it, or nil. It is
// not among the given values, so a default that does not apply gets no note.
func (s *Set) fromTeam(key Key) *value {
	d, ok := s.team[key.name]
	if !ok {
		return nil
	}
	v := &value{text: d.Value, owner: s, written: cmp.Or(key.path, key.name), team: true}
	if f := s.facts[key.name]; s.topic != nil && (f != nil && f.Scope == "topic" || key == Retention) {
		v.owner = s.topic
	}
	return v
}

// AsTeamDefaults returns every setting that a planned scenario gives, to be a
// team's defaults on one broker, and the position at which each is written.
func (r *Report) AsTeamDefaults(b *catalog.Broker) (defaults map[string]catalog.TeamDefault, written []diag.Pos, problems diag.List) {
	defaults = map[string]catalog.TeamDefault{}
	for _, s := range r.sets {
		for _, name := range slices.Sorted(maps.Keys(s.given)) {
			key, _ := Lookup(name)
			v, f := s.given[name], s.facts[name]
			if v.owner != s || key == Runner || key == Invoke {
				continue
			}
			switch written = append(written, v.pos()); {
			case f == nil && !v.handled, s.Broker != b && b.Settings[name] == nil:
				problems.Add(v.pos(), v.String()+" is not a setting of "+b.Name, diag.Suggest(strings.TrimPrefix(name, "native"+nesting), slices.Sorted(maps.Keys(b.Settings))))
			case v.native && key.kind == "text":
				problems.Add(v.pos(), v.String()+" cannot have a team default", "set it in each scenario")
			default:
				defaults[name] = catalog.TeamDefault{Value: v.text, Shown: toOwn(f, v.text), Owner: b.ID}
			}
		}
	}
	return defaults, written, problems
}

// toOwn is the inverse of toShared.
func toOwn(f *catalog.Fact, shared string) string {
	if f == nil {
		return shared
	}
	if f.Choices[shared] != shared {
		for _, own := range slices.Sorted(maps.Keys(f.Choices)) {
			if f.Choices[own] == shared {
				return own
			}
		}
	}
	if n, err := strconv.Atoi(shared); err == nil {
		return strconv.Itoa(n - f.Offset)
	}
	return shared
}
