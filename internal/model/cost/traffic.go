package cost

import "math"

// Traffic is the messages of one billing period.
type Traffic struct {
	Messages, Size float64
	// Batch is how many messages go in one call.
	Batch float64
}

// Within lowers the batch to what one call may hold, in messages and in bytes.
func (t Traffic) Within(messages, bytes float64) Traffic {
	t.Batch = max(min(t.Batch, messages, math.Floor(bytes/t.Size)), 1)
	return t
}

// Singly is the same traffic with a call for each message.
func (t Traffic) Singly() Traffic {
	t.Batch = 1
	return t
}

// Calls is how many calls move every message once.
func (t Traffic) Calls() float64 { return math.Ceil(t.Messages / t.Batch) }

// Requests is what those calls are billed as, if each step of payload counts as one.
func (t Traffic) Requests(step float64) float64 {
	return t.sum(func(bytes float64) float64 { return math.Ceil(bytes / step) })
}

// Bytes is the volume that those calls are billed for, if each counts as some least size.
func (t Traffic) Bytes(least float64) float64 {
	return t.sum(func(bytes float64) float64 { return max(bytes, least) })
}

// sum adds up what is billed for each call, the last of which may be short.
func (t Traffic) sum(billed func(bytes float64) float64) float64 {
	total := float64(math.Floor(t.Messages/t.Batch) * billed(t.Batch*t.Size))
	if rest := math.Mod(t.Messages, t.Batch); rest > 0 {
		total += billed(rest * t.Size)
	}
	return total
}

// Tariff is a price for every Per units, after the Free ones.
type Tariff struct{ Price, Per, Free float64 }

// Charge is the price of some units.
func (t Tariff) Charge(units float64) float64 { return float64(max(units-t.Free, 0) / t.Per * t.Price) }
