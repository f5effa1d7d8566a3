package sizing

import "math"

// Partitions is how many partitions carry a throughput, if one carries each.
func Partitions(throughput, each float64) int {
	return max(int(math.Ceil(throughput/each-slack)), 1)
}

// WithHeadroom adds a percentage to a count, rounding up.
func WithHeadroom(count, percent int) int { return (count*(100+percent) + 99) / 100 }

// EvenShares lists the numbers of workers among which partitions divide evenly.
func EvenShares(partitions int) []int {
	var low, high []int
	for n := 1; n*n <= partitions; n++ {
		if partitions%n == 0 {
			if low = append(low, n); n*n < partitions {
				high = append([]int{partitions / n}, high...)
			}
		}
	}
	return append(low, high...)
}

// MostEven picks the least count in a range that divides evenly in the most ways.
func MostEven(from, to int) int {
	best, ways := from, 0
	// Past a few hundred candidates a better one is no longer worth the search.
	for count := from; count <= min(to, from+500); count++ {
		if n := len(EvenShares(count)); n > ways {
			best, ways = count, n
		}
	}
	return best
}
