// Package demo builds the live demos of the guides: a scenario, its controls and its picture.
//
// The generator calls Demo.HTML at build time, and the page calls Demo.Draw
// through WebAssembly whenever a control moves, so both pictures come from the
// same code. The page's script only swaps the markup and plays the Animation.
package demo

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/sharelink"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

// Demo is a scenario as a guide shows it.
type Demo struct {
	// ID is unique in the page. Name is the scenario's file, for errors.
	ID      string `json:"-"`
	Name    string `json:"name"`
	Source  string `json:"source"`
	Caption string `json:"-"`
	// View is flow (the default), timeline, chart, cluster or side-by-side.
	View string `json:"view,omitempty"`
	// Sides are the columns of the side-by-side view.
	Sides []Side `json:"sides,omitempty"`
	// Set holds PATH=VALUE changes that come before any control's.
	Set      []string      `json:"set,omitempty"`
	Controls []Control     `json:"controls,omitempty"`
	Links    picture.Links `json:"links"`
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
	drawing, err := d.Draw(brokers, Reader{})
	if err != nil {
		return "", err
	}
	if _, err := drawing.Verify(); err != nil {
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
	return string(markup.E("broker-sim", markup.A("id", d.ID).If(d.ID != ""), markup.A("data-state", "static"), markup.A("data-broker", drawing.Broker).If(drawing.Broker != ""),
		markup.Class("sim-sides", d.View == sideBySide),
		// json.Marshal writes <, > and & as escapes, so the text cannot close the element.
		markup.E("script", markup.A("type", "application/json"), markup.HTML(config)),
		markup.E("figure",
			markup.If(d.Caption != "", markup.E("figcaption", markup.Inline(strings.TrimSpace(d.Caption)))),
			controls,
			markup.HTML(`<p class="sim-error" role="alert" hidden></p>`),
			part("div", "picture"), markup.If(d.View == "timeline", part("div", "outcomes")), part("p", "sentence", markup.A("aria-live", "polite")), part("div", "findings"),
			markup.E("div.sim-foot", part("span", "evidence"),
				markup.If(d.View != "timeline" && d.View != "chart", `<button type="button" class="quiet sim-pause">Pause</button>`),
				markup.E("span.sim-playhead", markup.Flag("hidden", drawing.Animation.TimesMS == nil),
					markup.HTML(`<input type="range" aria-label="Time in the run" min="0" max="1" value="1">`), part("span", "clock")),
				markup.E("a.sim-open", markup.A("href", playground+drawing.Changes), "Open in the playground"))))), nil
}
