// Package theme loads the templates of a project and executes them.
//
// Each file of templates/ is an html/template named by its path there. One that
// opens with front matter is the body of a page of its own, as the playground is.
package theme

import (
	"bytes"
	"encoding/json"
	"html/template"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/facts"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Theme is the parsed templates.
type Theme struct {
	Apps      []App
	templates *template.Template
}

// App is a template that is a page, with the bundles that it loads.
type App struct {
	Name                string `yaml:"-"`
	project.FrontMatter `yaml:",inline"`
	Scripts             []string `yaml:"script"`
	Styles              []string `yaml:"style"`
}

var functions = template.FuncMap{
	"glyph":  facts.Glyph,
	"inline": facts.Inline,
	"list":   func(items ...any) []any { return items },
	"join":   strings.Join,
	// As template.JS it goes into a JSON script as it is, and is still escaped in an attribute.
	"json": func(v any) (template.JS, error) {
		data, err := json.Marshal(v)
		return template.JS(data), err
	},
}

// Load parses every template.
func Load(fsys fs.FS) (*Theme, error) {
	t := &Theme{templates: template.New("").Funcs(functions)}
	files, problems := project.Walk(fsys, project.Templates)
	for _, file := range files {
		if path.Ext(file) != ".html" {
			continue
		}
		app := App{Name: strings.TrimPrefix(file, project.Templates+"/")}
		src, err := project.ReadTemplate(fsys, file, &app)
		if problems = append(problems, diag.From(err)...); src.Skipped > 0 {
			t.Apps = append(t.Apps, app)
		}
		// A comment stands for the front matter, so that errors keep their line.
		text := "{{/*" + strings.Repeat("\n", src.Skipped) + "*/}}" + minify(string(src.Body))
		if _, err := t.templates.New(app.Name).Parse(text); err != nil {
			problems = append(problems, locate(err))
		}
	}
	return t, problems.Err()
}

// Execute appends the output of a template to out.
func (t *Theme) Execute(out *bytes.Buffer, name string, data any) error {
	if err := t.templates.ExecuteTemplate(out, name, data); err != nil {
		return locate(err)
	}
	return nil
}

// HTML returns the output of a template.
func (t *Theme) HTML(name string, data any) (string, error) {
	var out bytes.Buffer
	err := t.Execute(&out, name, data)
	return out.String(), err
}

var place = regexp.MustCompile(`(?s)^(?:html/)?template: ?([^:]+):(?:(\d+):)?(?:\d+:)? (.*)`)

// locate takes the file and line out of a template package's message.
func locate(err error) diag.Problem {
	match := place.FindStringSubmatch(err.Error())
	if match == nil {
		return diag.Problem{What: err.Error()}
	}
	line, _ := strconv.Atoi(match[2])
	return diag.Problem{Pos: diag.Pos{File: path.Join(project.Templates, match[1]), Line: line}, What: match[3], Remedy: "fix the template"}
}

var (
	verbatim  = regexp.MustCompile(`(?s)\{\{.*?\}\}|<pre\b.*?</pre>|<textarea\b.*?</textarea>|\n\s*`)
	blockTags = `(?:html|head|body|meta|link|title|script|header|footer|main|nav|aside|article|section|div|p|h[1-6]|` +
		`ul|ol|li|dl|dt|dd|table|thead|tbody|tr|th|td|caption|figure|figcaption|details|summary|dialog|fieldset|legend)`
	blockAfter  = regexp.MustCompile(`^(?:</?` + blockTags + `\b|\{\{-? ?(?:if|else|end|range|with|define|template|/\*|\$\w+ :=))`)
	blockBefore = regexp.MustCompile(`(?:</?` + blockTags + `\b[^<>]*>|\}\})$`)
)

// minify takes out indentation, and the line breaks between blocks. The breaks
// move into comments, so that errors keep their line.
func minify(text string) string {
	var out strings.Builder
	done := 0
	for _, at := range verbatim.FindAllStringIndex(text, -1) {
		if text[at[0]] != '\n' {
			continue
		}
		before, after := text[done:at[0]], text[at[1]:]
		out.WriteString(before)
		if strings.HasPrefix(after, "{{") && !blockBefore.MatchString(before) || !blockAfter.MatchString(after) {
			out.WriteByte(' ')
		}
		out.WriteString("{{/*" + strings.Repeat("\n", strings.Count(text[at[0]:at[1]], "\n")) + "*/}}")
		done = at[1]
	}
	return out.String() + text[done:]
}
