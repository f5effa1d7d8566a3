package engine

// fifo is a line of values in a ring, which reuses its memory as it moves on.
type fifo[T any] struct {
	ring       []T // its length is 0 or a power of 2
	first, len int
}

func (f *fifo[T]) at(i int) *T { return &f.ring[(f.first+i)&(len(f.ring)-1)] }
func (f *fifo[T]) head() *T    { return f.at(0) }
func (f *fifo[T]) tail() *T    { return f.at(f.len - 1) }

func (f *fifo[T]) push(v T) {
	if f.len == len(f.ring) {
		grown := make([]T, max(2*f.len, 2))
		copy(grown[copy(grown, f.ring[f.first:]):], f.ring[:f.first])
		f.ring, f.first = grown, 0
	}
	f.len++
	*f.tail() = v
}

func (f *fifo[T]) pop() (v T) {
	v, *f.head() = *f.head(), v
	f.first, f.len = (f.first+1)&(len(f.ring)-1), f.len-1
	return v
}

func (f *fifo[T]) popTail() (v T) {
	v, *f.tail() = *f.tail(), v
	f.len--
	return v
}
