package result

// Event is one line of a run's trace.
type Event struct {
	AtMS    float64 `json:"at_ms"`
	Kind    Kind    `json:"kind"`
	Message int     `json:"message,omitempty"`
	// Copy tells apart the copies of a group; it counts from 1 in each.
	Copy  int    `json:"copy,omitempty"`
	Key   string `json:"key,omitempty"`
	Topic string `json:"topic,omitempty"`
	Group string `json:"group,omitempty"`
	// Producer, Worker, Partition and Attempt count from 1; 0 means none.
	Producer  int `json:"producer,omitempty"`
	Worker    int `json:"worker,omitempty"`
	Partition int `json:"partition,omitempty"`
	Attempt   int `json:"attempt,omitempty"`
	// Cause is why it happened; for lose, a key of lost_by.
	Cause string `json:"cause,omitempty"`
	// LatencyMS is set on a copy's first success; a later one has Duplicate.
	LatencyMS float64 `json:"latency_ms,omitempty"`
	Duplicate bool    `json:"duplicate,omitempty"`
	// Node counts from 1. Nodes is a set of them, in rising order.
	Node  int   `json:"node,omitempty"`
	Nodes []int `json:"nodes,omitempty"`
	// State is that of Node, for NodeChange.
	State NodeState `json:"state,omitempty"`
	// Offset is a number of records from the start of a log.
	Offset int `json:"offset,omitempty"`
}
