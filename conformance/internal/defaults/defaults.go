// Package defaults asks servers and client libraries for their default
// settings, so that the broker data can be compared with them.
package defaults

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
)

const fromServer = "the running server"

var readers = map[servers.Name]func(context.Context, *servers.Server, *Readings) error{
	servers.NATS: readNATS, servers.NSQ: readNSQ, servers.RabbitMQ: readRabbitMQ, servers.Redis: readRedis,
	servers.Kafka: readKafka, servers.Pulsar: readPulsar, servers.AWS: readSQS, servers.PubSub: readPubSub,
}

// Read returns all that a server and its usual clients say of their defaults.
// The server must be one that this suite started, as others may be configured.
func Read(ctx context.Context, server *servers.Server) (*Readings, error) {
	r := &Readings{values: map[string]evidence.Default{}, from: fromServer}
	return r, readers[server.Name](ctx, server, r)
}

// Readings holds defaults under the broker's own names for them, which is how
// they are matched with the broker data. A value that has no such name, or is a
// bound, is held under ID/KEY, as in nsq/prefetch.max.
type Readings struct {
	values map[string]evidence.Default
	// from is credited with the values that are set next.
	from string
}

// spelling makes AckWait and ack_wait one name.
func spelling(name string) string {
	return strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(name))
}

// set adds a value, unless its name has one already. A negative number means unlimited, and so does Java's largest.
func (r *Readings) set(name string, value any) {
	text := fmt.Sprint(value)
	if m, ok := value.(json.Marshaler); ok {
		if word, err := m.MarshalJSON(); err == nil {
			text = strings.Trim(string(word), `"`)
		}
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && (n < 0 || n >= math.MaxInt64) {
		text = "unlimited"
	} else if err == nil {
		text += unitOf(name)
	}
	if _, has := r.values[spelling(name)]; !has {
		r.values[spelling(name)] = evidence.Default{Value: text, From: r.from}
	}
}

// unitOf returns the unit of time with which Kafka's and Pulsar's names end.
func unitOf(name string) string {
	for suffix, unit := range map[string]string{
		".ms": "ms", "Ms": "ms", "Millis": "ms", "Micros": "us", "Seconds": "s", ".minutes": "m", "Minutes": "m",
	} {
		if strings.HasSuffix(name, suffix) {
			return unit
		}
	}
	return ""
}

// setFields adds the fields of a struct, under their flag names if they have those.
func (r *Readings) setFields(options any) {
	for field, value := range reflect.Indirect(reflect.ValueOf(options)).Fields() {
		if !field.IsExported() || field.Type.Kind() == reflect.Pointer {
			continue
		}
		name, isFlag := field.Tag.Lookup("flag")
		if !isFlag {
			name = field.Name
		}
		r.set(name, value.Interface())
	}
}

// alias holds values under more names. Each pair is a new name and a known one.
func (r *Readings) alias(pairs map[string]string) error {
	for name, known := range pairs {
		value, ok := r.values[spelling(known)]
		if !ok {
			return fmt.Errorf("nothing reported %s, from which %s is read", known, name)
		}
		r.values[spelling(name)] = value
	}
	return nil
}

// For returns the readings that belong to a broker's own settings and facts.
func (r *Readings) For(b *catalog.Broker) (found []evidence.Default) {
	for _, facts := range []map[string]*catalog.Fact{b.Settings, b.Facts} {
		for _, key := range slices.Sorted(maps.Keys(facts)) {
			f := facts[key]
			for _, bound := range []string{"", ".min", ".max"} {
				d, ok := r.values[spelling(b.ID+"/"+key+bound)]
				if !ok && bound == "" && isValue(f) {
					d, ok = r.values[spelling(f.Name)]
				}
				if ok && f.Owner == b.ID {
					d.Key, d.Value = key+bound, inDataTerms(f, d.Value)
					found = append(found, d)
				}
			}
		}
	}
	return found
}

// isValue is false of a fact that describes its setting, as "writes are refused"
// does, or that gives the release in which it appeared.
func isValue(f *catalog.Fact) bool {
	return f.Value != "" && !strings.Contains(f.Value, " ") && !strings.HasSuffix(f.Key, "_since")
}

// inDataTerms gives a bare duration its unit, and a zero its meaning.
func inDataTerms(f *catalog.Fact, value string) string {
	if _, err := strconv.Atoi(value); err == nil && f.Type == "duration" {
		value += f.Unit
	}
	span, err := time.ParseDuration(value)
	switch {
	case err == nil && span == 0 && (f.Zero == "unlimited" || f.Value == "unlimited"):
		return "unlimited"
	case err == nil && f.Type == "duration":
		return span.String()
	}
	return value
}
