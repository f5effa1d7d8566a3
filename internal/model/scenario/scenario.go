// Package scenario reads, checks and edits scenario files. It knows the shared
// vocabulary only; what a setting means on a broker is the simulator's business.
//
// The struct tags are those of package yamlfile. A nil pointer or an empty string is a
// setting that the file leaves out.
package scenario

import (
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Scenario is a checked file. After Parse, Topics is never empty, every
// producer names its topic, and every group has at least one binding.
type Scenario struct {
	Version     int        `yaml:"version" range:"1..1"`
	Title       string     `yaml:"title"`
	Description string     `yaml:"description"`
	Broker      string     `yaml:"broker"`
	Seed        uint64     `yaml:"seed"`
	Until       *Duration  `yaml:"until"`
	Cluster     *Cluster   `yaml:"cluster"`
	Topics      []Topic    `yaml:"topics"`
	Producers   []Producer `yaml:"producers"`
	Groups      []Group    `yaml:"groups"`
	Events      []Event    `yaml:"events"`
	Prices      Prices     `yaml:"prices"`
	Expect      Expects    `yaml:"expect"`
	// TeamDefaults is false if the scenario ignores the defaults in brokerlab.yaml.
	TeamDefaults *bool `yaml:"team_defaults"`

	positions map[string]diag.Pos
	warnings  diag.List
}

// Prices are dollars for an hour. One that is nil is the price of a small cloud machine.
type Prices struct {
	WorkerHour *float64 `yaml:"worker_hour" range:"0..1_000_000"`
	NodeHour   *float64 `yaml:"node_hour" range:"0..1_000_000"`
}

// Topic is where producers publish.
type Topic struct {
	Name        string    `yaml:"name"`
	Broker      string    `yaml:"broker"`
	Partitions  *int      `yaml:"partitions" range:"1..100_000"`
	Retention   *Duration `yaml:"retention"`
	MaxLength   *Count    `yaml:"max_length"`
	Overflow    string    `yaml:"overflow" oneof:"drop-head reject-publish reject-publish-dlx"`
	DedupWindow *Duration `yaml:"dedup_window"`
	Routing     string    `yaml:"routing" oneof:"fanout direct topic headers|header"`
	Bindings    []Binding `yaml:"bindings"`

	Replicas        *int      `yaml:"replicas" range:"1..100"`
	MinInSync       *int      `yaml:"min_in_sync" range:"1..100"`
	UncleanElection *bool     `yaml:"unclean_election"`
	SyncInterval    *Duration `yaml:"sync_interval"`
	Compact         *bool     `yaml:"compact"`

	Native Native `yaml:"native"`
}

// Producer publishes Count alike messages.
type Producer struct {
	Name     string         `yaml:"name"`
	Topic    string         `yaml:"topic"`
	Count    int            `yaml:"count" range:"0..500_000_000"`
	Start    Duration       `yaml:"start"`
	For      *Duration      `yaml:"for"`
	Rate     *Traffic       `yaml:"rate"`
	Ramp     bool           `yaml:"ramp"`
	Client   string         `yaml:"client"`
	Arrivals string         `yaml:"arrivals" oneof:"even poisson"`
	Subject  string         `yaml:"subject"`
	Headers  map[string]any `yaml:"headers"`
	Body     any            `yaml:"body"`
	Size     *Size          `yaml:"size"`
	Keys     *Keys          `yaml:"keys"`
	Priority *int           `yaml:"priority" range:"0..255"`
	TTL      *Duration      `yaml:"ttl"`
	Delay    *Duration      `yaml:"delay"`
	DedupID  []string       `yaml:"dedup_id"` // one id, or a list used in turn

	Confirm         string       `yaml:"confirm" oneof:"none leader all"`
	Resend          *bool        `yaml:"resend"`
	Idempotent      *bool        `yaml:"idempotent"`
	RequestTimeout  *Duration    `yaml:"request_timeout"`
	DeliveryTimeout *Duration    `yaml:"delivery_timeout"`
	Transaction     *Transaction `yaml:"transaction"`
	Native          Native       `yaml:"native"`

	// counted says that count is written. timed says that the traffic ends after span instead.
	counted, timed bool
	span           time.Duration
}

// Keys is a list used in turn, or Count keys named key-1, key-2 and so on:
// in turn without Skew, else drawn by Zipf's law with that exponent.
type Keys struct {
	List  []string
	Count int
	Skew  float64
}

// Binding feeds a group or a topic from a topic. Native may hold "filter".
// A group's own topic, filter and native.filter become its first binding.
type Binding struct {
	Topic  string  `yaml:"topic"`
	Filter *string `yaml:"filter"`
	Native Native  `yaml:"native"`
}

// Group is an independent set of workers that shares one copy of each message.
type Group struct {
	Name     string    `yaml:"name"`
	Topic    string    `yaml:"topic"`
	Filter   *string   `yaml:"filter"`
	Bindings []Binding `yaml:"bindings"`
	// Broker overrides that of the group's first topic.
	Broker string `yaml:"broker"`
	// Client names the library or framework that the workers use, whose defaults then hold.
	Client string `yaml:"client"`
	// Actor is system (the default) or person; it changes only the drawing.
	Actor string `yaml:"actor" oneof:"system person"`

	Workers     *int   `yaml:"workers" range:"0..100_000"`
	Concurrency *int   `yaml:"concurrency" range:"1..100_000"`
	Prefetch    *Count `yaml:"prefetch" range:"1.."`
	MaxInFlight *Count `yaml:"max_in_flight" range:"1.."`

	Autoscale        *Autoscale `yaml:"autoscale"`
	Startup          Duration   `yaml:"startup"`
	Grace            *Duration  `yaml:"grace"`
	StaticMembership *bool      `yaml:"static_membership"`

	JoinAt       Duration `yaml:"join_at"`
	StartFrom    string   `yaml:"start_from" oneof:"earliest latest"`
	Ephemeral    *bool    `yaml:"ephemeral"`
	Ordered      *bool    `yaml:"ordered"`
	Subscription string   `yaml:"subscription" oneof:"exclusive failover shared key_shared"`
	Isolation    string   `yaml:"isolation" oneof:"read_committed read_uncommitted"`

	Ack           string      `yaml:"ack" oneof:"manual auto|automatic"`
	Commit        string      `yaml:"commit" oneof:"record batch"`
	AckTimeout    *Duration   `yaml:"ack_timeout"`
	Extend        *bool       `yaml:"extend"`
	LateAck       string      `yaml:"late_ack" oneof:"honoured|honored refused"`
	OnFailure     string      `yaml:"on_failure" oneof:"retry ignore reject"`
	Retry         *Retry      `yaml:"retry"`
	MaxDeliveries *Count      `yaml:"max_deliveries" range:"1.."`
	DeadLetter    *DeadLetter `yaml:"dead_letter"`

	TTL        *Duration `yaml:"ttl"`
	MaxLength  *Count    `yaml:"max_length"`
	Overflow   string    `yaml:"overflow" oneof:"drop-head reject-publish reject-publish-dlx"`
	Priorities *int      `yaml:"priorities" range:"0..255"` // the highest priority; true reads as 255, false as 0

	Runner              string    `yaml:"runner" oneof:"lambda"`
	Batch               *int      `yaml:"batch" range:"1..10_000"`
	PartialFailures     *bool     `yaml:"partial_failures"`
	ReservedConcurrency *int      `yaml:"reserved_concurrency" range:"0..100_000"`
	FunctionTimeout     *Duration `yaml:"function_timeout"`
	Invoke              string    `yaml:"invoke" oneof:"poll async|asynchronous"`

	Handler Handler `yaml:"handler"`
	Native  Native  `yaml:"native"`
}

// Retry spaces out the tries of a failed message.
type Retry struct {
	Delay      *Duration  `yaml:"delay"`
	Multiplier *float64   `yaml:"multiplier" range:"1..1000"`
	MaxDelay   *Duration  `yaml:"max_delay"`
	Jitter     string     `yaml:"jitter" oneof:"none full equal decorrelated"`
	Tiers      []Duration `yaml:"tiers"`
}

// DeadLetter is true, false or a topic's name.
type DeadLetter struct {
	Enabled bool
	Topic   string
}

// Handler is the code that a worker runs on a message.
type Handler struct {
	Time       HandlerTime `yaml:"time"`
	FailRate   Share       `yaml:"fail_rate"`
	Poison     []int       `yaml:"poison" range:"1.."`
	Crash      []int       `yaml:"crash" range:"1.."`
	FailFirst  map[int]int `yaml:"fail_first" range:"0..1_000_000"`
	Idempotent bool        `yaml:"idempotent"`
	Publish    string      `yaml:"publish"`
	Capacity   *Rate       `yaml:"capacity"`
}

// HandlerTime is how long a run takes. Its zero value takes no time.
type HandlerTime struct {
	// Shape is list, exponential, uniform or lognormal. Values holds the list
	// (a fixed time is a list of one), the mean, the two ends, or p50 and p99.
	Shape  string
	Values []time.Duration
}

// Event is something that happens to the system during a run.
type Event struct {
	At   Duration
	For  *Duration
	Kind Fault
	// Group is empty unless the event is on a group or its workers. Worker counts from 1; 0 is the whole group.
	Group  string
	Worker int
	// To is the number of workers for scale, and for rewind the first message
	// to read again. A rewind to a time sets ToTime: 0 for earliest, Forever for latest.
	To     int
	ToTime *Duration
	// Nodes is the target of a node event, and Producer that of drop_confirms. Both count from 1.
	Nodes    []int
	Producer int

	// Topic is the target of add_partitions, and To its new number of partitions.
	Topic       string
	Rollout     Rollout
	Degradation Degradation
}

// Expects is what a run must show.
type Expects []Expect

// Expect is one line of expect: a metric of the result and a test on it.
type Expect struct {
	Figure string
	Op     string // ==, !=, <, <=, > or >=
	Value  string
	Pos    diag.Pos
}

// Native holds settings under a broker's own names, as JSON would decode them:
// nil, bool, float64, string, []any or map[string]any.
type Native map[string]any

// Pos returns where a path such as groups.billing.native.filter is written,
// or else the nearest enclosing place. Producers and events count from 1.
func (s *Scenario) Pos(path string) diag.Pos {
	for end := len(path); end > 0; end-- {
		if end == len(path) || path[end] == '.' {
			if pos, ok := s.positions[path[:end]]; ok {
				return pos
			}
		}
	}
	return s.positions[""]
}

// Gives says whether the file writes a path, or leaves it to its default.
func (s *Scenario) Gives(path string) bool {
	_, written := s.positions[path]
	return written
}
