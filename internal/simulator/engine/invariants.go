//go:build invariants

package engine

import "fmt"

// The counters are compared after every event. Every copy and worker is visited
// too, but only while a run is short and small, or a long test would not end.
const (
	walkEvents = 2000
	walkSize   = 256
)

// checkInvariants panics if a part has broken the invariant stated on its type.
func (r *run) checkInvariants() {
	outstanding := 0
	for _, t := range r.topics {
		outstanding += len(t.unclaimed)
	}
	for _, g := range r.groups {
		n := &g.sub.inState
		outstanding += g.sub.backlog()
		r.require(n[unplaced] == 0, "a copy is between two states")
		r.require(g.tally.Copies == g.sub.backlog()+n[acked]+n[deadLettered]+n[lost], "the tally and the subscription count different copies")
		if r.events <= walkEvents && g.sub.backlog()+len(g.pool.workers) <= walkSize {
			g.checkInvariants()
		}
	}
	if r.cluster != nil && len(r.cluster.partitions) <= walkSize {
		for _, p := range r.cluster.partitions {
			p.checkInvariants()
		}
	}
	r.require(outstanding == r.outstanding, "the run and its groups count different backlogs")
	r.require(len(r.heap) == 0 || r.heap[0].at >= r.now, "a timer is set in the past")
}

func (g *group) checkInvariants() {
	r := g.run
	var inState [states]int
	pending, online := 0, 0
	visit := func(c *msgCopy) {
		inState[c.state]++
		if p := c.followers; p != nil {
			inState[waiting] += p.len
			r.require(c.state == waiting && c.place < p.newestPlace(), "a pack has a carrier that does not wait before it")
		}
		if c.pending {
			pending++
		}
		r.require((c.state == inFlight) == (c.lease != nil), "a copy has a lease and is not in flight, or the reverse")
		r.require((c.state == waiting || c.state == uncommitted) == (c.list != nil), "a copy is in a line and does not wait, or the reverse")
		r.require(c.state != delayed || c.timers.ready.isSet(), "a delayed copy has no timer")
	}
	for _, f := range g.sub.feeds {
		f.eachObject(visit)
	}
	for _, w := range g.pool.workers {
		window := 0
		for s := range stages {
			for d := w.at[s].head; d != nil; d = d.next {
				if d.counted {
					window++
				}
				if p := d.followers; p != nil {
					r.require(d.isLease() && d.stage == buffered, "a pack has a carrier that is no longer a lease in the buffer")
					if inState[inFlight] += p.len; !g.Lease.AutoAck {
						window, pending = window+p.len, pending+p.len
					}
				}
				if d.isLease() && d.copy.chain == nil {
					visit(d.copy) // the broker has let go of it, so no feed has it
				}
			}
		}
		if w.connected {
			online++
		}
		r.require(window == w.window, "a worker's window does not count its leases")
		r.require(w.at[running].len <= g.Concurrency, "a worker runs more handlers than its concurrency")
	}
	r.require([acked]int(inState[:]) == [acked]int(g.sub.inState[:]), "the subscription miscounts its copies")
	r.require(pending == g.leases.pending, "the lease table miscounts its pending copies")
	r.require(online == g.pool.online, "the pool miscounts its connected workers")
}

func (p *partition) checkInvariants() {
	r := p.run
	r.require(p.replicated <= p.commit && p.commit <= p.end, "a log's commit point is out of place")
	r.require(p.uncommitted.len == int(p.end-p.commit), "a log miscounts its uncommitted records")
	r.require(!p.leading || !p.leader.isDead() && p.leader.length == p.end, "a leader is dead, or lacks part of its log")
	for _, replica := range p.replicas {
		r.require(replica.flushed <= replica.length && replica.length <= p.end, "a replica is longer than its log")
		whole := replica.length >= p.commit || replica.shortened != NoCause || replica.restarted
		r.require(p.Protocol != InSyncSet || whole || !replica.inSync && !replica.eligible, "a replica that may lead lacks a committed record")
	}
}

func (r *run) require(holds bool, broken string) {
	if !holds {
		panic(fmt.Sprintf("at %v, event %d: %s", r.now, r.events, broken))
	}
}
