package playground

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// notable offers the first message to meet each kind of trouble.
func notable(n replay.Notable) markup.HTML {
	var b markup.Builder
	for _, pick := range []struct {
		state   picture.State
		words   string
		message int
	}{
		{picture.Lost, "First confirmed and lost", n.ConfirmedLost}, {picture.Duplicate, "First stored twice", n.StoredTwice},
		{picture.Failed, "First failed send", n.Failed}, {picture.Failed, "First resent", n.Resent},
		{picture.Duplicate, "First duplicate", n.Repeated}, {picture.Lost, "First lost", n.Lost}, {picture.Dead, "First dead letter", n.Dead},
		{picture.Failed, "First retried", n.Retried}, {picture.Waiting, "Slowest", n.Slowest},
	} {
		if pick.message > 0 {
			b.F(`<button type="button" class="quiet" data-message="%d">%s%s</button>`, pick.message, pick.state.Icon(), pick.words)
		}
	}
	return b.HTML()
}

// LifeRequest asks for all that happened to one message.
type LifeRequest struct {
	Source  string `json:"source"`
	Message int    `json:"message"`
}

// Life draws everything that happened to a message. Later frames mark its record on the nodes.
func (s *Session) Life(request LifeRequest) (Parts, error) {
	r, err := s.recording(request.Source)
	if err != nil {
		return nil, err
	}
	if r.followed, err = r.Follow(request.Message, s.Progress); err != nil {
		return nil, err
	}
	switch j := r.followed; {
	case request.Message < 1:
		return Parts{"life": `<p class="flow-note">Pick a message by its number.</p>`}, nil
	case len(j.Steps) == 0:
		return Parts{"life": picture.NoSuchMessage(request.Message)}, nil
	default:
		mark := markup.If(len(j.Records) > 0, markup.E("p.flow-note", picture.FollowedIcon(), "marks its record on the nodes above."))
		return Parts{"life": timeline(r.Run, j) + mark + picture.Steps(r.Run, j)}, nil
	}
}

func timeline(r *replay.Run, j *replay.Journey) markup.HTML {
	copies := j.Histories.All
	if len(copies) == 0 {
		return ""
	}
	from, until := j.Steps[0].AtMS, j.Steps[len(j.Steps)-1].AtMS
	if slices.ContainsFunc(copies, func(h *replay.History) bool { return !h.Status.Settled() }) {
		until = r.SpanMS
	}
	return markup.If(from > 0, markup.E("p.flow-note", "Time runs from when it was published, at ", picture.Instant(from), ".")) +
		picture.MessageTimeline(r, copies, from, until)
}
