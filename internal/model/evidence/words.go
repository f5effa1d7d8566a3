package evidence

import "strings"

// figureNames has the words for each compared figure, by its key.
var figureNames = map[string]string{
	"published":             "Messages sent",
	"refused":               "Messages that the broker refused",
	"deduplicated":          "Messages dropped as repeats",
	"unrouted":              "Messages that no group got",
	"groups":                "Groups",
	"drained":               "Nothing was left at the end (1 is yes)",
	"confirmed":             "Messages confirmed to the producer",
	"failed":                "Sends that failed",
	"unanswered":            "Sends that got no answer",
	"resent":                "Sends that were repeats",
	"stored_twice":          "Messages stored twice",
	"confirmed_lost":        "Confirmed messages that were lost",
	"unavailable_ms":        "Longest time without writes, in ms",
	"copies":                "Messages routed to the group",
	"acked":                 "Messages acknowledged",
	"dead_lettered":         "Messages dead-lettered",
	"lost":                  "Messages lost",
	"held":                  "Messages still in the broker",
	"deliveries":            "Deliveries",
	"runs":                  "Handler runs",
	"failures":              "Handler runs that failed",
	"duplicates":            "Runs that repeated a success",
	"repeated_effects":      "Work that was done again",
	"out_of_order":          "Messages finished out of order",
	"idle_workers":          "Workers that got nothing",
	"deliveries_by_message": "Deliveries of each message (3 ×2 means that message 3 came twice)",
	"dead_letters":          "The dead-lettered messages, by number",
	"order":                 "Message numbers in the order of handling",
	"order_by_key":          "Message numbers in the order of handling, for each key",
	"last_run_ms":           "When the last handler finished, in ms",
	"split":                 "Deliveries to each worker, fewest first",
}

// Group returns the name of the group that a figure is about. It is empty for a figure of the whole run.
func (f Figure) Group() string {
	group, _ := f.split()
	return group
}

// Label says what a figure is, without its group.
func (f Figure) Label() string {
	_, key := f.split()
	if name, ok := figureNames[key]; ok {
		return name
	}
	return strings.NewReplacer("_", " ", ".", ", ").Replace(key)
}

func (f Figure) split() (group, key string) {
	if group, key, ok := strings.Cut(f.Name, "."); ok {
		return group, key
	}
	return "", f.Name
}
