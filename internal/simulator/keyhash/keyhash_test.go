package keyhash

import "testing"

// The vectors are those of Kafka's UtilsTest.
func TestMurmur2(t *testing.T) {
	for key, want := range map[string]int32{
		"21":                         -973932308,
		"foobar":                     -790332482,
		"a-little-bit-long-string":   -985981536,
		"a-little-bit-longer-string": -1486304829,
		"lkjh234lh9fiuh90y23oiuhsafujhadof229phr9h19h89h8": -58897971,
		"abc": 479470107,
	} {
		if got := Murmur2(key); got != want {
			t.Errorf("Murmur2(%q) = %d; want %d", key, got, want)
		}
	}
}

func TestMurmur3(t *testing.T) {
	for _, c := range []struct {
		key        string
		seed, want uint32
	}{
		{"Order-3459134", 0, 3112179635}, // Pulsar's Key_Shared documentation
		{"", 0, 0},
		{"", 1, 0x514e28b7},
		{"test", 0, 0xba6bd213},
		{"Hello, world!", 0x9747b28c, 0x24884cba},
		{"The quick brown fox jumps over the lazy dog", 0, 0x2e4ff723},
	} {
		if got := Murmur3(c.key, c.seed); got != c.want {
			t.Errorf("Murmur3(%q, %#x) = %#x; want %#x", c.key, c.seed, got, c.want)
		}
	}
}
