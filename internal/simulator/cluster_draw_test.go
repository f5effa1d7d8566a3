package simulator_test

// durable has the brokers that store messages on nodes of their own, with what each needs to keep them on disk.
var durable = map[string]fields{
	"kafka": {}, "kafka-share": {}, "rabbitmq": {}, "rabbitmq-quorum": {}, "rabbitmq-stream": {}, "jetstream": {}, "pulsar": {},
	"redis-streams": {"appendonly": "yes"}, "nsq": {"mem-queue-size": 0},
}

// nodeFaults all end by themselves. They overlap, and may take every node at once.
func (d drawing) nodeFaults(nodes int, kinds ...any) (events []fields) {
	for range 1 + d.IntN(5) {
		kind := d.oneOf(kinds...).(string)
		e := fields{"at": d.seconds(30), "for": d.seconds(d.oneOf(2, 15, 45).(int)), kind: 1}
		if kind != "drop_confirms" {
			chosen := d.Perm(nodes)[:1+d.IntN(1+d.IntN(nodes))]
			for i := range chosen {
				chosen[i]++
			}
			e[kind] = chosen
		}
		events = append(events, e)
	}
	return events
}

// clustered has a cluster, faults that heal, and every broker's defaults.
func (d drawing) clustered(broker string) fields {
	nodes := d.oneOf(3, 3, 5).(int)
	var producers []fields
	for range 1 + d.IntN(2) {
		p := fields{"topic": "in", "count": 10 + d.IntN(50), "rate": d.oneOf("1/s", "2/s"), "arrivals": d.oneOf("even", "poisson")}
		d.maybe(p, "keys", 2, fields{"count": 5})
		producers = append(producers, p)
	}
	group := fields{"name": "g1", "topic": "in", "workers": 1 + d.IntN(3), "start_from": "earliest", "handler": fields{"time": d.oneOf("10ms", "300ms")}}
	return fields{
		"broker": broker, "seed": 1 + d.IntN(1000), "producers": producers, "groups": []fields{group},
		"cluster": fields{"nodes": nodes, "latency": d.oneOf("0s", "1ms", "200ms")},
		"topics":  []fields{{"name": "in", "partitions": 1 + d.IntN(3), "replicas": d.oneOf(3, nodes)}},
		"events":  d.nodeFaults(nodes, "kill_node", "pause_node", "isolate_node", "power_cut", "drop_confirms"),
	}
}

// safe has the settings that each broker's documentation gives for losing nothing.
func (d drawing) safe(broker string) fields {
	s := d.clustered(broker)
	topic := s["topics"].([]fields)[0]
	topic["min_in_sync"], topic["sync_interval"], topic["dedup_window"] = 2, "0s", "1h"
	topic["native"] = durable[broker]
	for _, p := range s["producers"].([]fields) {
		p["confirm"], p["resend"], p["idempotent"] = "all", true, true
		p["request_timeout"], p["delivery_timeout"] = d.oneOf("2s", "10s"), "30m"
	}
	// Half of the runs rely on the replicas alone, and RabbitMQ's classic queues and streams cannot be made to flush.
	if broker == "rabbitmq" || broker == "rabbitmq-stream" || d.IntN(2) == 0 {
		delete(topic, "sync_interval")
		s["events"] = d.nodeFaults(s["cluster"].(fields)["nodes"].(int), "kill_node", "pause_node", "isolate_node", "drop_confirms")
	}
	return s
}

// careless draws on every key of producers and clusters, with faults that may never heal.
func (d drawing) careless(broker string) fields {
	s := d.clustered(broker)
	if d.IntN(3) == 0 {
		wild := d.wild(broker)
		wild["cluster"], wild["events"] = s["cluster"], append(wild["events"].([]fields), s["events"].([]fields)...)
		s = wild
	}
	topic := s["topics"].([]fields)[0]
	d.maybe(topic, "replicas", 3, 1+d.IntN(3))
	d.maybe(topic, "min_in_sync", 2, 1+d.IntN(3))
	d.maybe(topic, "unclean_election", 3, true)
	d.maybe(topic, "sync_interval", 4, d.oneOf("0s", "3s"))
	d.maybe(topic, "compact", 8, true)
	for _, p := range s["producers"].([]fields) {
		d.maybe(p, "confirm", 2, d.oneOf("none", "leader", "all"))
		d.maybe(p, "resend", 2, d.IntN(2) == 0)
		d.maybe(p, "idempotent", 3, d.IntN(2) == 0)
		d.maybe(p, "request_timeout", 3, d.seconds(5))
		d.maybe(p, "delivery_timeout", 3, d.seconds(20))
		d.maybe(p, "transaction", 6, fields{"size": 1 + d.IntN(8), "commit_after": d.oneOf("0s", "3s", "2m"), "abort": []int{1}})
	}
	d.maybe(s["groups"].([]fields)[0], "isolation", 3, "read_committed")
	for _, e := range s["events"].([]fields) {
		if d.IntN(8) == 0 {
			delete(e, "for")
		}
	}
	return s
}
