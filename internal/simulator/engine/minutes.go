package engine

import "time"

// worstMinute finds the highest p99 among the minutes of a run. A success belongs to the minute in which it happens.
//
// Invariant: above holds just those latencies of the current minute that exceed worst, as no other can raise it.
type worstMinute struct {
	worst Time
	ends  Time
	count uint64
	above latencies
}

func (m *worstMinute) add(now, latency Time) {
	if now >= m.ends {
		m.close()
		m.ends = now - now%time.Minute + time.Minute
	}
	if m.count++; latency > m.worst {
		m.above.add(latency)
	}
}

// close ends the current minute, and returns the highest p99 so far.
func (m *worstMinute) close() Time {
	below := m.count - m.above.count - uint64(len(m.above.samples))
	if rank := nearestRank(m.count, 99); rank > below {
		m.above.finish()
		m.worst = m.above.at(rank - below)
	}
	m.count, m.above = 0, latencies{samples: m.above.samples[:0]}
	return m.worst
}
