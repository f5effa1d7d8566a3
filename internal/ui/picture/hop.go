package picture

import (
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// Hop is a message's journey along one wire of the flow. From and To are the data-box names of its ends.
type Hop struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Back says that the delivery failed, so the message travels from To to From.
	Back bool `json:"back,omitempty"`
}

func sourceBox(topic string) string { return "source " + topic }
func topicBox(name string) string   { return "topic " + name }
func groupBox(name string) string   { return "group " + name }

func workerBox(group string, number int) string {
	return "worker " + strconv.Itoa(min(number, replay.MaxWorkers+1)) + " " + group
}

// HopOf returns the journey that an event stands for, if there is one.
func HopOf(r *replay.Run, e *result.Event) (Hop, bool) {
	switch e.Kind {
	case result.Publish, result.Resend:
		return Hop{From: sourceBox(e.Topic), To: topicBox(e.Topic)}, true
	case result.Copy:
		return Hop{From: topicBox(r.Scenario.Groups[r.GroupIndex(e.Group)].Topic), To: groupBox(e.Group)}, true
	case result.Deliver, result.Fail, result.Timeout, result.Abort:
		return Hop{From: groupBox(e.Group), To: workerBox(e.Group, e.Worker), Back: e.Kind != result.Deliver}, true
	}
	return Hop{}, false
}
