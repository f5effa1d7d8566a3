// Package chance draws random numbers that are the same on every platform.
//
// Package math is avoided: its logarithm has per-processor assembly, and Go
// may fuse a multiply and an add. Each product here is rounded by a conversion.
package chance

import (
	"math"
	"math/bits"
)

// Stream is a SplitMix64 generator. Its zero value is usable.
type Stream uint64

// New returns the stream that a seed gives to a name.
func New(seed uint64, name string) Stream {
	s := Stream(seed).At(0)
	for i := range len(name) {
		s = s.At(uint64(name[i]))
	}
	return s
}

// At returns the n-th stream derived from s, so that a draw can depend on
// which message it is for and not on the order in which messages come up.
func (s Stream) At(n uint64) Stream {
	s += Stream(n * 0xd1342543de82ef95)
	return Stream(s.Uint64())
}

// Uint64 draws 64 bits.
func (s *Stream) Uint64() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below draws from 0 to n-1.
func (s *Stream) Below(n int64) int64 {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int64(high)
}

// Float draws from the open interval (0, 1).
func (s *Stream) Float() float64 {
	return float64((float64(int64(s.Uint64()>>12)) + 0.5) / (1 << 52))
}

// Exponential draws with mean 1.
func (s *Stream) Exponential() float64 { return -Log(s.Float()) }

// Exponentials fills draws as that many calls of Exponential would.
func (s *Stream) Exponentials(draws []float64) {
	for i := range draws {
		draws[i] = s.Float()
	}
	for i, x := range draws {
		draws[i] = -Log(x)
	}
}

// Normal draws with mean 0 and deviation 1, by Marsaglia's polar method.
func (s *Stream) Normal() float64 {
	for {
		x, y := float64(2*s.Float())-1, float64(2*s.Float())-1
		if r := float64(x*x) + float64(y*y); r < 1 && r > 0 {
			return float64(x * math.Sqrt(float64(-2*Log(r))/r)) // IEEE 754 makes Sqrt exact
		}
	}
}
