package random

import "github.com/brokerlab-dev/brokerlab/internal/model/evidence"

// A theme adds what happens to a draft, and says what is promised then.
type theme func(*draft)

// palette is what can be drawn for a broker.
type palette struct {
	route  func(*draft)
	themes []theme
}

var palettes = map[string]palette{
	"nats":            {natsSubjects, []theme{manyWorkers, failures, crash, lateGroup}},
	"redis-pubsub":    {redisGlobs, []theme{manyWorkers, failures, crash, lateGroup}},
	"redis-list":      {nil, []theme{manyWorkers, failures, crash}},
	"jetstream":       {natsSubjects, []theme{manyWorkers, failures, failures, unanswered, crash, lateGroup, fullStream}},
	"nsq":             {nil, []theme{manyWorkers, failures, failures, unanswered, crash, lateGroup}},
	"redis-streams":   {nil, []theme{manyWorkers, failures, failures, unanswered, crash, lateGroup, fullStream}},
	"rabbitmq":        {exchanges, []theme{manyWorkers, failures, failures, crash, lateGroup, fullQueue}},
	"rabbitmq-quorum": {exchanges, []theme{manyWorkers, failures, failures, crash, lateGroup, fullQueue}},
	"rabbitmq-stream": {exchanges, []theme{manyWorkers, failures, failures, crash, lateGroup}},
	"kafka":           {nil, []theme{manyWorkers, manyWorkers, failures, failures, crash, lateGroup}},
	"kafka-share":     {nil, []theme{manyWorkers, failures, failures, crash, lateGroup}},
	"pulsar":          {nil, []theme{manyWorkers, failures, failures, crash, lateGroup}},
}

// manyWorkers gives each group any number of healthy workers, none included.
func manyWorkers(d *draft) {
	for _, g := range d.Groups {
		g["workers"] = d.between(0, 4)
		switch {
		case d.on("pulsar"):
			g["subscription"] = pick(d, "exclusive", "failover", "shared", "key_shared")
		case !d.on("nats", "redis-pubsub", "rabbitmq-stream"):
			g["prefetch"] = d.between(1, 4)
		}
	}
	if d.on("kafka") {
		d.Topics[0]["partitions"] = d.between(1, 5)
		for _, g := range d.Groups {
			g["native"] = settings{"partition.assignment.strategy": pick(d, "range", "roundrobin")}
		}
	}
	switch {
	case d.on("kafka", "rabbitmq-stream"):
		d.terms = evidence.Terms{Order: evidence.KeyOrder, Split: new(0)}
	case d.on("redis-pubsub"):
		d.terms.Split = new(0)
	}
}

// failures makes some messages fail, for a while or for ever.
func failures(d *draft) {
	if !d.on("nsq", "redis-streams", "pulsar") {
		// The others retry after a delay, which races with the healthy messages.
		d.terms.Order = evidence.TotalOrder
	}
	for _, g := range d.Groups {
		if !d.on("nats", "redis-pubsub", "rabbitmq-stream") {
			g["prefetch"] = 1
		}
		h := handler(g)
		h["fail_first"] = map[int]int{d.anyMessage(): d.between(1, 3), d.anyMessage(): 1}
		if d.limit(g) {
			h["poison"] = []int{d.anyMessage()}
		}
		switch {
		case d.on("nsq", "pulsar"):
			g["retry"] = settings{"delay": ms(d.between(50, 150))}
		case d.on("redis-streams"):
			g["ack_timeout"] = "800ms"
		}
	}
}

// limit draws what a group does with a message that keeps failing, and reports
// whether its tries come to an end.
func (d *draft) limit(g settings) bool {
	g["dead_letter"] = d.oneIn(2)
	switch {
	case d.on("nats", "redis-pubsub", "redis-list"):
	case d.on("pulsar"):
		g["subscription"], g["dead_letter"], g["max_deliveries"] = "shared", true, d.between(2, 4)
		g["prefetch"] = d.between(2, 4)
	case d.oneIn(4):
		g["on_failure"] = "reject"
	case d.on("rabbitmq"):
		return false
	case d.on("kafka-share"):
		g["dead_letter"] = false
	case d.on("rabbitmq-quorum") && d.oneIn(4):
		g["max_deliveries"] = "unlimited"
		return false
	default:
		g["max_deliveries"] = d.between(1, 4)
	}
	return true
}

