// Package diag describes what is wrong with an input as data, so that the
// command line, the error overlay and the playground can each show it.
package diag

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Pos is a place in a file. Line and Column count from 1; 0 means unknown.
type Pos struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// Problem is one fault in an input, and what to do about it.
type Problem struct {
	Pos
	What    string `json:"what"`
	Remedy  string `json:"remedy,omitempty"`
	Warning bool   `json:"warning,omitempty"`
	// TooLarge marks an input that was refused for its size, and should not be read again.
	TooLarge bool `json:"-"`
}

// Errorf returns a problem that has no position yet.
func Errorf(format string, args ...any) Problem { return Problem{What: fmt.Sprintf(format, args...)} }

// WithRemedy returns the problem with what to do about it.
func (p Problem) WithRemedy(format string, args ...any) Problem {
	p.Remedy = fmt.Sprintf(format, args...)
	return p
}

// Error reads "file:line:column: what is wrong; what to do".
func (p Problem) Error() string {
	var b strings.Builder
	if p.File != "" {
		fmt.Fprintf(&b, "%s:%d:%d: ", p.File, max(p.Line, 1), max(p.Column, 1))
	}
	if p.Warning {
		b.WriteString("warning: ")
	}
	b.WriteString(p.What)
	if p.Remedy != "" {
		b.WriteString("; " + p.Remedy)
	}
	return b.String()
}

// List gathers problems so that all are reported at once.
type List []Problem

// Add records a problem.
func (l *List) Add(pos Pos, what, remedy string) {
	*l = append(*l, Problem{Pos: pos, What: what, Remedy: remedy})
}

// Error gives one problem a line.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, p := range l {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Prefixed returns the problems as an error, each starting with words that say where it arose.
func (l List) Prefixed(prefix string) error {
	l = slices.Clone(l)
	for i := range l {
		l[i].What = prefix + l[i].What
	}
	return l.Err()
}

// Err returns the list as an error, or nil if it holds only warnings.
func (l List) Err() error {
	for _, p := range l {
		if !p.Warning {
			return l
		}
	}
	return nil
}

// From returns the problems that err carries.
func From(err error) List {
	var list List
	var one Problem
	switch {
	case err == nil:
		return nil
	case errors.As(err, &list):
		return list
	case errors.As(err, &one):
		return List{one}
	}
	return List{{What: err.Error()}}
}
