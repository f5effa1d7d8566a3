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

func nearestRank(count, percentile uint64) uint64 { return (count*percentile + 99) / 100 }

// finish readies the samples for at. None may be added afterwards.
func (l *latencies) finish() {
	if l.buckets != nil {
		l.file()
	}
	l.sum()
	slices.Sort(l.samples)
}

// at returns the sample of a rank, from 1.
func (l *latencies) at(rank uint64) Time {
	if l.buckets == nil {
		return l.samples[rank-1]
	}
	i := 0
	for ; rank > l.buckets[i].count; i++ {
		rank -= l.buckets[i].count
	}
	return l.buckets[i].most
}

func (l *latencies) summary() result.Latency {
	if l.finish(); l.count == 0 {
		return result.Latency{}
	}
	mean, _ := bits.Div64(l.sumHigh, l.sumLow, l.count)
	percentile := func(p uint64) float64 { return milliseconds(l.at(nearestRank(l.count, p))) }
	return result.Latency{Mean: milliseconds(Time(mean)), P50: percentile(50), P95: percentile(95), P99: percentile(99), Max: percentile(100)}
}
