package engine

import (
	"math/bits"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

const (
	// exactSamples are kept one by one. Beyond them, memory stays flat and a
	// percentile is within 0.1%.
	exactSamples = 1 << 16
	bucketBits   = 10
	fileEvery    = 512
)

type latencies struct {
	samples []Time
	buckets []bucket
	count   uint64
	// The sum has 128 bits, so that the mean is exact.
	sumHigh, sumLow uint64
}

type bucket struct {
	count uint64
	most  Time
}

func (l *latencies) add(t Time) {
	if len(l.samples) == exactSamples || l.buckets != nil && len(l.samples) == fileEvery {
		l.file()
	}
	l.samples = append(l.samples, t)
}

// file moves the samples to their buckets. In one loop, the cache misses overlap.
func (l *latencies) file() {
	if l.buckets == nil {
		l.buckets = make([]bucket, (64-bucketBits)<<bucketBits)
	}
	l.sum()
	for _, t := range l.samples {
		shift := max(0, bits.Len64(uint64(t))-bucketBits-1)
		b := &l.buckets[shift<<bucketBits+int(t>>shift)]
		b.count++
		b.most = max(b.most, t)
	}
	l.samples = l.samples[:0]
}

func (l *latencies) sum() {
	l.count += uint64(len(l.samples))
	for _, t := range l.samples {
		if l.sumLow += uint64(t); l.sumLow < uint64(t) {
			l.sumHigh++
		}
	}
}

// percentile is by nearest rank.
func (l *latencies) percentile(p uint64) float64 {
	rank := (l.count*p + 99) / 100
	if l.buckets == nil {
		return milliseconds(l.samples[rank-1])
	}
	i := 0
	for ; rank > l.buckets[i].count; i++ {
		rank -= l.buckets[i].count
	}
	return milliseconds(l.buckets[i].most)
}

func (l *latencies) summary() result.Latency {
	if l.buckets != nil {
		l.file()
	}
	if l.sum(); l.count == 0 {
		return result.Latency{}
	}
	slices.Sort(l.samples)
	mean, _ := bits.Div64(l.sumHigh, l.sumLow, l.count)
	return result.Latency{
		Mean: milliseconds(Time(mean)),
		P50:  l.percentile(50), P95: l.percentile(95), P99: l.percentile(99), Max: l.percentile(100),
	}
}
