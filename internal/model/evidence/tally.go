package evidence

import "slices"

// Tally sums up the attempts behind a broker's record.
type Tally struct {
	// Failed counts the attempts that did not agree, and Stalled those of them during which the machine stalled.
	Failed, Stalled int
	// Stamps lists when the tests were recorded.
	Stamps []Stamp
}

// Dates lists the days on which the tests were recorded, earliest first.
func (t Tally) Dates() (dates []string) {
	for _, stamp := range t.Stamps {
		dates = append(dates, stamp.Date)
	}
	slices.Sort(dates)
	return slices.Compact(dates)
}

// Tally counts the failed attempts of the written and the random tests.
func (b *Broker) Tally() (t Tally) {
	count := func(stamp Stamp, attempts Attempts) {
		t.Failed, t.Stalled = t.Failed+attempts.Failed(), t.Stalled+attempts.Stalled()
		if stamp.Date != "" && !slices.Contains(t.Stamps, stamp) {
			t.Stamps = append(t.Stamps, stamp)
		}
	}
	for _, s := range b.Scenarios {
		count(s.Stamp, s.Attempts)
	}
	if d := b.Differential; d != nil {
		count(d.Stamp, nil)
		for _, seed := range slices.Concat(d.Disagreements, d.Retried) {
			count(d.Stamp, seed.Attempts)
		}
	}
	return t
}
