package engine

import (
	"cmp"
	"runtime"
	"time"
	"unsafe"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// The limits that end a run which would not end by itself, or not fit in memory.
const (
	// A run may take BaseEvents, and EventsPerCopy more for each copy.
	BaseEvents    = 2_000_000
	EventsPerCopy = 64
	// creditedHops stops messages that go round in a circle from earning events.
	creditedHops = 8
	// MaxBacklog bounds the copies outstanding at once. Packed ones take little
	// memory, but a single event, such as a restart, may have to unpack them all.
	MaxBacklog = 25_000_000
	// MaxMemory bounds the bytes that a run holds.
	MaxMemory int64 = 2 << 30
	// maxSends keeps the ids of a cluster's sends within 32 bits.
	maxSends = 2_000_000_000
	// Horizon is the end of simulated time.
	Horizon = 100 * 365 * 24 * time.Hour
)

// The bytes that each part of a run takes up.
const (
	copyBytes     = int64(unsafe.Sizeof(msgCopy{}))
	deliveryBytes = int64(unsafe.Sizeof(delivery{}))
	entryBytes    = int64(unsafe.Sizeof(entry{})) + 8
	sendBytes     = int64(unsafe.Sizeof(send{}))
	groupBytes    = int64(unsafe.Sizeof(group{}))
	workerBytes   = int64(unsafe.Sizeof(worker{}))
	laneBytes     = int64(unsafe.Sizeof(lane{}))
	replicaBytes  = int64(unsafe.Sizeof(replica{}))
	logBytes      = int64(unsafe.Sizeof(partition{}))
)

// Memory returns the bytes that the plan's keys, groups, workers and partitions take up before any message is sent.
func (p *Plan) Memory() (bytes int64) {
	for _, producer := range p.Producers {
		if k := producer.Keys; k != nil && k.Skew > 0 {
			bytes += (4 + 8) * int64(k.Count)
		} else if k != nil {
			bytes += 4 * int64(k.Count)
		}
	}
	partitions := func(t *TopicPlan) int64 { return int64(max(t.Partitions, t.MostPartitions, 1)) }
	for _, t := range p.Topics {
		if p.Cluster != nil && t.Replication != nil {
			bytes += partitions(t) * (logBytes + int64(t.Replication.Replicas)*replicaBytes)
		}
	}
	scaledTo := map[string]int{}
	for _, e := range p.Events {
		if e.Kind == scenario.Scale {
			scaledTo[e.Group] = max(scaledTo[e.Group], e.To)
		}
	}
	for _, g := range p.Groups {
		workers := g.Workers
		if g.Autoscale != nil {
			workers = max(workers, g.Autoscale.Max)
		} else if g.Function != nil {
			workers = g.Function.First // The others are made only under load.
		}
		workers = max(workers, scaledTo[g.Name])
		bytes += groupBytes + int64(workers)*workerBytes
		for _, b := range g.Bindings {
			bytes += partitions(p.Topics[b.Topic]) * laneBytes
		}
	}
	return bytes
}

// MemoryLimit returns the limit on memory that is in force.
func (o *Options) MemoryLimit() int64 { return min(cmp.Or(o.MaxMemory, MaxMemory), MaxMemory) }

func (r *run) checkLimits() Stop {
	const stride = 1 << 14
	// WebAssembly has no preemption: without this a collection never ends, and every pointer write pays for it.
	runtime.Gosched()
	limit := r.allowance
	if r.MaxEvents > 0 {
		limit = min(limit, int64(r.MaxEvents))
	}
	sending := max(r.unstored, r.totals.Unanswered)
	switch {
	case r.events >= limit, r.cluster != nil && r.cluster.ledger.sends > maxSends:
		return ReachedEvents
	case r.outstanding+sending > MaxBacklog:
		return ReachedBacklog
	case r.memory+int64(sending)*sendBytes > r.MemoryLimit():
		return ReachedMemory
	case r.Progress != nil && !r.Progress(r.progress()):
		return Cancelled
	}
	r.nextCheck = min(r.events+stride, limit)
	return Settled
}
