package blocks

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/markdown"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// languages are the folders of a sample, in the order of its tabs.
var languages = []struct{ folder, tab, extension string }{
	{"go", "Go", ".go"}, {"python", "Python", ".py"}, {"typescript", "TypeScript", ".ts"}, {"java", "Java", ".java"},
}

type sampleBlock struct {
	Dir       string `yaml:"dir"`
	File      string `yaml:"file"`
	Scenario  string `yaml:"scenario"`
	Region    string `yaml:"region"`
	Title     string `yaml:"title"`
	Note      string `yaml:"note"`
	Highlight string `yaml:"highlight"`
}

func (p *Page) sample(b *body) string {
	var block sampleBlock
	if !b.read(&block) {
		return ""
	}
	if block.Scenario != "" && block.Dir+block.File == "" {
		return p.scenarioListing(b, block)
	}
	if (block.Dir == "") == (block.File == "") || block.Scenario != "" {
		b.Fail(nil, "a sample block needs either dir or file, or else scenario", "write dir: kafka, or file: ops/compose.yaml")
		return ""
	}
	key := "dir"
	if block.File != "" {
		key = "file"
	}
	name, err := project.Include(p.Files, project.Samples, block.Dir+block.File)
	if b.failed(err, key) {
		return ""
	}
	var listings []markdown.Code
	var regions []string
	add := func(file, tab string) {
		text, err := project.ReadText(p.Files, file)
		b.failed(err, key)
		code, found, err := region(string(text), block.Region)
		b.failed(err, "region")
		if regions = append(regions, found...); code == "" {
			return
		}
		listing := markdown.Code{
			Language: strings.TrimPrefix(cmp.Or(path.Ext(file), path.Base(file)), "."), Text: code, Tab: tab,
			Title: cmp.Or(block.Title, strings.TrimPrefix(file, project.Samples+"/")), Note: block.Note,
		}
		b.failed(listing.Mark(block.Highlight), "highlight")
		listings = append(listings, listing)
	}
	if block.File != "" {
		add(name, "")
	} else {
		for _, language := range languages {
			files, _ := project.Walk(p.Files, path.Join(name, language.folder))
			for _, file := range files {
				if path.Ext(file) == language.extension {
					add(file, language.tab)
				}
			}
		}
	}
	switch {
	case len(listings) > 0 || len(b.Problems) > 0:
	case block.Region != "":
		b.failed(diag.Problem{What: fmt.Sprintf("%s has no region %q", name, block.Region), Remedy: diag.Suggest(block.Region, regions)}, "region")
	default:
		b.failed(diag.Problem{What: name + " has no code", Remedy: "put it in a folder named go, python, typescript or java"}, key)
	}
	return markdown.Tabs(listings, p.Code)
}

func (p *Page) scenarioListing(b *body, block sampleBlock) string {
	file := p.scenario(b, block.Scenario)
	if file == nil {
		return ""
	}
	code, _, err := region(string(file.Source), block.Region)
	b.failed(err, "region")
	listing := markdown.Code{Language: "yaml", Text: code, Title: cmp.Or(block.Title, path.Base(file.Path)), Note: block.Note}
	b.failed(listing.Mark(block.Highlight), "highlight")
	return markdown.Tabs([]markdown.Code{listing}, p.Code)
}

var regionMark = regexp.MustCompile(`^\s*(?://|#|--|<!--|/\*)\s*(?:region:\s*([\w.-]+)|endregion\b)`)

// region returns the lines between "region: name" and "endregion" comments,
// without their common indent, and the names of all regions. Regions may nest
// and repeat. An empty name takes the whole file.
func region(text, name string) (code string, names []string, err error) {
	var lines []string
	depth, wanted := 0, 0 // wanted is the depth at which the region opened
	for line := range strings.Lines(text) {
		switch mark := regionMark.FindStringSubmatch(line); {
		case mark == nil:
			if name == "" || wanted > 0 {
				lines = append(lines, line)
			}
		case mark[1] != "":
			depth++
			names = append(names, mark[1])
			if wanted == 0 && strings.EqualFold(mark[1], name) {
				wanted = depth
				lines = append(lines, "\n")
			}
		default:
			if depth == wanted {
				wanted = 0
			}
			depth = max(depth-1, 0)
		}
	}
	if wanted > 0 {
		return "", names, diag.Problem{What: fmt.Sprintf("the region %q is never closed", name), Remedy: "end it with an endregion comment"}
	}
	return dedent(lines), names, nil
}

// dedent also drops blank lines at either end, and all but one of a run.
func dedent(lines []string) string {
	indent := -1
	for _, line := range lines {
		if n := len(line) - len(strings.TrimLeft(line, " \t")); strings.TrimSpace(line) != "" && (indent < 0 || n < indent) {
			indent = n
		}
	}
	var out strings.Builder
	gap := false
	for _, line := range lines {
		if strings.TrimSpace(line) == "" {
			gap = out.Len() > 0
			continue
		}
		if gap {
			out.WriteByte('\n')
		}
		gap = false
		out.WriteString(line[indent:])
	}
	return out.String()
}
