package engine

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// route is everywhere that one source's messages go from one topic.
type route struct {
	stops []stop
	feeds int
}

// stop is a topic on a route, with the feeds that take a copy there.
type stop struct {
	topic *topic
	feeds []*feed
}

// forward feeds one topic from another.
type forward struct {
	to     *topic
	filter filter.Filter
}

func passes(f filter.Filter, s *source) bool { return f == nil || f(s.Message) }

func (f *feed) wants(s *source) bool {
	return slices.ContainsFunc(f.filters, func(each filter.Filter) bool { return passes(each, s) })
}

func (t *topic) route(s *source) *route {
	if s.routes == nil {
		s.routes = make([]*route, len(t.run.topics))
	}
	if s.routes[t.index] == nil {
		s.routes[t.index] = t.findRoute(s)
	}
	return s.routes[t.index]
}

// findRoute follows bindings outward. A topic or a group reached twice counts once.
func (t *topic) findRoute(s *source) *route {
	found := &route{stops: []stop{{topic: t}}}
	visited, served := map[*topic]bool{t: true}, map[*group]bool{}
	visit := func(next *topic) {
		if !visited[next] {
			visited[next] = true
			found.stops = append(found.stops, stop{topic: next})
		}
	}
	for i := 0; i < len(found.stops); i++ { //nolint:intrange // the list grows meanwhile
		here, matched := found.stops[i].topic, false
		for _, f := range here.feeds {
			if !f.wants(s) {
				continue
			}
			matched = true
			if !served[f.group] {
				served[f.group] = true
				found.stops[i].feeds = append(found.stops[i].feeds, f)
				found.feeds++
			}
		}
		for _, l := range here.forwards {
			if passes(l.filter, s) {
				matched = true
				visit(l.to)
			}
		}
		if !matched && here.Alternate >= 0 {
			visit(t.run.topics[here.Alternate])
		}
	}
	return found
}
