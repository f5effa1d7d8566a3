package engine

import "container/heap"

// keyLine keeps a line for each key, and offers the oldest copy whose key is free.
type keyLine struct {
	group *group
	lock  KeyLock
	keys  []*keyQueue // by key plus 1
	free  freeKeys
	// filling is the key that the current batch is taking from.
	filling *keyQueue
}

type keyQueue struct {
	list
	out int // copies that hold the lock
	// rank orders it among the free keys, while it is listed there.
	rank   int64
	listed bool
}

func (l *keyLine) of(c *msgCopy) *keyQueue {
	for int(c.key)+1 >= len(l.keys) {
		l.keys = append(l.keys, &keyQueue{})
	}
	return l.keys[c.key+1]
}

func (l *keyLine) offer(k *keyQueue) {
	if !k.listed && k.out == 0 && k.head != nil {
		k.listed, k.rank = true, k.head.place
		heap.Push(&l.free, k)
	}
}

func (l *keyLine) add(c *msgCopy) {
	k := l.of(c)
	k.restore(c)
	l.offer(k)
}

func (l *keyLine) again(c *msgCopy) {
	if c.key != noKey || l.lock == BatchPerKey {
		l.group.tally.sawBlock(c, l.of(c).len)
	}
	l.add(c)
}

func (l *keyLine) peek() *msgCopy {
	if l.filling != nil && l.filling.head != nil {
		return l.filling.head
	}
	for len(l.free) > 0 {
		k := l.free[0]
		if k.out == 0 && k.head != nil && k.rank == k.head.place {
			return k.head
		}
		heap.Pop(&l.free)
		k.listed = false
		l.offer(k)
	}
	return nil
}

func (l *keyLine) take(c *msgCopy) {
	k := l.of(c)
	k.remove(c)
	if l.lock == BatchPerKey {
		l.filling = k
	} else if c.key == noKey {
		return
	}
	c.locks = true
	k.out++
}

func (l *keyLine) endBatch() { l.filling = nil }

func (l *keyLine) unlock(c *msgCopy) {
	k := l.of(c)
	k.out--
	l.offer(k)
}

// freeKeys is a heap by rank. An entry may be stale; peek sorts that out.
type freeKeys []*keyQueue

func (h freeKeys) Len() int           { return len(h) }
func (h freeKeys) Less(i, j int) bool { return h[i].rank < h[j].rank }
func (h freeKeys) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *freeKeys) Push(k any)        { *h = append(*h, k.(*keyQueue)) }

func (h *freeKeys) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
