package engine

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// transactions puts one producer's messages into transactions.
type transactions struct {
	*scenario.Transaction
	sender *sender
	begun  int
	// open is the one that the next message joins, if it has room.
	open *transaction
}

// transaction is messages that groups which read committed records get all of, or none of.
//
// Invariant: it ends once, and commits only after every one of its sends was confirmed.
type transaction struct {
	sender                       *sender
	number, messages, unanswered int
	// due says that its producer has asked to end it, and aborts that it will not commit.
	due, aborts, ended bool
	timeout            timer
	partitions         []*partition
}

func (ts *transactions) join() *transaction {
	t, r := ts.open, ts.sender.run
	if t == nil {
		ts.begun++
		t = &transaction{sender: ts.sender, number: ts.begun, aborts: slices.Contains(ts.Abort, ts.begun)}
		t.timeout.callback = action(func() { t.end(TimedOut) })
		r.wait(&t.timeout, add(ts.sender.TransactionTimeout, 1)) // A commit at the last instant is in time.
		ts.open = t
	}
	t.messages++
	if t.unanswered++; t.ended {
		r.totals.Aborted[TimedOut]++
	}
	if t.messages == ts.Size {
		ts.close()
	}
	return t
}

// close notes that the open transaction has had its last message.
func (ts *transactions) close() {
	t, r := ts.open, ts.sender.run
	if ts.open = nil; t != nil && Time(ts.CommitAfter) != Never {
		r.later(r.after(Time(ts.CommitAfter)), func() {
			t.due = true
			t.endIfReady()
		})
	}
}

func (t *transaction) answered(confirmed bool) {
	t.unanswered--
	t.aborts = t.aborts || !confirmed
	t.endIfReady()
}

func (t *transaction) endIfReady() {
	switch {
	case t.ended || !t.due || t.unanswered > 0:
	case t.aborts:
		t.end(Rejected)
	default:
		t.end(NoCause)
	}
}

// end commits the transaction, or aborts it if there is a cause.
func (t *transaction) end(cause Cause) {
	r, kind := t.sender.run, result.CommitTransaction
	r.cancel(&t.timeout)
	if t.ended, t.aborts = true, cause != NoCause; t.aborts {
		kind = result.AbortTransaction
		r.totals.Aborted[cause] += t.messages
	}
	if cause == TimedOut {
		r.totals.TimedOutProducer = t.sender.producer
	}
	r.emit(kind, cause, result.Event{Topic: t.sender.topic.Name, Producer: t.sender.producer, Attempt: t.number})
	for _, p := range t.partitions {
		p.releaseStable(t)
	}
}

// withheld is a committed record at or behind an open transaction.
type withheld struct {
	message
	record
	stop        *stop
	transaction *transaction // nil for a plain message
}

// withhold keeps a record from the groups that read committed ones, until all transactions up to it have ended.
func (p *partition) withhold(w *write, rec record) {
	if t := w.transaction; t != nil && !t.ended && !slices.Contains(t.partitions, p) {
		t.partitions = append(t.partitions, p)
	}
	if rec.entry != nil {
		rec.entry.withheld = true
	}
	p.unstable.push(withheld{w.message, rec, w.stop, w.transaction})
	p.run.unstored++
	p.releaseStable(nil)
}

// releaseStable moves the last stable offset on, after a transaction has ended or a record has come.
func (p *partition) releaseStable(ended *transaction) {
	for p.unstable.len > 0 {
		if t := p.unstable.head().transaction; t != nil && !t.ended {
			return
		}
		w := p.unstable.pop()
		p.run.unstored--
		aborted := w.transaction != nil && w.transaction.aborts
		for _, f := range w.stop.feeds {
			switch g := f.group; {
			case aborted && !g.ReadCommitted && g.exists:
				g.tally.ReadAborted++
			case !aborted && g.ReadCommitted:
				f.offer(&w.message, w.record)
				if wait := p.run.now - w.stored; wait > 0 && w.transaction == ended {
					g.tally.LongestInTransaction = max(g.tally.LongestInTransaction, wait)
				} else if wait > 0 && ended != nil {
					g.tally.noteHeldBack(wait, ended)
				}
			}
		}
		if !aborted {
			if w.entry != nil {
				w.entry.withheld = false
			}
			w.stop.compact(&w.message, w.record)
		}
	}
}

// countWithheld tallies the records that a transaction still holds back when the run ends.
func (p *partition) countWithheld(end Time) {
	for i := range p.unstable.len {
		w, open := p.unstable.at(i), p.unstable.head().transaction
		for _, f := range w.stop.feeds {
			if f.group.ReadCommitted && w.transaction != open {
				f.group.tally.noteHeldBack(end-w.stored, open)
			}
		}
	}
}

func (v *Visibility) noteHeldBack(wait Time, by *transaction) {
	if v.HeldBack++; wait >= v.LongestHeldBack {
		v.LongestHeldBack, v.HeldBackBy = wait, by.sender.producer
	}
}
