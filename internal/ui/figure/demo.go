// Package figure draws scenarios: the live demos and the static topology diagrams.
//
// The generator calls Demo.HTML with a native run, and the page calls Demo.Draw
// through WebAssembly whenever a control moves, so the picture as built and the
// live one come from the same code. The page's script only swaps the markup and
// plays the Film.
package figure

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
	Set      []string  `json:"set,omitempty"`
	Controls []Control `json:"controls,omitempty"`
	Links    Links     `json:"links"`
}

// Links says where the rest of the site is, and how much of it there is.
type Links struct {
	// Root leads from the page to the site's root: "" or "../".
	Root string `json:"root,omitempty"`
	// Guides says that the built-in guides, to which findings link, are in the site.
	Guides bool `json:"guides,omitempty"`
	// Evidence says, by broker id, how far its model has been checked.
	Evidence map[string]Label `json:"evidence,omitempty"`
}

// Label is a text and, unless empty, a URL from the site's root.
type Label struct {
	Text string `json:"text"`
	URL  string `json:"url,omitempty"`
}

// Drawing is the part of a demo that changes with its controls.
type Drawing struct {
	Broker string `json:"broker"`
	// Parts maps the data-part name of an element to its content.
	Parts    map[string]markup.HTML `json:"parts"`
	Controls []ControlState         `json:"controls"`
	Film     Film                   `json:"film"`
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
	r, err := record(brokers, s)
	if err != nil {
		return nil, err
	}

	drawing := &Drawing{Broker: s.Broker, Parts: map[string]markup.HTML{
		"sentence": sentence(r),
		"findings": d.Links.findings(r),
		"evidence": d.Links.evidence(r),
	}}
	if d.View == "timeline" {
		drawing.Parts["picture"] = timeline(r) + fates(r, d.comparedBrokers(brokers))
	} else {
		drawing.Parts["picture"] = flow(r)
		drawing.Film = film(r)
	}
	for i, c := range d.Controls {
		drawing.Controls = append(drawing.Controls, ControlState{Hidden: hidden[i], Hint: c.ownName(r)})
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

	var b markup.Builder
	b.F(`<broker-sim%s data-state="static" data-broker="%s">`, markup.If(d.ID != "", markup.F(` id="%s"`, d.ID)), drawing.Broker)
	// json.Marshal writes <, > and & as escapes, so the text cannot close the element.
	b.F(`<script type="application/json">%s</script><figure>`, markup.HTML(config))
	if d.Caption != "" {
		b.F(`<figcaption>%s</figcaption>`, markup.Inline(strings.TrimSpace(d.Caption)))
	}
	b.Add(controls)
	b.Add(`<p class="sim-error" role="alert" hidden></p>`)
	b.F(`<div data-part="picture">%s</div>`, drawing.Parts["picture"])
	b.F(`<p data-part="sentence" aria-live="polite">%s</p>`, drawing.Parts["sentence"])
	b.F(`<div data-part="findings">%s</div>`, drawing.Parts["findings"])
	b.F(`<div class="sim-foot"><span data-part="evidence">%s</span>`, drawing.Parts["evidence"])
	b.Add(markup.If(d.View != "timeline", `<button type="button" class="quiet sim-pause">Pause</button>`))
	b.F(`<a class="sim-open" href="%s%s">Open in the playground</a></div></figure></broker-sim>`, playground, drawing.Changes)
	return string(b.HTML()), nil
}
