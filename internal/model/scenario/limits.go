package scenario

import "time"

// The limits on a scenario as a whole. Those on single keys are in the struct
// tags, and those on the file in package yamlfile.
const (
	MaxMessages   = 500_000_000
	MaxWorkers    = 100_000
	MaxPartitions = 100_000
	// MaxItems bounds each of topics, producers, groups and events.
	MaxItems = 10_000
	// MaxSpan bounds every duration, so that sums of them cannot overflow.
	MaxSpan = 3650 * day

	maxName = 255
	maxSize = 1 << 30
	maxRate = 1e9 // a second

	day = 24 * time.Hour
)
