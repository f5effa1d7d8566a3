package engine

// chain links outstanding copies of one feed in the order they were stored.
type chain struct {
	oldest, newest *msgCopy
	// slot is its index among its feed's chains. rank orders it there, and may lag behind oldest.place.
	slot int
	rank int64
}

func (ch *chain) insertAfter(older, c *msgCopy) {
	c.chain, c.older = ch, older
	if older == nil {
		c.newer, ch.oldest = ch.oldest, c
	} else {
		c.newer, older.newer = older.newer, c
	}
	if c.newer == nil {
		ch.newest = c
	} else {
		c.newer.older = c
	}
}

func (ch *chain) remove(c *msgCopy) {
	c.chain = nil
	if c.older == nil {
		ch.oldest = c.newer
	} else {
		c.older.newer = c.newer
	}
	if c.newer == nil {
		ch.newest = c.older
	} else {
		c.newer.older = c.older
	}
}

// chains is a heap by rank.
type chains []*chain

func (h chains) Len() int           { return len(h) }
func (h chains) Less(i, j int) bool { return h[i].rank < h[j].rank }

func (h chains) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].slot, h[j].slot = i, j
}

func (h *chains) Push(ch any) {
	ch.(*chain).slot = len(*h)
	*h = append(*h, ch.(*chain))
}

func (h *chains) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
