package markup

import (
	"fmt"
	"strings"
)

// Attr is an attribute of an element. The zero Attr adds nothing.
type Attr struct{ name, value string }

// A returns an attribute whose value is written as fmt.Sprint writes it.
func A(name string, value any) Attr { return Attr{name, fmt.Sprint(value)} }

// Flag returns an attribute that takes no value, such as hidden, if on is true.
func Flag(name string, on bool) Attr { return A(name, "").If(on) }

// Class returns one more class for an element, if on is true.
func Class(name string, on bool) Attr { return A("class", name).If(on) }

// If returns the attribute when the condition holds, and otherwise the zero Attr.
func (a Attr) If(condition bool) Attr {
	if condition {
		return a
	}
	return Attr{}
}

// E builds a whole element, so that no tag can be left open. The selector is a
// tag and its classes, as in "div.flow-box.flow-topic". Each item of content is
// an Attr, HTML, or any other value, which is escaped and becomes text.
func E(selector string, content ...any) HTML {
	tag, classes, _ := strings.Cut(selector, ".")
	classes = strings.ReplaceAll(classes, ".", " ")
	var attributes string
	var children strings.Builder
	for _, item := range content {
		switch item := item.(type) {
		case Attr:
			if item.name == "class" {
				classes = strings.TrimSpace(classes + " " + item.value)
			} else if item.name != "" {
				attributes += " " + item.name + `="` + escaper.Replace(item.value) + `"`
			}
		case HTML:
			children.WriteString(string(item))
		default:
			children.WriteString(escaper.Replace(fmt.Sprint(item)))
		}
	}
	if classes != "" {
		attributes = ` class="` + escaper.Replace(classes) + `"` + attributes
	}
	if tag == "input" {
		return HTML("<input" + attributes + ">")
	}
	return HTML("<" + tag + attributes + ">" + children.String() + "</" + tag + ">")
}

// Each joins what draw returns for every item.
func Each[T any](items []T, draw func(i int, item T) HTML) HTML {
	var b Builder
	for i, item := range items {
		b.Add(draw(i, item))
	}
	return b.HTML()
}

// E appends what the function E returns.
func (b *Builder) E(selector string, content ...any) { b.Add(E(selector, content...)) }

// Option builds one option of a select element.
func Option(value, text string, selected bool) HTML {
	return E("option", A("value", value), Flag("selected", selected), text)
}
