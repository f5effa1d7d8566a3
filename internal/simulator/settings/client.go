package settings

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// IsClients says whether the setting is one that the client describes in its own data.
func (s *Set) IsClients(key Key) bool {
	return s.Client != nil && s.Has(key) && s.report.brokers.Client(s.facts[key.name].Owner) != nil
}

// clientWith returns a client of this broker that has a setting of this name, or nil.
func (s *Set) clientWith(name string) *catalog.Client {
	for _, client := range s.report.brokers.ClientsOn(s.Broker.ID) {
		for _, f := range client.On(s.Broker.ID).Settings {
			if isNamed(f, name) {
				return client
			}
		}
	}
	return nil
}

// ConfigLine returns the line of a client's configuration that makes a change, or "" if no client has one.
func (r *Report) ConfigLine(change scenario.Change) string {
	for _, s := range r.sets {
		if s.Client == nil || !strings.HasPrefix(change.Path, s.Path+".") {
			continue
		}
		for _, key := range s.Keys() {
			if s.IsClients(key) && s.Change(key, "").Path == change.Path {
				return s.configLine(key, change)
			}
		}
	}
	return ""
}

func (s *Set) configLine(key Key, change scenario.Change) string {
	f, shared := s.facts[key.name], fmt.Sprint(change.Value)
	if d, isDuration := change.Value.(time.Duration); isDuration {
		shared = scenario.Duration(d).String()
	}
	if strings.Contains(change.Path, ".native.") {
		// The value is in the unit of the name that the scenario uses, which may be the broker's.
		written := f
		if v := s.lookUp(key); v != nil {
			written = cmp.Or(v.fact, f)
		}
		shared, _ = fromNative(written, strings.Trim(shared, `"`))
	}
	value := strings.Trim(toNative(f, shared), `"`)
	if f.Name == "" && f.Paste == "" || shared == "" || f.Type == "choice" && f.Choices[value] == "" {
		return ""
	}
	line := f.Name + "={value}"
	switch s.Client.Syntax {
	case "python":
		line, value = f.Name+" = {value}", strings.NewReplacer("true", "True", "false", "False").Replace(value)
	case "javascript":
		line = f.Name + ": {value}"
	}
	return strings.ReplaceAll(cmp.Or(f.Paste, line), "{value}", value)
}
