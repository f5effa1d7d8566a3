package simulator_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
)

type fields = map[string]any

// drawing makes up scenarios. The seed alone replays any failure.
type drawing struct{ *rand.Rand }

func newDrawing(seed uint64, broker string) drawing {
	var name uint64
	for _, c := range broker {
		name = name*31 + uint64(c)
	}
	return drawing{rand.New(rand.NewPCG(seed, name))}
}

func (d drawing) oneOf(choices ...any) any { return choices[d.IntN(len(choices))] }
func (d drawing) seconds(most int) string  { return fmt.Sprintf("%dms", 250*(1+d.IntN(4*most))) }

// maybe sets a key once in so many times.
func (d drawing) maybe(f fields, key string, onceIn int, value any) {
	if d.IntN(onceIn) == 0 {
		f[key] = value
	}
}

func (d drawing) producer() fields {
	p := fields{"topic": "in", "count": 1 + d.IntN(25), "subject": d.oneOf("a.b", "a.c", "x")}
	if d.IntN(3) > 0 {
		p["rate"], p["arrivals"] = d.oneOf("1/s", "4/s", "20/s"), d.oneOf("even", "poisson")
	}
	d.maybe(p, "start", 3, d.seconds(10))
	d.maybe(p, "keys", 2, d.oneOf([]string{"ann", "bo", "cy"}, fields{"count": 8, "skew": 1.2}))
	return p
}

// tameGroup can finish all its work once nothing is at fault.
func (d drawing) tameGroup(name string) fields {
	handler := fields{"time": d.oneOf("100ms", "300ms", "1s", []string{"2s", "100ms"}, fields{"uniform": []string{"100ms", "2s"}})}
	d.maybe(handler, "fail_rate", 3, "20%")
	d.maybe(handler, "fail_first", 3, fields{"2": 2, "5": 1})
	g := fields{"name": name, "topic": "in", "workers": 1 + d.IntN(4), "handler": handler}
	d.maybe(g, "concurrency", 3, 1+d.IntN(3))
	d.maybe(g, "prefetch", 2, 1+d.IntN(6))
	d.maybe(g, "max_in_flight", 5, 1+d.IntN(4))
	d.maybe(g, "filter", 4, d.oneOf("a.*", "#.b", "#"))
	d.maybe(g, "retry", 3, fields{"delay": d.seconds(3), "multiplier": d.oneOf(1, 2), "max_delay": "20s", "jitter": d.oneOf("none", "full", "equal", "decorrelated")})
	d.maybe(g, "subscription", 2, d.oneOf("exclusive", "failover", "shared", "key_shared"))
	d.maybe(g, "ordered", 5, true)
	d.maybe(g, "extend", 5, true)
	if d.IntN(5) == 0 {
		g["runner"], g["batch"], g["partial_failures"] = "lambda", 1+d.IntN(4), d.IntN(2) == 0
	}
	return g
}

// passingFault ends by itself.
func (d drawing) passingFault(g fields) fields {
	e := fields{"at": d.seconds(15), "for": d.seconds(10)}
	name := g["name"].(string)
	switch d.IntN(4) {
	case 0, 1:
		if g["workers"].(int) > 0 && d.IntN(3) > 0 {
			name += fmt.Sprint("/", 1+d.IntN(g["workers"].(int)))
		}
		e[d.oneOf("crash", "stall").(string)] = name
	case 2:
		e["outage"] = name
	default:
		e["scale"], e["to"] = name, 1+d.IntN(5)
	}
	return e
}

// tame has manual acks, a lease that outlasts the work, no bound that drops, and faults that heal.
func (d drawing) tame(broker string) fields {
	var groups, events []fields
	for i := range 1 + d.IntN(2) {
		g := d.tameGroup(fmt.Sprint("g", i+1))
		g["ack_timeout"], g["dead_letter"] = d.oneOf("5m", "8m"), "dead"
		if d.IntN(2) == 0 {
			g["max_deliveries"] = 1 + d.IntN(5)
		}
		for range d.IntN(4) {
			events = append(events, d.passingFault(g))
		}
		groups = append(groups, g)
	}
	return fields{
		"broker": broker, "seed": 1 + d.IntN(1000), "events": events,
		"topics":    []fields{{"name": "in", "partitions": 1 + d.IntN(4)}, {"name": "dead"}},
		"producers": []fields{d.producer(), d.producer()}[:1+d.IntN(2)],
		"groups":    append(groups, fields{"name": "morgue", "topic": "dead"}),
	}
}

