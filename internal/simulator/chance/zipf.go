package chance

import "slices"

// Zipf picks among ranks, the k-th with a weight of 1/k^skew.
type Zipf []float64

// NewZipf adds up the weights of n ranks.
func NewZipf(n int, skew float64) Zipf {
	sums, total := make(Zipf, n), 0.0
	for k := range sums {
		total += Exp(float64(-skew * Log(float64(k+1))))
		sums[k] = total
	}
	return sums
}

// Draw returns a rank, counting from 0.
func (z Zipf) Draw(s *Stream) int {
	rank, _ := slices.BinarySearch(z, float64(s.Float()*z[len(z)-1]))
	return min(rank, len(z)-1)
}
