package engine

// link is the network between producers and nodes, and between the nodes.
//
// Invariant: every packet takes the same time, so packets arrive in the order they were sent.
type link struct {
	run     *run
	latency Time
	packets fifo[packet]
	timer   timer
	busy    bool
}

type packetKind uint8

const (
	toLeader    packetKind = iota // a request
	toProducer                    // the answer to it
	toFollowers                   // a log's records up to an offset
	fromFollowers
)

type packet struct {
	arrives   Time
	request   *request
	partition *partition
	// upTo is an offset in the log of the leader of that epoch.
	upTo, epoch int32
	kind        packetKind
}

// send never delivers at once, so that no part is entered again while it is at work.
func (l *link) send(p packet) {
	p.arrives = l.run.after(l.latency)
	l.packets.push(p)
	if !l.busy && !l.timer.isSet() {
		l.run.set(&l.timer, p.arrives, publishing)
	}
}

// fire delivers the packets that are due.
func (l *link) fire() {
	if l.busy {
		return
	}
	l.busy = true
	l.run.cancel(&l.timer)
	for l.packets.len > 0 && l.reaches(l.packets.head().arrives) {
		switch p := l.packets.pop(); {
		case p.kind == toLeader:
			p.request.arrive()
		case p.kind == toProducer:
			p.request.answered()
		case p.epoch != p.partition.epoch:
		case p.kind == toFollowers:
			p.partition.receive(p.upTo)
		default:
			p.partition.acknowledge(p.upTo)
		}
	}
	if l.busy = false; l.packets.len > 0 {
		l.run.set(&l.timer, l.packets.head().arrives, publishing)
	}
}

// reaches says whether an instant has come. If nothing else happens first, it
// moves the clock there itself, which spares most packets their turn in the heap.
func (l *link) reaches(at Time) bool {
	r := l.run
	if at <= r.now {
		return true
	}
	if len(r.dirty) > 0 || len(r.heap) > 0 && r.heap[0].at <= at || at > min(r.plan.Until, Horizon) || r.events >= r.nextCheck {
		return false
	}
	r.now, r.eventsBeforeNow = at, r.events
	r.events++
	return true
}
