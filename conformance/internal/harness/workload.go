package harness

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// Message is one message to publish.
type Message struct {
	*scenario.Producer
	// Number identifies the message on the wire. One that a handler publishes has
	// a new Number, and keeps the scenario's number for it as its origin.
	Number, origin int
	Key            string
	DedupID        string
	// At is when a producer sends it.
	At time.Duration
}

// Payload is what travels: the message's number, padded to the scenario's size.
func (m *Message) Payload() []byte {
	number := strconv.Itoa(m.Number)
	return []byte(number + strings.Repeat(" ", max(int(Or(m.Size, 0))-len(number), 0)))
}

// Number reads a payload back. It is 0 for one that no test sent.
func Number(payload []byte) int {
	if end := slices.Index(payload, ' '); end >= 0 {
		payload = payload[:end]
	}
	n, err := strconv.Atoi(string(payload))
	if err != nil {
		return 0
	}
	return n
}

// Workload lists a scenario's messages in publish order, ties in producer order.
func Workload(s *scenario.Scenario) []*Message {
	random := rand.New(rand.NewPCG(s.Seed, 0))
	var messages []*Message
	for p := range s.Producers {
		producer := &s.Producers[p]
		at := time.Duration(producer.Start)
		for i := range producer.Count {
			m := &Message{Producer: producer, Key: key(producer.Keys, i), At: at}
			if ids := producer.DedupID; len(ids) > 0 {
				m.DedupID = ids[i%len(ids)]
			}
			messages = append(messages, m)
			if rate := producer.Rate; rate != nil {
				gap := float64(rate.Per) / float64(rate.Count)
				if producer.Arrivals == "poisson" {
					gap *= random.ExpFloat64()
				}
				at += time.Duration(gap)
			}
		}
	}
	slices.SortStableFunc(messages, func(a, b *Message) int { return cmp.Compare(a.At, b.At) })
	for i, m := range messages {
		m.Number, m.origin = i+1, i+1
	}
	return messages
}

func key(keys *scenario.Keys, i int) string {
	switch {
	case keys == nil:
		return ""
	case len(keys.List) > 0:
		return keys.List[i%len(keys.List)]
	default:
		return "key-" + strconv.Itoa(i%keys.Count+1)
	}
}

// z99 is how many standard deviations the 99th percentile lies above the median.
const z99 = 2.3263

func handlerTime(t scenario.HandlerTime, message int, random *rand.Rand) time.Duration {
	if len(t.Values) == 0 {
		return 0
	}
	first, last := float64(t.Values[0]), float64(t.Values[len(t.Values)-1])
	switch t.Shape {
	case "exponential":
		return time.Duration(first * random.ExpFloat64())
	case "uniform":
		return time.Duration(first + (last-first)*random.Float64())
	case "lognormal":
		return time.Duration(first * math.Pow(last/first, random.NormFloat64()/z99))
	default:
		return t.Values[(message-1)%len(t.Values)]
	}
}
