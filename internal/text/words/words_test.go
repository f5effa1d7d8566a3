package words

import "testing"

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{Fixed(1234567.891, 2), "1,234,567.89"},
		{Fixed(-123, 0), "-123"},
		{Round(9.0000001), "9"},
		{Round(99.99), "100"},
		{Round(0.012345), "0.0123"},
		{Round(10), "10"},
		{Plural(1, "copy"), "1 copy"},
		{Plural(2000, "copy"), "2,000 copies"},
		{Plural(2, "key"), "2 keys"},
		{Milliseconds(0.5), "0.5\u00a0ms"},
		{Milliseconds(90e3), "90\u00a0s"},
		{Milliseconds(900e3), "15\u00a0min"},
		{Milliseconds(219e3), "3\u00a0min\u00a039\u00a0s"},
		{Milliseconds(179.9e3), "3\u00a0min"},
		{List([]string{"a", "b", "c"}), "a, b and c"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
