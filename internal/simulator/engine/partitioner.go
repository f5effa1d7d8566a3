package engine

// record is where and when a topic stored a message.
type record struct {
	entry     *entry
	place     int64 // rises with every message stored anywhere
	stored    Time
	partition int32
	// offset is its number in a replicated log, or 0 if it was put there by the broker itself.
	offset int32
}

func (r *run) newRecord(partition, offset int32) record {
	r.places++
	return record{place: r.places, stored: r.now, partition: partition, offset: offset}
}

// partitioner picks the partition for each message of a topic.
//
// Invariant: one key goes to one partition for as long as their number stays the same.
type partitioner struct {
	topic       *topic
	keyless     int // the partition that keyless messages now go to
	stickyBytes int64
}

// peek returns the partition that pick would.
func (p *partitioner) peek(m *message) int {
	if t := p.topic; t.Partitions > 1 && m.key != noKey {
		if own := m.source.plan; own != nil && own.Partition != nil {
			return own.Partition(t.run.keys[m.key], t.Partitions)
		}
		return t.Partition(t.run.keys[m.key], t.Partitions)
	}
	return p.keyless
}

func (p *partitioner) pick(m *message) int32 {
	t, picked := p.topic, p.peek(m)
	if t.Partitions > 1 && m.key == noKey {
		// Without a size there is no telling when a batch fills: take the long-run spread.
		size := m.source.size
		if size == 0 && m.source.plan != nil {
			size = m.source.plan.BatchedSize
		}
		if p.stickyBytes += size; size == 0 || p.stickyBytes >= t.StickyBytes {
			p.keyless, p.stickyBytes = (p.keyless+1)%t.Partitions, 0
		}
	}
	return int32(picked)
}
