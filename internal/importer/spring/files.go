// Package spring reads the Kafka and RabbitMQ settings of Spring Boot applications, from YAML and
// .properties files, with profiles, placeholders and relaxed names.
package spring

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// property is one key and its value, as it is written.
type property struct {
	name  string
	value string
	pos   diag.Pos
}

// document is a part of a file that is in force, or not, as a whole.
type document struct {
	properties []property
	// profile is the one in the file's name, and condition the expression of spring.config.activate.on-profile.
	profile, condition string
	isYAML             bool
}

// App is the configuration files of one application.
type App struct {
	t         *topology.Topology
	first     *source.File
	documents []document
}

var (
	standardName = regexp.MustCompile(`(?i)^application(?:-(.+))?\.(?:ya?ml|properties)$`)
	springKey    = regexp.MustCompile(`(?im)^[ \t]*spring\.[\w.\[\]-]+[ \t]*=`)
)

// HasStandardName reports whether Spring Boot loads a file of this name by itself.
func HasStandardName(name string) bool { return standardName.MatchString(path.Base(name)) }

// IsProperties reports whether a file holds Spring's settings in the .properties format.
func IsProperties(name string, text []byte) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".properties":
		return HasStandardName(name) || springKey.Match(text)
	case "":
		return springKey.Match(text)
	}
	return false
}

// Detect reports whether a YAML document holds Spring's settings.
func Detect(root *node) bool {
	for key, value := range yamlfile.Pairs(root) {
		if key.Value == "spring" && yamlfile.IsMap(value) || strings.HasPrefix(key.Value, "spring.") {
			return true
		}
	}
	return false
}

// Load reads the files into applications. Those with the standard names in one folder, and in its
// config folder, are one application. Any other file is one by itself.
func Load(t *topology.Topology, set *source.Set, files []*source.File) (apps []*App) {
	byHome := map[string]*App{}
	for _, f := range files {
		home, profile := f.Name, ""
		if match := standardName.FindStringSubmatch(path.Base(f.Name)); match != nil {
			if home, profile = f.Dir(), match[1]; path.Base(home) == "config" {
				home = path.Dir(home)
			}
		}
		if byHome[home] == nil {
			byHome[home] = &App{t: t, first: f}
			apps = append(apps, byHome[home])
		}
		byHome[home].add(set, f, profile)
	}
	for _, app := range apps {
		// A later document wins: a profile's file over the others, and .properties over YAML.
		slices.SortStableFunc(app.documents, func(a, b document) int { return a.rank() - b.rank() })
	}
	return apps
}

func (d document) rank() (rank int) {
	if d.profile != "" {
		rank += 2
	}
	if !d.isYAML {
		rank++
	}
	return rank
}

// add reads a file that is known to be text and, if it is YAML, to parse.
func (a *App) add(set *source.Set, f *source.File, profile string) {
	var lists [][]property
	text, _ := set.Text(f)
	isYAML := !IsProperties(f.Name, text)
	if isYAML {
		documents, _ := set.Documents(f)
		for _, d := range documents {
			lists = append(lists, flatten(a.t, "", d.Root, d.Root, nil))
		}
	} else {
		lists = parseProperties(f.Name, string(text))
	}
	for _, properties := range lists {
		d := document{properties: properties, profile: profile, isYAML: isYAML}
		for _, p := range properties {
			if key := relaxed(p.name); key == relaxed("spring.config.activate.on-profile") || key == relaxed("spring.profiles") {
				d.condition = p.value
			}
		}
		a.documents = append(a.documents, d)
	}
}

// flatten joins nested keys with dots. A list of single values becomes one value with commas, which Spring reads alike.
func flatten(t *topology.Topology, name string, key, n *node, into []property) []property {
	switch {
	case yamlfile.IsMap(n):
		for inner, value := range yamlfile.Pairs(n) {
			into = flatten(t, strings.TrimPrefix(name+"."+inner.Value, "."), inner, value, into)
		}
	case yamlfile.IsMap(topology.First(n)):
		for i, item := range n.Content {
			into = flatten(t, name+"["+strconv.Itoa(i)+"]", item, item, into)
		}
	default:
		into = append(into, property{name, strings.Join(topology.Texts(n), ","), t.Pos(key)})
	}
	return into
}

var (
	keyAndValue = regexp.MustCompile(`(?s)^((?:\\.|[^\\=:\s])*)\s*[=:]?\s*(.*)$`)
	escape      = regexp.MustCompile(`\\(u[0-9a-fA-F]{4}|.)`)
)

// parseProperties reads Java's format, in which #--- starts another document. The libraries for it keep no line numbers.
func parseProperties(file, text string) [][]property {
	documents := [][]property{nil}
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		line, at := strings.TrimSpace(lines[i]), diag.Pos{File: file, Line: i + 1, Column: 1}
		if line == "#---" || line == "!---" {
			documents = append(documents, nil)
		}
		if line == "" || line[0] == '#' || line[0] == '!' {
			continue
		}
		var whole strings.Builder
		for ; (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1 && i+1 < len(lines); line = strings.TrimSpace(lines[i]) {
			whole.WriteString(line[:len(line)-1])
			i++
		}
		if match := keyAndValue.FindStringSubmatch(whole.String() + line); match != nil {
			documents[len(documents)-1] = append(documents[len(documents)-1], property{unescape(match[1]), unescape(match[2]), at})
		}
	}
	return documents
}

func unescape(text string) string {
	return escape.ReplaceAllStringFunc(text, func(sequence string) string {
		if plain, err := strconv.Unquote(`"` + sequence + `"`); err == nil {
			return plain
		}
		return sequence[1:]
	})
}

var separators = strings.NewReplacer(".", "", "[", "", "]", "")

// relaxed makes max-poll-records, maxPollRecords and MAX_POLL_RECORDS one name.
func relaxed(name string) string { return separators.Replace(topology.Bare(name)) }

// Names returns those by which a workload may know the application: its own, and that of its module's folder.
func (a *App) Names() []string {
	var own string
	for _, d := range a.documents {
		for _, p := range d.properties {
			if relaxed(p.name) == relaxed("spring.application.name") && !strings.Contains(p.value, "${") {
				own = cmp.Or(own, p.value)
			}
		}
	}
	module, _, _ := strings.Cut("/"+a.first.Dir(), "/src/")
	return slices.DeleteFunc([]string{own, path.Base(module)}, func(name string) bool { return strings.Trim(name, "./") == "" })
}

// File returns the name of its first file.
func (a *App) File() string { return a.first.Name }
