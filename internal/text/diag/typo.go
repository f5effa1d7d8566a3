package diag

import "strings"

// LikelyTypo returns the known word that word is one edit away from, or "". It is
// stricter than Nearest, for places where an unknown word is usually not a mistake.
func LikelyTypo(word string, known []string) string {
	word = strings.ToLower(word)
	for _, k := range known {
		allowed := 1 + len(k)/10
		if word != "" && word[0] == k[0] && len(word) <= len(k)+allowed && distance(word, k) <= allowed {
			return k
		}
	}
	return ""
}
