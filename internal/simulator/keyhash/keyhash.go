// Package keyhash holds the hashes that brokers' clients use to place a key.
package keyhash

import "math/bits"

// Murmur2 is the hash of Kafka's Java client. The partition is the hash with
// its sign bit cleared, modulo the number of partitions.
func Murmur2(key string) int32 {
	const seed, m = 0x9747b28c, 0x5bd1e995
	h := seed ^ uint32(len(key))
	for ; len(key) >= 4; key = key[4:] {
		k := littleEndian(key[:4]) * m
		h = h*m ^ (k^k>>24)*m
	}
	if key != "" {
		h = (h ^ littleEndian(key)) * m
	}
	h = (h ^ h>>13) * m
	return int32(h ^ h>>15)
}

// Murmur3 is the 32-bit MurmurHash3, which Pulsar uses with a seed of 0.
func Murmur3(key string, seed uint32) uint32 {
	scramble := func(word string) uint32 {
		return bits.RotateLeft32(littleEndian(word)*0xcc9e2d51, 15) * 0x1b873593
	}
	h, length := seed, uint32(len(key))
	for ; len(key) >= 4; key = key[4:] {
		h = bits.RotateLeft32(h^scramble(key[:4]), 13)*5 + 0xe6546b64
	}
	h ^= scramble(key) ^ length
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return h ^ h>>16
}

// littleEndian reads up to four bytes as one word.
func littleEndian(s string) (word uint32) {
	for i := range len(s) {
		word |= uint32(s[i]) << (8 * i)
	}
	return word
}