// unanswered leaves failures to the timeout.
func unanswered(d *draft) {
	for _, g := range d.Groups {
		g["on_failure"], g["ack_timeout"], g["prefetch"], g["workers"] = "ignore", "1s", d.between(1, 3), d.between(1, 2)
		g["max_deliveries"], g["dead_letter"] = d.between(1, 3), d.oneIn(2)
		handler(g)["fail_first"] = map[int]int{d.anyMessage(): d.between(1, 2)}
	}
}

// crash ends a group's only worker while it is on a long message, and starts it again.
func crash(d *draft) {
	g, times := d.Groups[0], make([]string, d.messages)
	for i := range times {
		times[i] = "10ms"
	}
	long := d.anyMessage()
	if d.on("kafka-share") {
		long = min(long, 2) // each fetch is slow enough that a later one might not have begun
	}
	times[long-1] = "1400ms"
	handler(g)["time"] = times
	d.Events = []settings{{"at": "800ms", "crash": "billing/1", "for": "400ms"}}
	if !d.on("nats", "redis-pubsub", "rabbitmq-stream") {
		g["prefetch"] = d.between(1, 4)
	}
	switch {
	case d.on("jetstream", "redis-streams", "rabbitmq", "rabbitmq-quorum") && d.oneIn(4):
		g["ack"] = "auto"
	case d.on("jetstream", "redis-streams", "nsq", "kafka-share"):
		g["ack_timeout"] = "2500ms"
		return
	case d.on("kafka"):
		g["native"] = settings{"session.timeout.ms": 2000}
	case d.on("pulsar"):
		delete(g, "prefetch")
	}
	d.terms.Order = evidence.TotalOrder
}

// lateGroup creates a group between two waves of messages.
func lateGroup(d *draft) {
	g := d.Groups[len(d.Groups)-1]
	g["join_at"] = "600ms"
	d.Producers[len(d.Producers)-1]["start"] = "3s"
	if d.on("jetstream", "redis-streams", "rabbitmq-stream", "kafka", "kafka-share") && !d.oneIn(3) {
		g["start_from"] = pick(d, "earliest", "latest")
	}
	if d.on("jetstream", "redis-streams", "rabbitmq-stream", "kafka", "kafka-share", "pulsar") {
		// A log takes a message before its reader exists, and tells nobody whom it was for.
		d.terms.Omit = []string{"unrouted"}
	}
	if !d.on("nsq") {
		d.terms.Order = evidence.TotalOrder
	}
}

// startLate lets the messages pile up before each group gets its one worker.
func (d *draft) startLate() {
	for _, g := range d.Groups {
		g["workers"] = 0
		d.Events = append(d.Events, settings{"at": "1s", "scale": g["name"], "to": 1})
	}
	d.terms.Order = evidence.TotalOrder
}

func fullStream(d *draft) {
	d.startLate()
	d.Topics[0]["max_length"] = d.between(1, 6)
	if d.on("jetstream") {
		d.Topics[0]["overflow"] = pick(d, "drop-head", "reject-publish")
	}
}

func fullQueue(d *draft) {
	d.startLate()
	for _, g := range d.Groups {
		g["prefetch"], g["dead_letter"] = 1, d.oneIn(2)
	}
	switch d.IntN(3) {
	case 0:
		for _, g := range d.Groups {
			g["max_length"] = d.between(1, 4)
			if d.on("rabbitmq") {
				g["overflow"] = pick(d, "drop-head", "reject-publish", "reject-publish-dlx")
			}
		}
	case 1:
		pick(d, d.Producers...)["ttl"] = "300ms"
	default:
		for _, p := range d.Producers {
			p["priority"] = d.IntN(10)
		}
		if d.on("rabbitmq") {
			d.Groups[0]["priorities"] = d.between(1, 9)
		}
	}
}
