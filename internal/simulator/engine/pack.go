package engine

import "encoding/binary"

// packing says when copies are packed: once their group has more than backlog in
// their state, and their line or buffer more than length. Below that it saves too little.
type packing struct{ backlog, length int }

func packingOf(p *Plan) packing {
	if p.PackAll {
		return packing{backlog: 0, length: 1}
	}
	return packing{backlog: 4096, length: 16}
}

// pack holds copies that nothing has happened to yet, in a few bytes each, where
// an object takes about 200. They stand right behind a copy that is an object, their
// carrier. Before anything moves the carrier, the first of them is unpacked and takes over.
//
// Invariant: a pack is never empty, and its copies are newer than their carrier and in the order of their places.
type pack struct {
	feed *feed
	len  int
	// chunks has the bytes, of which the first chunk has been read up to offset.
	chunks        fifo[[]byte]
	offset        int
	written, read predictor
	// unpacked has those of its copies that are objects again, and outstanding.
	unpacked chain
}

// The numbers that a packed copy consists of.
const (
	fieldPlace = iota
	fieldID
	fieldNumber
	fieldStored
	fieldKey
	fieldDeliveredAt
	fieldLeaseOrder
	fieldAge
	fieldPartition
	fieldOffset
	fieldSendID
	fieldSource
	fieldUpstream
	fieldHops
	fieldInMemory
	fieldCount
)

type fields [fieldCount]int64

// predictor guesses that each field moves on by as much as it did last time. Only
// the misses are written, behind a mask that says which fields they belong to.
type predictor struct{ last, step fields }

const (
	chunkBytes    = 4096
	maxEntryBytes = (fieldCount + 1) * binary.MaxVarintLen64
)

func (p *pack) newestPlace() int64 { return p.written.last[fieldPlace] }

// isPackable says whether a copy's fields are all that there is to it.
func (c *msgCopy) isPackable() bool {
	return c.entry == nil && c.deaths == nil && c.timers == nil && !c.feed.group.sub.keepsHistory && c.feed.topic.Compaction == nil
}

// canCarry says whether c, with the pack that it may have, can stand for a copy behind it.
func (c *msgCopy) canCarry(p *pack, next *msgCopy) bool {
	return c.feed == next.feed && c.place < next.place && (p == nil || p.newestPlace() < next.place)
}

// add packs a copy that has left its line or buffer, and frees the object. It returns the pack, which may be new.
func (p *pack) add(c *msgCopy, deliveredAt Time, leaseOrder uint64) *pack {
	r := c.feed.group.run
	if p == nil {
		p = &pack{feed: c.feed}
	}
	f := fields{
		fieldPlace: c.place, fieldID: int64(c.id), fieldNumber: int64(c.number), fieldStored: int64(c.stored), fieldKey: int64(c.key),
		fieldDeliveredAt: int64(deliveredAt), fieldLeaseOrder: int64(leaseOrder), fieldAge: int64(c.stored - c.born),
		fieldPartition: int64(c.partition), fieldOffset: int64(c.offset), fieldSendID: int64(c.sendID),
		fieldSource: int64(r.numberSource(c.source)), fieldUpstream: int64(c.upstream), fieldHops: int64(c.hops),
	}
	if c.inMemory {
		f[fieldInMemory] = 1
	}
	p.write(&f)
	p.len++
	p.feed.packed++
	p.feed.unchain(c)
	c.state, c.next, r.freeCopies = lost, r.freeCopies, c
	return p
}

// take makes the first copy an object again. It returns what is left of the pack.
func (p *pack) take() (c *msgCopy, f *fields, rest *pack) {
	g := p.feed.group
	c, f = g.run.newCopy(), p.next()
	c.feed, c.source, c.id, c.inMemory = p.feed, g.run.sources[f[fieldSource]], int32(f[fieldID]), f[fieldInMemory] == 1
	c.place, c.stored, c.partition, c.offset = f[fieldPlace], Time(f[fieldStored]), int32(f[fieldPartition]), int32(f[fieldOffset])
	c.born, c.upstream = c.stored-Time(f[fieldAge]), Time(f[fieldUpstream])
	c.number, c.key, c.hops, c.sendID = int32(f[fieldNumber]), int32(f[fieldKey]), int32(f[fieldHops]), int32(f[fieldSendID])
	c.expires = g.sub.expiry(c)
	p.feed.packed--
	if p.len--; p.len == 0 {
		g.run.freeChunk(p.chunks.pop())
		return c, f, nil
	}
	return c, f, p
}

