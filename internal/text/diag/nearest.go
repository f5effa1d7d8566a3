package diag

import "strings"

// Nearest returns the known word that is a plausible correction of word, or "".
func Nearest(word string, known []string) string {
	const longest = 100 // no key or id comes near; keeps the comparison cheap
	if len(word) > longest {
		return ""
	}
	word = strings.ToLower(word)
	best, bestCost := "", max(2, len(word)/3)+1
	for _, k := range known {
		lower := strings.ToLower(k)
		cost := distance(word, lower)
		if len(word) >= 4 && strings.Contains(lower, word) {
			cost = min(cost, 2)
		}
		if cost < bestCost {
			best, bestCost = k, cost
		}
	}
	return best
}

// Suggest words a remedy for an unknown word: the nearest one, or else the choices.
func Suggest(word string, known []string) string {
	if near := Nearest(word, known); near != "" {
		return `did you mean "` + near + `"?`
	}
	if len(known) == 0 {
		return "remove it"
	}
	const most = 30
	if len(known) > most {
		return "use one of " + strings.Join(known[:most], ", ") + ", …"
	}
	return "use one of " + strings.Join(known, ", ")
}

// distance counts the bytes to add, drop or change, and a swap of two neighbours as one.
func distance(a, b string) int {
	before, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		before, last, row = last, row, before
		row[0] = i + 1
		for j := range len(b) {
			change := last[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, row[j]+1, last[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
