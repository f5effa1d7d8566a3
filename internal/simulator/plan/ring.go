package plan

import (
	"fmt"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/keyhash"
)

// ring shares the subjects of a consistent-hash exchange among its bindings.
type ring struct{ weight uint64 }

func (p *Plan) ringOf(t *broker.Topic) *ring {
	if p.rings == nil {
		p.rings = map[*broker.Topic]*ring{}
	}
	if p.rings[t] == nil {
		p.rings[t] = &ring{}
	}
	return p.rings[t]
}

// join adds a binding, whose key is its weight, and returns the filter for its share.
func (r *ring) join(native any, shared *string) filter.Filter {
	if native == nil && shared != nil {
		native = *shared
	}
	weight, _ := strconv.ParseUint(fmt.Sprint(native), 10, 32)
	from := r.weight
	r.weight += max(weight, 1)
	to := r.weight
	return func(m filter.Message) bool {
		point := uint64(keyhash.Murmur3(m.Subject, 0)) % r.weight
		return from <= point && point < to
	}
}
