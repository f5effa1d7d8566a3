package settings

import "strings"

// Bounds returns the least and the most that the broker accepts for a count.
func (s *Set) Bounds(key Key) (least, most int) {
	f := s.facts[key.name]
	if f == nil {
		return 0, count("")
	}
	if f.Min != "" {
		least = count(toShared(f, f.Min))
	}
	return least, count(toShared(f, f.Max))
}

// Owner returns the id of the entry of the broker data that describes a setting, such as the runner's.
func (s *Set) Owner(key Key) string {
	if f := s.facts[key.name]; f != nil {
		return f.Owner
	}
	return ""
}

// Own returns a setting's value as the broker itself counts or spells it, or "" if that is the shared way.
func (s *Set) Own(key Key) string {
	if f, text := s.facts[key.name], s.Text(key); f != nil && text != "unlimited" && text != "" && (f.Type == "choice" || f.Offset != 0) {
		return strings.Trim(toNative(f, text), `"`)
	}
	return ""
}
