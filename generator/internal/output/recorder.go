package output

import (
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"sync"
)

// Recorder is a Sink that records the digest of each file and passes the file to another Sink.
type Recorder struct {
	next    Sink
	mu      sync.Mutex
	digests map[string]string
}

// NewRecorder returns an empty Recorder in front of next.
func NewRecorder(next Sink) *Recorder { return &Recorder{next: next, digests: map[string]string{}} }

// Put passes the file on.
func (r *Recorder) Put(name string, data []byte) error {
	sum := sha256.Sum256(data)
	r.mu.Lock()
	r.digests[name] = base64.StdEncoding.EncodeToString(sum[:])
	r.mu.Unlock()
	return r.next.Put(name, data)
}

// Digests maps each file so far to its SHA-256, in base64.
func (r *Recorder) Digests() map[string]string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.digests)
}
