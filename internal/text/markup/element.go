package markup

import (
	"fmt"
	"strings"
)

// Attr is an attribute of an element. The zero Attr adds nothing.
type Attr struct{ name, value string }

// A returns an attribute whose value is written as fmt.Sprint writes it.
func A(name string, value any) Attr { return Attr{name, text(value)} }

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
	length := 2*len(selector) + 16
	for _, item := range content {
		switch item := item.(type) {
		case Attr:
			if length += len(item.name) + len(item.value) + 4; item.name == "class" {
				classes = strings.TrimSpace(classes + " " + item.value)
			}
		case HTML:
			length += len(item)
		case string:
			length += len(item)
		}
	}
	// Every level of a picture copies all that is inside it, so it does that only once.
	var b strings.Builder
	b.Grow(length)
	write(&b, "<", tag)
	if classes != "" {
		write(&b, ` class="`, escaper.Replace(classes), `"`)
	}
	for _, item := range content {
		if a, ok := item.(Attr); ok && a.name != "" && a.name != "class" {
			write(&b, " ", a.name, `="`, escaper.Replace(a.value), `"`)
		}
	}
	write(&b, ">")
	if tag == "input" {
		return HTML(b.String())
	}
	for _, item := range content {
		switch item := item.(type) {
		case Attr:
		case HTML:
			write(&b, string(item))
		default:
			write(&b, escaper.Replace(text(item)))
		}
	}
	write(&b, "</", tag, ">")
	return HTML(b.String())
}

func write(b *strings.Builder, texts ...string) {
	for _, t := range texts {
		b.WriteString(t)
	}
}

// text is fmt.Sprint, which costs much more for a string.
func text(value any) string {
	if s, ok := value.(string); ok {
		return s
	}
	return fmt.Sprint(value)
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
