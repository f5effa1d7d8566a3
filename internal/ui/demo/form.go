package demo

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

// unset is how a setting that the scenario leaves out is shown.
const unset = "default"

// controls draws the form, and checks that each control can be used.
func (d Demo) controls(brokers *catalog.Catalog, states []ControlState) (markup.HTML, error) {
	written, err := d.written()
	if err != nil {
		return "", err
	}
	var b markup.Builder
	for i, c := range d.Controls {
		current := written(c.Path)
		input, values, err := c.input(brokers, current)
		if err == nil {
			err = d.check(brokers, c, values)
		}
		if err != nil {
			return "", err
		}
		b.E("label.sim-control", markup.Flag("hidden", states[i].Hidden),
			markup.E("span", d.label(c)), input, markup.E("code", markup.A("aria-hidden", true), states[i].Hint))
	}
	return markup.If(len(d.Controls) > 0, markup.E("form.sim-controls", markup.A("autocomplete", "off"), b.HTML())), nil
}

// check tries the ends of a control, so that a wrong path or unit fails the build before a reader meets it.
func (d Demo) check(brokers *catalog.Catalog, c Control, values []string) error {
	ids := c.Only
	if c.key() == "broker" {
		ids = append(slices.Clone(ids), values...)
	}
	for _, id := range ids {
		if id != "" && brokers.Get(id) == nil {
			return diag.Problem{What: "there is no broker " + yamlfile.Quote(id), Remedy: diag.Suggest(id, Control{}.brokerIDs(brokers))}
		}
	}
	for _, value := range []string{values[0], values[len(values)-1]} {
		changes := slices.Concat(d.Set, []string{c.change(value)}, c.With[value])
		if _, err := scenario.Parse(d.Name, []byte(d.Source), changes...); err != nil {
			problem := diag.From(err)[0]
			return diag.Problem{What: "the control " + yamlfile.Quote(c.Path) + ": " + problem.What, Remedy: problem.Remedy}
		}
	}
	return nil
}

// label names the group or topic too if another control has the same setting.
func (d Demo) label(c Control) string {
	if c.Label != "" {
		return c.Label
	}
	if c.key() == "idempotent" && strings.HasPrefix(c.Path, "producers.") {
		return "Idempotent producer"
	}
	words := strings.NewReplacer("_", " ", "native.", "", ".", " ").Replace(c.key())
	label := cmp.Or(commonControls[c.key()].label, strings.ToUpper(words[:1])+words[1:])
	twin := slices.ContainsFunc(d.Controls, func(other Control) bool { return other.Path != c.Path && other.key() == c.key() })
	if steps := strings.Split(c.Path, "."); twin && len(steps) > 2 {
		label += " of " + steps[1]
	}
	return label
}

// input returns the element that suits a control's values, and the values.
func (c Control) input(brokers *catalog.Catalog, current string) (markup.HTML, []string, error) {
	if c.isText() {
		return markup.F(`<input name="%s" value="%s" spellcheck="false" autocapitalize="off" maxlength="255"%s>`,
			c.Path, current, widthFor(len(current))), []string{"a", current}, nil
	}
	if c.key() == "broker" {
		c.Values = c.brokerIDs(brokers)
	}
	if strings.HasSuffix(c.Path, "handler.idempotent") {
		// Idempotence belongs to the handler, so no broker has a default for it.
		current = cmp.Or(current, "false")
	}
	values, err := c.choices(current)
	if err != nil {
		return "", nil, err
	}
	if len(values) > 2 && areAmounts(values) {
		return slider(c.Path, values, current), values, nil
	}
	var options markup.Builder
	longest := 0
	for _, value := range values {
		text := cmp.Or(map[string]string{"": unset, "null": "none", "true": "yes", "false": "no"}[value], picture.Unquoted(value))
		if broker := brokers.Get(value); broker != nil && c.key() == "broker" {
			text = broker.Name
		}
		if client := brokers.Client(value); client != nil && c.key() == "client" {
			text = client.Name
		}
		longest = max(longest, len(text))
		options.Add(markup.Option(value, text, value == current))
	}
	return markup.F(`<select name="%s"%s>%s</select>`, c.Path, widthFor(longest), options.HTML()), values, nil
}

// widthFor gives a control of so many letters two columns, or a whole row.
func widthFor(letters int) markup.HTML {
	if letters > 44 {
		return ` class="sim-widest"`
	}
	return markup.If(letters > 17, ` class="sim-wide"`)
}

// slider has one stop for each value. It counts from its first value where that
// is a number, so that a plain range of counts has its own values.
func slider(path string, values []string, current string) markup.HTML {
	first, _ := strconv.Atoi(values[0])
	shown := cmp.Or(current, unset)
	return markup.F(`<span class="sim-slider"><input type="range" name="%s" min="%d" max="%d" value="%d" data-values="%s" aria-valuetext="%s"><b aria-hidden="true">%s</b></span>`,
		path, first, first+len(values)-1, first+slices.Index(values, current), strings.Join(values, "|"), shown, shown)
}