func (p *pack) write(f *fields) {
	if p.chunks.len == 0 {
		p.chunks.push(nil) // Most packs stay short, so the first chunk grows as it is needed.
	} else if len(*p.chunks.tail()) > chunkBytes-maxEntryBytes {
		p.chunks.push(p.feed.group.run.newChunk())
	}
	var misses [maxEntryBytes]byte
	n, mask, w := 0, uint64(0), &p.written
	for i, value := range f {
		if step := value - w.last[i]; step != w.step[i] {
			n += binary.PutVarint(misses[n:], step-w.step[i])
			mask, w.step[i] = mask|1<<i, step
		}
	}
	w.last = *f
	chunk := p.chunks.tail()
	*chunk = append(binary.AppendUvarint(*chunk, mask), misses[:n]...)
}

func (p *pack) next() *fields {
	if p.offset == len(*p.chunks.head()) {
		p.feed.group.run.freeChunk(p.chunks.pop())
		p.offset = 0
	}
	chunk, r := *p.chunks.head(), &p.read
	mask, n := binary.Uvarint(chunk[p.offset:])
	p.offset += n
	for i := range r.last {
		if mask&(1<<i) != 0 {
			miss, n := binary.Varint(chunk[p.offset:])
			r.step[i] += miss
			p.offset += n
		}
		r.last[i] += r.step[i]
	}
	return &r.last
}

func (r *run) newChunk() []byte {
	if r.freeChunks.len == 0 {
		r.memory += chunkBytes
		return make([]byte, 0, chunkBytes)
	}
	return r.freeChunks.pop()
}

func (r *run) freeChunk(chunk []byte) {
	if cap(chunk) == chunkBytes {
		r.freeChunks.push(chunk[:0])
	}
}

// packWaiting packs a copy that has just joined the end of a long line.
func (s *subscription) packWaiting(c *msgCopy) {
	l, carrier := c.list, c.prev
	if l != nil && l.len > s.group.run.packing.length && l.tail == c && c.isPackable() && carrier.canCarry(carrier.followers, c) {
		l.remove(c)
		l.len++
		carrier.followers = carrier.followers.add(c, 0, 0)
	}
}

// unpackFollower puts the first copy that c carries in line behind it.
func (c *msgCopy) unpackFollower() *msgCopy {
	p := c.followers
	next, _, rest := p.take()
	c.followers, next.followers, next.state = nil, rest, waiting
	c.list.insertAfter(c, next)
	c.list.len--
	p.feed.chainUnpacked(&p.unpacked, next)
	return next
}

// packBuffered packs the first delivery of a copy, which has just joined the end of a long buffer.
func (t *leaseTable) packBuffered(d *delivery) {
	c, carrier, r := d.copy, d.prev, t.group.run
	isFresh := func(d *delivery) bool { return d.isLease() && d.attempt == 1 && !d.renewing && d.copy.gone == NoCause }
	if t.group.sub.inState[inFlight] <= r.packing.backlog || d.stage != buffered || c.locks || c.deliveries > 1 || c.returned != NoCause || !c.isPackable() ||
		!isFresh(d) || !isFresh(carrier) || !carrier.copy.canCarry(carrier.followers, c) {
		return
	}
	order := uint64(0)
	if d.leaseTimer.isSet() {
		order = d.leaseTimer.order
		r.cancel(&d.leaseTimer)
	}
	buffer := &d.worker.at[buffered]
	buffer.remove(d)
	buffer.len++
	d.next, r.freeDeliveries = r.freeDeliveries, d
	carrier.followers = carrier.followers.add(c, d.deliveredAt, order)
}

// unpackFollower puts the first delivery that d carries in the buffer behind it. That one's
// lease runs out no sooner than d's, which is why it could do without a timer until now.
func (d *delivery) unpackFollower() {
	p, w := d.followers, d.worker
	g := w.group
	c, f, rest := p.take()
	next := g.run.newDelivery(c, w)
	c.state, c.pending = inFlight, next.counted
	d.followers, next.followers = nil, rest
	next.deliveredAt, next.leasedAt = Time(f[fieldDeliveredAt]), Time(f[fieldDeliveredAt])
	w.at[buffered].insertAfter(d, next)
	w.at[buffered].len--
	if order := uint64(f[fieldLeaseOrder]); order != 0 {
		g.run.setInOrder(&next.leaseTimer, add(next.leasedAt, next.timeout()), order)
	}
	if !g.Lease.AutoAck {
		p.feed.chainUnpacked(&p.unpacked, c)
	}
}

// handOn has the next delivery carry d's pack, if it has one.
func (d *delivery) handOn() {
	if d.followers != nil {
		d.unpackFollower()
	}
}
