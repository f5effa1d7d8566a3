// Package demo builds the live demos of the guides: a scenario, its controls and its picture.
//
// The generator calls Demo.HTML at build time, and the page calls Demo.Draw
// through WebAssembly whenever a control moves, so both pictures come from the
// same code. The page's script only swaps the markup and plays the Animation.
package demo

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/model/sharelink"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// Demo is a scenario as a guide shows it.
type Demo struct {
	// ID is unique in the page. Name is the scenario's file, for errors.
	ID      string `json:"-"`
	Name    string `json:"name"`
	Source  string `json:"source"`
	Caption string `json:"-"`
	// View is flow (the default) or timeline.
	View string `json:"view,omitempty"`
	// Set holds PATH=VALUE changes that come before any control's.
	Set      []string      `json:"set,omitempty"`
	Controls []Control     `json:"controls,omitempty"`
	Links    picture.Links `json:"links"`
}

// Drawing is the part of a demo that changes with its controls.
type Drawing struct {
	Broker string `json:"broker"`
	// Parts maps the data-part name of an element to its content.
	Parts     map[string]markup.HTML `json:"parts"`
	Controls  []ControlState         `json:"controls"`
	Animation Animation              `json:"animation"`
	// Changes is the end of the playground link: the changes that made this run.
	Changes string `json:"changes"`
}

// Draw runs the demo. Moved holds, by path, the value of each control that the reader has moved.
func (d Demo) Draw(brokers *catalog.Catalog, moved map[string]string) (*Drawing, error) {
	if d.View != "" && d.View != "flow" && d.View != "timeline" {
		return nil, diag.Problem{What: fmt.Sprintf("there is no view %q", d.View), Remedy: "use flow or timeline"}
	}
	changes, hidden, err := d.changes(moved)
	if err != nil {
		return nil, err
	}
	s, err := scenario.Parse(d.Name, []byte(d.Source), changes...)
	if err != nil {
		return nil, err
	}
	var histories replay.Histories
	var options replay.Options
	if d.View == "timeline" {
		options.Observe = histories.Observe
	}
	r, err := replay.Record(brokers, s, options)
	if err != nil {
		return nil, err
	}

	drawing := &Drawing{Broker: s.Broker, Parts: map[string]markup.HTML{
		"sentence": picture.Sentence(r),
		"findings": d.Links.Findings(r.Result, nil),
		"evidence": d.Links.EvidenceLabels(r),
	}}
	if d.View == "timeline" {
		drawing.Parts["picture"] = picture.Timeline(r, histories.All) + outcomesByBroker(r, histories.All, d.comparedBrokers(brokers))
	} else {
		drawing.Parts["picture"], drawing.Animation = picture.Summary(r), animate(r)
	}
	for i, c := range d.Controls {
		drawing.Controls = append(drawing.Controls, ControlState{Hidden: hidden[i], Hint: c.ownName(r.System)})
	}
	for _, change := range changes {
		drawing.Changes += "&set=" + url.QueryEscape(change)
	}
	return drawing, nil
}

// comparedBrokers are those that the reader can pick.
func (d Demo) comparedBrokers(brokers *catalog.Catalog) []string {
	i := slices.IndexFunc(d.Controls, func(c Control) bool { return c.Path == "broker" })
	if i < 0 {
		return nil
	}
	return d.Controls[i].brokerIDs(brokers)
}

// HTML returns the whole <broker-sim> element, drawn from a run.
func (d Demo) HTML(brokers *catalog.Catalog) (string, error) {
	drawing, err := d.Draw(brokers, nil)
	if err != nil {
		return "", err
	}
	controls, err := d.controls(brokers, drawing.Controls)
	if err != nil {
		return "", err
	}
	config, err := json.Marshal(d)
	if err != nil {
		return "", err
	}
	playground := d.Links.Root + "playground.html#" + sharelink.Fragment([]byte(d.Source))

	part := func(tag, name string, more ...any) markup.HTML {
		return markup.E(tag, append(more, markup.A("data-part", name), drawing.Parts[name])...)
	}
	return string(markup.E("broker-sim", markup.A("id", d.ID).If(d.ID != ""), markup.A("data-state", "static"), markup.A("data-broker", drawing.Broker),
		// json.Marshal writes <, > and & as escapes, so the text cannot close the element.
		markup.E("script", markup.A("type", "application/json"), markup.HTML(config)),
		markup.E("figure",
			markup.If(d.Caption != "", markup.E("figcaption", markup.Inline(strings.TrimSpace(d.Caption)))),
			controls,
			markup.HTML(`<p class="sim-error" role="alert" hidden></p>`),
			part("div", "picture"), part("p", "sentence", markup.A("aria-live", "polite")), part("div", "findings"),
			markup.E("div.sim-foot", part("span", "evidence"),
				markup.If(d.View != "timeline", `<button type="button" class="quiet sim-pause">Pause</button>`),
				markup.E("a.sim-open", markup.A("href", playground+drawing.Changes), "Open in the playground"))))), nil
}
