package result

// Cost is dollars for 30 days of such runs, one after another.
type Cost struct {
	Broker  float64 `json:"broker"`
	Workers float64 `json:"workers"`
	Total   float64 `json:"total"`
}

// Prices says what a Cost rests on.
type Prices struct {
	// WorkerHour and NodeHour are dollars for an hour of one worker, and of one broker node.
	WorkerHour float64 `json:"worker_hour"`
	NodeHour   float64 `json:"node_hour"`
	// Notes are whole sentences that give each part of the bill, with its price and source.
	Notes []string `json:"notes"`
}
