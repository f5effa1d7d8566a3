package catalog

import (
	"slices"
	"strconv"
	"strings"
)

// Version is a broker's major and minor release. Patch releases change no default.
type Version [2]int

// ParseVersion reads 4, 4.3, v4.3.1 or 4.3.0-rc.1.
func ParseVersion(text string) (v Version, ok bool) {
	text, _, _ = strings.Cut(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "v"), "-")
	parts := strings.Split(text, ".")
	for i, part := range parts[:min(len(parts), len(v))] {
		n, err := strconv.Atoi(part)
		if err != nil {
			return Version{}, false
		}
		v[i] = n
	}
	return v, true
}

// IsBefore says whether v is older than other.
func (v Version) IsBefore(other Version) bool { return slices.Compare(v[:], other[:]) < 0 }

func (v Version) String() string { return strconv.Itoa(v[0]) + "." + strconv.Itoa(v[1]) }

// ValueIn returns the default that a version of the broker has.
func (f *Fact) ValueIn(v Version) string {
	value, found := f.Value, Version{}
	for text, older := range f.Before {
		if until, _ := ParseVersion(text); v.IsBefore(until) && (found == Version{} || until.IsBefore(found)) {
			value, found = older, until
		}
	}
	return value
}
