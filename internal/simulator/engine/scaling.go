package engine

import "time"

// Scaling is the part of a Tally that concerns the coming and going of workers and partitions.
type Scaling struct {
	// Killed counts the workers whose grace period ran out, and CutShort the handlers that they were running.
	Killed, CutShort [stoppers]int
	LongestCutShort  Time

	// DeployPaused is how long rebalances stopped the whole group during deploys,
	// and DeployDowntime how long the deploys left it with no worker.
	DeployPaused, DeployDowntime Time

	// SlowestClimb is the longest time for which the group had fewer workers than its autoscaler was heading for.
	SlowestClimb Climb
	// PeakRate is the most copies that arrived in a second, averaged over at least rateWindow.
	PeakRate float64
	// Flaps counts the scale-downs that a scale-up followed within FlapWindow.
	Flaps int
	// Fewest and Most are the sizes between which the group flapped.
	Fewest, Most int
	// PastMax and PastPartitions are the most workers that the backlog asked for while that bound held the group back.
	PastMax, PastPartitions int

	// SkippedOnNew counts the copies that landed on new partitions before the group knew of them.
	SkippedOnNew int
}

// Climb is one spell of scaling up.
type Climb struct {
	From, To int
	At, Took Time
}

// FlapWindow is how soon a scale-up must follow a scale-down to count as flapping.
const FlapWindow = 5 * time.Minute

const rateWindow = 30 * time.Second

// scalingWatch fills in an autoscaler's part of the tally.
type scalingWatch struct {
	*Scaling
	climbing bool
	climb    Climb
	// shrunk says that the latest change was a scale-down, at shrunkAt.
	shrunk   bool
	shrunkAt Time
	// copies had arrived by windowAt.
	copies   int
	windowAt Time
}

func (w *scalingWatch) sawArrivals(now Time, copies int) {
	if window := now - w.windowAt; window >= rateWindow {
		w.PeakRate = max(w.PeakRate, float64(copies-w.copies)/window.Seconds())
		w.copies, w.windowAt = copies, now
	}
}

func (w *scalingWatch) saw(now Time, online int, short bool) {
	if !w.climbing {
		w.climb = Climb{From: online, At: now}
	}
	w.climbing = short
	if w.climb.To, w.climb.Took = online, now-w.climb.At; w.climb.To > w.climb.From && w.climb.Took > w.SlowestClimb.Took {
		w.SlowestClimb = w.climb
	}
}

func (w *scalingWatch) sawChange(now Time, from, to int) {
	if to > from && w.shrunk && now-w.shrunkAt <= FlapWindow {
		if w.Flaps++; w.Flaps == 1 {
			w.Fewest = from
		}
		w.Fewest = min(w.Fewest, from)
	}
	w.Most = max(w.Most, from, to)
	w.shrunk, w.shrunkAt = to < from, now
}

func (w *scalingWatch) sawBound(a *autoscaler, needed int) {
	switch wanted := a.group.pool.wanted; {
	case needed <= wanted:
	case a.CapAtPartitions && wanted >= a.group.sub.knownPartitions():
		w.PastPartitions = max(w.PastPartitions, needed)
	case wanted >= a.Max:
		w.PastMax = max(w.PastMax, needed)
	}
}
