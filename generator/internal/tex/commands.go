package tex

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// commands names those that take arguments, for suggestions.
var commands = []string{
	`\frac`, `\dfrac`, `\tfrac`, `\binom`, `\sqrt`, `\bar`, `\hat`, `\text`, `\mathrm`, `\operatorname`, `\left`, `\right`,
}

func (p *parser) command(name string) (a atom, err error) {
	switch name {
	case `\frac`, `\dfrac`, `\tfrac`, `\binom`:
		a.xml, err = p.fraction(name)
	case `\sqrt`:
		a.xml, err = p.root()
	case `\bar`, `\hat`:
		a.xml, err = p.argument(name)
		a.xml = element("mover", `accent="true"`, a.xml, token("mo", `stretchy="false"`, accents[name]))
	case `\text`:
		a.xml, err = p.text()
	case `\mathrm`:
		a.xml, err = p.word(name)
	case `\operatorname`:
		a.class = function
		a.xml, err = p.word(name)
	case `\left`:
		a.class = bracketed
		a.xml, err = p.fenced()
	case `\right`:
		err = errors.New(`\right has no \left; add one in the same group`)
	default:
		err = unknown(name)
	}
	return a, err
}

func unknown(name string) error {
	known := slices.Concat(commands, slices.Sorted(maps.Keys(symbols)))
	// Every short command is near every other, so a guess would only mislead.
	known = slices.DeleteFunc(known, func(k string) bool { return len(k) < 3 })
	// Nearest ignores case and takes the first of equals, so put \lambda before
	// \Lambda unless a capital was typed.
	if name == strings.ToLower(name) {
		slices.Reverse(known)
	}
	if near := diag.Nearest(name, known); near != "" && len(name) > 3 {
		return fmt.Errorf("unknown TeX command %s; did you mean %s? docs/maths.md lists them all", name, near)
	}
	return fmt.Errorf("unknown TeX command %s; docs/maths.md lists those that are supported", name)
}

func (p *parser) fraction(name string) (string, error) {
	top, err := p.styled(name, false)
	if err != nil {
		return "", err
	}
	bottom, err := p.styled(name, false)
	switch name {
	case `\binom`:
		return stretch("(", element("mfrac", `linethickness="0px"`, top, bottom), ")"), err
	case `\dfrac`, `\tfrac`:
		size := fmt.Sprintf(`displaystyle="%t" scriptlevel="0"`, name == `\dfrac`)
		return element("mstyle", size, element("mfrac", "", top, bottom)), err
	}
	return element("mfrac", "", top, bottom), err
}

func (p *parser) root() (string, error) {
	tag, index := "msqrt", ""
	if p.peek() == "[" {
		p.next()
		var err error
		if index, err = p.rowUntil("]"); err != nil {
			return "", err
		}
		tag = "mroot"
	}
	radicand, err := p.argument(`\sqrt`)
	return element(tag, "", radicand, index), err
}

func (p *parser) fenced() (string, error) {
	left, err := p.delimiter(`\left`)
	if err != nil {
		return "", err
	}
	body, err := p.rowUntil(`\right`)
	if err != nil {
		return "", err
	}
	right, err := p.delimiter(`\right`)
	return stretch(left, body, right), err
}

func (p *parser) delimiter(after string) (string, error) {
	d, ok := delimiters[p.next()]
	if !ok {
		return "", fmt.Errorf(`%s needs a bracket after it, such as ( or \lceil; write %s. for none`, after, after)
	}
	return d, nil
}

func stretch(left, body, right string) string {
	return element("mrow", "",
		token("mo", `form="prefix" stretchy="true"`, left), body, token("mo", `form="postfix" stretchy="true"`, right))
}

var (
	textPattern   = regexp.MustCompile(`^\s*\{((?:[^\\{}$%]|\\[%$_&#{} ])*)\}`)
	wordPattern   = regexp.MustCompile(`^\s*\{\s*((?:\pL|\\_)+)\s*\}`)
	escapePattern = regexp.MustCompile(`\\(.)`)
	spacePattern  = regexp.MustCompile(`[\s~]+`)
)

// literal reads an argument that is not maths.
func (p *parser) literal(pattern *regexp.Regexp) (string, bool) {
	m := pattern.FindStringSubmatch(p.rest)
	if m == nil {
		return "", false
	}
	p.rest = p.rest[len(m[0]):]
	return escapePattern.ReplaceAllString(m[1], "$1"), true
}

func (p *parser) text() (string, error) {
	text, ok := p.literal(textPattern)
	if !ok {
		return "", errors.New(`\text takes plain text in braces; move commands outside it, and write \% and \$`)
	}
	// Browsers trim ordinary spaces from the ends of an element.
	return token("mtext", "", spacePattern.ReplaceAllString(text, "\u00a0")), nil
}

func (p *parser) word(of string) (string, error) {
	word, ok := p.literal(wordPattern)
	if !ok {
		return "", fmt.Errorf(`%s takes one word in braces; use \text for anything else`, of)
	}
	return upright(word), nil
}
