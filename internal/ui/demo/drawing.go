package demo

import (
	"net/url"
	"slices"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/nodeaction"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// Parts maps the data-part name of an element to its content.
type Parts map[string]markup.HTML

// Drawing is the part of a demo that changes with its controls.
type Drawing struct {
	// Broker is empty in the side-by-side view.
	Broker    string         `json:"broker"`
	Parts     Parts          `json:"parts"`
	Controls  []ControlState `json:"controls"`
	Animation Animation      `json:"animation"`
	// Verified is false if Verify has more to say.
	Verified bool `json:"verified"`
	// Changes is the end of the playground link, with the changes that made this run.
	Changes string `json:"changes"`

	demo Demo
	runs []*replay.Run
	// histories are those of the timeline view.
	histories []*replay.History
	// followed is the message whose journey the cluster view shows.
	followed *replay.Journey
	// intervened says that the reader has done something to a node.
	intervened bool
}

// Reader is what the reader has done to a demo. Its zero value is the demo as written.
type Reader struct {
	// Moved holds, by path, the value of each control that has been moved.
	Moved   map[string]string   `json:"moved"`
	Actions []nodeaction.Action `json:"actions,omitempty"`
	// Message is the one to follow in the cluster view, or 0 for the most notable.
	Message int `json:"message,omitempty"`
}

// Draw runs the demo.
func (d Demo) Draw(brokers *catalog.Catalog, reader Reader) (*Drawing, error) {
	switch {
	case d.View == sideBySide:
		return d.drawSides(brokers, reader)
	case !slices.Contains([]string{"", "flow", "timeline", "chart", clusterView}, d.View):
		return nil, diag.Problem{What: "there is no view " + yamlfile.Quote(d.View), Remedy: "use chart, cluster, side-by-side, flow or timeline"}
	case len(d.Sides) > 0:
		return nil, diag.Problem{What: "only the side-by-side view takes brokers", Remedy: "add view: side-by-side"}
	}
	var histories replay.Histories
	var options replay.Options
	if d.View == "timeline" {
		options.Observe = histories.Observe
	}
	drawing, err := d.run(brokers, reader, options)
	if err != nil {
		return nil, err
	}
	r := drawing.runs[0]
	drawing.Parts = Parts{"sentence": picture.Sentence(r), "findings": d.Links.Findings(r, nil), "evidence": d.Links.EvidenceLabels(r)}
	switch d.View {
	case clusterView:
		err = drawing.drawCluster(reader.Message)
	case "chart":
		drawing.Parts["picture"] = picture.OverTime(r)
	case "timeline":
		drawing.Parts["picture"] = picture.Timeline(r, histories.All)
		// Running every other broker takes ten times as long, so it is left to Verify.
		drawing.histories, drawing.Verified = histories.All, drawing.Verified && d.comparedBrokers(brokers) == nil
	default:
		drawing.Parts["picture"], drawing.Animation = picture.Summary(r), animate(r)
	}
	return drawing, err
}

// run returns a drawing of one run that has no parts yet.
func (d Demo) run(brokers *catalog.Catalog, reader Reader, options replay.Options) (*Drawing, error) {
	changes, hidden, err := d.changes(reader.Moved)
	if err != nil {
		return nil, err
	}
	s, err := scenario.Parse(d.Name, []byte(d.Source), changes...)
	if err == nil && len(reader.Actions) > 0 {
		var events []string
		if events, err = nodeaction.Changes(s, reader.Actions...); err == nil {
			changes = append(changes, events...)
			s, err = scenario.Parse(d.Name, []byte(d.Source), changes...)
		}
	}
	if err != nil {
		return nil, err
	}
	r, err := replay.Record(brokers, s, options)
	if err != nil {
		return nil, err
	}
	drawing := &Drawing{Broker: s.Broker, Verified: r.Verified, demo: d, runs: []*replay.Run{r}, intervened: len(reader.Actions) > 0}
	for i, c := range d.Controls {
		drawing.Controls = append(drawing.Controls, ControlState{Hidden: hidden[i], Hint: c.ownName(r.System)})
	}
	for _, change := range changes {
		drawing.Changes += "&set=" + url.QueryEscape(change)
	}
	return drawing, nil
}

// numbered names a part that each run of a drawing has.
func numbered(part string, run int) string { return part + "-" + strconv.Itoa(run+1) }

// Moment draws the parts that move, at one of the animation's times.
func (d *Drawing) Moment(atMS float64) Parts {
	parts := Parts{"clock": d.clock(atMS)}
	for i, r := range d.runs {
		if r.HasCluster() {
			parts[numbered("moment", i)] = picture.Cluster(r, atMS, d.followed) + markup.E("p.cluster-caption", picture.ClusterCaption(r, atMS))
		} else {
			parts[numbered("moment", i)] = picture.Compact(r, atMS, d.runs)
		}
	}
	if d.followed != nil {
		parts["journey"] = picture.SendSteps(d.runs[0], d.followed, atMS)
	}
	return parts
}

func (d *Drawing) clock(atMS float64) markup.HTML {
	endMS := 0.0
	for _, r := range d.runs {
		endMS = max(endMS, r.SpanMS)
	}
	return markup.F("%s of %s", words.Milliseconds(min(atMS, endMS)), words.Milliseconds(endMS))
}

// Verify tries the fixes that the findings propose and, under a timeline, the other brokers. It returns the parts that show them.
func (d *Drawing) Verify() (Parts, error) {
	for _, r := range d.runs {
		if err := r.Verify(nil); err != nil {
			return nil, err
		}
	}
	d.Verified = true
	if d.demo.View != sideBySide {
		d.Parts["findings"] = d.demo.Links.Findings(d.runs[0], nil)
		d.Parts["outcomes"] = outcomesByBroker(d.runs[0], d.histories, d.demo.comparedBrokers(d.runs[0].Brokers))
		return Parts{"findings": d.Parts["findings"], "outcomes": d.Parts["outcomes"]}, nil
	}
	d.Parts["picture"] = d.columns()
	parts := Parts{}
	for i, r := range d.runs {
		parts[numbered("findings", i)] = d.demo.Links.Findings(r, nil)
	}
	return parts, nil
}