// wild draws on every key, whether or not the broker has it or the result makes sense.
func (d drawing) wild(broker string) fields {
	s := d.tame(broker)
	d.maybe(s, "until", 2, d.oneOf("8s", "2m", "1h"))
	topic, events := s["topics"].([]fields)[0], s["events"].([]fields)
	d.maybe(topic, "retention", 5, d.seconds(20))
	d.maybe(topic, "max_length", 5, 1+d.IntN(8))
	d.maybe(topic, "overflow", 5, d.oneOf("drop-head", "reject-publish"))
	d.maybe(topic, "routing", 6, d.oneOf("fanout", "direct", "headers"))
	d.maybe(topic, "native", 3, fields{
		"Retention": d.oneOf("limits", "interest", "workqueue"), "partition.assignment.strategy": d.oneOf("range", "roundrobin", "cooperative-sticky"),
	})
	if broker != "jetstream" && topic["native"] != nil {
		delete(topic["native"].(fields), "Retention")
	}
	d.maybe(s["topics"].([]fields)[1], "broker", 5, d.oneOf("sqs", "kafka", "rabbitmq", "nats"))
	for _, p := range s["producers"].([]fields) {
		d.maybe(p, "priority", 4, d.IntN(9))
		d.maybe(p, "ttl", 6, d.seconds(8))
		d.maybe(p, "delay", 6, d.seconds(8))
		d.maybe(p, "dedup_id", 8, []string{"p", "q", "r"})
		d.maybe(p, "size", 6, d.oneOf("5KB", "20MB"))
	}
	groups := s["groups"].([]fields)
	for _, g := range groups[:len(groups)-1] {
		d.addRisks(g)
		name := g["name"]
		for range d.IntN(3) {
			e := d.oneOf(
				fields{"rewind": name, "to": d.oneOf("earliest", "latest", 3, "4s")}, fields{"redrive": name}, fields{"delete": name},
				fields{"restart": "broker"}, fields{"restart": "broker", "for": "2s"}, fields{"crash": name}, fields{"stall": name},
				fields{"scale": name, "to": d.IntN(4)},
			).(fields)
			e["at"] = d.seconds(30)
			events = append(events, e)
		}
	}
	morgue := groups[len(groups)-1]
	d.maybe(morgue, "workers", 2, 0)
	d.maybe(morgue, "ttl", 3, "2s")
	d.maybe(morgue, "dead_letter", 3, "in")
	s["events"] = events
	return s
}

func (d drawing) addRisks(g fields) {
	handler := g["handler"].(fields)
	d.maybe(handler, "poison", 3, []int{1 + d.IntN(4)})
	d.maybe(handler, "time", 4, d.oneOf("0s", fields{"exponential": "2s"}, fields{"p50": "1s", "p99": "9s"}))
	d.maybe(handler, "capacity", 8, "2/s")
	d.maybe(handler, "publish", 6, d.oneOf("dead", "dead", "in"))
	d.maybe(handler, "idempotent", 6, true)
	d.maybe(g, "ack_timeout", 2, d.oneOf(d.seconds(4), "0s", "unlimited", d.seconds(4)))
	d.maybe(g, "dead_letter", 2, d.oneOf(true, false, "in"))
	d.maybe(g, "ack", 5, "auto")
	d.maybe(g, "late_ack", 5, d.oneOf("honoured", "refused"))
	d.maybe(g, "on_failure", 3, d.oneOf("ignore", "reject"))
	d.maybe(g, "join_at", 5, d.seconds(10))
	d.maybe(g, "start_from", 3, d.oneOf("earliest", "latest"))
	d.maybe(g, "ephemeral", 6, true)
	d.maybe(g, "ttl", 6, d.seconds(6))
	d.maybe(g, "max_length", 6, 1+d.IntN(6))
	d.maybe(g, "overflow", 4, d.oneOf("drop-head", "reject-publish", "reject-publish-dlx"))
	d.maybe(g, "priorities", 4, 5)
	d.maybe(g, "invoke", 6, "async")
	d.maybe(g, "reserved_concurrency", 3, d.IntN(3))
	d.maybe(g, "function_timeout", 3, d.seconds(3))
}

func asText(f fields) string {
	text, _ := json.Marshal(f)
	return string(text)
}
