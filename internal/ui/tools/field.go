package tools

import "github.com/brokerlab-dev/brokerlab/internal/text/markup"

// Field is one input of a tool.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Error string `json:"error,omitempty"`

	label, hint string
	shape       shape
	options     []option
	// opens is the heading of a folded part of the form that starts here.
	opens string
}

type shape int

const (
	line shape = iota
	lines
	menu
	buttons
)

type option struct{ value, label string }

func (f *Field) draw(tool string) markup.HTML {
	var options markup.Builder
	if f.shape == buttons {
		for _, o := range f.options {
			options.F(`<label><input type="radio" name="%s" value="%s"%s>%s</label>`, f.Name, o.value, markup.If(o.value == f.Value, " checked"), o.label)
		}
		return markup.F(`<div class="tool-field tool-buttons" role="radiogroup" aria-label="%[1]s" data-field="%[2]s"><span>%[1]s</span><span>%[3]s</span><small></small></div>`,
			f.label, f.Name, options.HTML())
	}

	id := "bl-" + tool + "-" + f.Name
	attributes := markup.F(`id="%[1]s" name="%[2]s" aria-describedby="%[1]s-note"`, id, f.Name)
	var input markup.HTML
	switch f.shape {
	case menu:
		for _, o := range f.options {
			options.Add(markup.Option(o.value, o.label, o.value == f.Value))
		}
		input = markup.F(`<select %s>%s</select>`, attributes, options.HTML())
	case lines:
		input = markup.F(`<textarea %s rows="4" spellcheck="false" autocapitalize="off">%s</textarea>`, attributes, f.Value)
	default:
		input = markup.F(`<input %s value="%s" spellcheck="false" autocapitalize="off">`, attributes, f.Value)
	}
	return markup.F(`<div class="tool-field%s" data-field="%s"><label for="%s">%s</label>%s<div id="%[3]s-note"><span>%[6]s</span><small></small></div></div>`,
		markup.If(f.shape == lines, " tool-lines"), f.Name, id, f.label, input, f.hint)
}
