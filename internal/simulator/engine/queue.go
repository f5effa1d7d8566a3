package engine

// queue is a Sharing at work: it holds a group's waiting copies and hands them
// out. The rest of the engine knows a queue only through this interface.
//
// Invariant: it holds exactly the copies whose state is waiting.
type queue interface {
	traits() traits

	// broadcast makes a copy for each worker, in a queue that has that trait.
	broadcast(m message, f *feed, rec record)
	// add takes a new copy, and again one that comes back.
	add(c *msgCopy)
	again(c *msgCopy)
	// remove takes out a waiting copy that will not be handed out.
	remove(c *msgCopy)
	// unlock frees the key or partition that a handed-out copy held.
	unlock(c *msgCopy)
	// next returns the copy that is next in line, if there is a single line.
	next() *msgCopy

	// started hears that a handler has begun on a copy.
	started(c *msgCopy)
	// pass takes a worker's word that it is done with a copy.
	pass(c *msgCopy, succeeded bool)
	// awaitsRetry hears that a copy whose handler failed on w is waiting for its next try.
	awaitsRetry(c *msgCopy, w *worker)
	// gaveUp hears that a copy is about to be dead-lettered or discarded.
	gaveUp(c *msgCopy)
	// overtaken hears that retention is about to remove a copy that was not handled.
	overtaken(c *msgCopy)

	// discovered hears of new partitions, as a range of lanes.
	discovered(first, end int)
	// rebalancing says that the workers have changed, and the queue has yet to follow.
	rebalancing() bool

	joined(w *worker)
	left(w *worker, crashed bool)
	// offer notes that a worker may have room.
	offer(w *worker)
	// resume looks again at the copies that were out of reach.
	resume()
	dispatch()
}

// traits are the facts about a queue that other parts act on. They never change.
type traits struct {
	// keyOrder has a worker run the copies of one key one after another.
	keyOrder bool
	// retryUnlocks lets later copies of a lane pass one that waits for its retry.
	retryUnlocks bool
	// offsets says that progress is a committed offset, which outlives a connection.
	offsets bool
	// unstored says that the broker keeps no copy at any time.
	unstored bool
	// broadcasts gives each worker a copy of its own.
	broadcasts bool
}

// baseQueue is the part of a queue whose workers share each copy and
// acknowledge each by itself.
type baseQueue struct{ group *group }

func (baseQueue) broadcast(message, *feed, record) {}
func (baseQueue) remove(c *msgCopy)                { c.list.remove(c) }
func (baseQueue) next() *msgCopy                   { return nil }
func (baseQueue) started(*msgCopy)                 {}
func (q baseQueue) pass(c *msgCopy, _ bool)        { q.group.sub.end(c, acked, NoCause) }
func (baseQueue) awaitsRetry(*msgCopy, *worker)    {}
func (baseQueue) discovered(_, _ int)              {}
func (baseQueue) rebalancing() bool                { return false }
func (baseQueue) resume()                          {}
func (baseQueue) gaveUp(*msgCopy)                  {}
func (baseQueue) overtaken(*msgCopy)               {}
