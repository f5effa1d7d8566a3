package broker

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/keyhash"
)

// byRange gives each member a block of each topic's partitions; the first get one more.
func byRange(owners, partitionsByTopic, members []int) {
	members = slices.Sorted(slices.Values(members))
	next := 0
	for _, partitions := range partitionsByTopic {
		for i, member := range members[:min(len(members), partitions)] {
			for range (partitions + len(members) - 1 - i) / len(members) {
				owners[next] = member
				next++
			}
		}
	}
}

// roundRobin deals out the partitions of all topics in turn.
func roundRobin(owners, _, members []int) {
	members = slices.Sorted(slices.Values(members))
	for i := range owners {
		owners[i] = members[i%len(members)]
	}
}

// byArrival gives partition p of each topic to the p-th member to have joined, in turn.
func byArrival(owners, partitionsByTopic, members []int) {
	next := 0
	for _, partitions := range partitionsByTopic {
		for p := range partitions {
			owners[next] = members[p%len(members)]
			next++
		}
	}
}

// sticky evens out the partitions with the fewest moves.
func sticky(owners, _, members []int) {
	share, spare := len(owners)/len(members), len(owners)%len(members)
	holds := make(map[int]int, len(members))
	for _, member := range members {
		holds[member] = 0
	}
	claim := func(member int) bool {
		n, present := holds[member]
		if !present || n > share || n == share && spare == 0 {
			return false
		}
		if holds[member]++; n == share {
			spare--
		}
		return true
	}
	var free []int
	for p, owner := range owners {
		if !claim(owner) {
			free = append(free, p)
		}
	}
	for level := 0; len(free) > 0; level++ {
		for _, member := range members {
			if len(free) > 0 && holds[member] == level && claim(member) {
				owners[free[0]], free = member, free[1:]
			}
		}
	}
}

// hashRing gives each member points on a ring, and a key to the owner of the next point.
func hashRing(pointsEach int) func(members []int) func(key string) int {
	// Very large groups get fewer points each, so that a change of members stays cheap.
	const mostPoints = 20_000
	type point struct {
		hash   uint32
		member int
	}
	return func(members []int) func(string) int {
		var ring []point
		for _, member := range members {
			for i := range max(1, min(pointsEach, mostPoints/len(members))) {
				ring = append(ring, point{keyhash.Murmur3(strconv.Itoa(member)+"\x00"+strconv.Itoa(i), 0), member})
			}
		}
		slices.SortFunc(ring, func(a, b point) int { return cmp.Or(cmp.Compare(a.hash, b.hash), a.member-b.member) })
		return func(key string) int {
			i, _ := slices.BinarySearchFunc(ring, keyhash.Murmur3(key, 0), func(p point, hash uint32) int { return cmp.Compare(p.hash, hash) })
			return ring[i%len(ring)].member
		}
	}
}
