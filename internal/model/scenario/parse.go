package scenario

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// ChangesFile stands for the file in a problem that lies in a change. The line is the change's number.
const ChangesFile = "--set"

// Parse reads and checks a scenario in YAML or JSON. It first applies changes
// as Set does, but keeps the file's own line numbers. The error is a diag.List.
func Parse(name string, src []byte, changes ...string) (*Scenario, error) {
	f, err := open(name, src, changes)
	if err != nil {
		return nil, err
	}
	return FromTree(f)
}

// FromTree checks a scenario that is already a tree of keys and values, as an importer builds
// one. Its positions are those that f gives its nodes. The error is a diag.List.
func FromTree(f *yamlfile.File) (*Scenario, error) {
	s := &Scenario{Seed: 1, positions: map[string]diag.Pos{"": f.Pos(f.Root)}}
	c := checker{Scenario: s, file: f}
	if c.checkLengths(); len(f.Problems) > 0 {
		return nil, f.Err()
	}
	if f.Decode(f.Root, "the scenario", s); len(f.Problems) > 0 {
		return nil, f.Err()
	}
	c.check()
	if err := f.Err(); err != nil {
		return nil, err
	}
	s.warnings = findAmbiguities(f, "", f.Root)
	return s, nil
}

// open reads the tree of a scenario and applies changes to it.
func open(name string, src []byte, changes []string) (*yamlfile.File, error) {
	f, err := yamlfile.Parse(diag.Pos{File: name}, src, yamlfile.Ordinary)
	if err != nil {
		return nil, err
	}
	if f.Root == nil {
		f.Root = yamlfile.NewMap()
	}
	if !yamlfile.IsMap(f.Root) {
		f.Fail(f.Root, "this is not a scenario", "write keys and values: broker, producers and groups")
		return nil, f.Err()
	}
	for i, change := range changes {
		apply(f, diag.Pos{File: ChangesFile, Line: i + 1, Column: 1}, change)
	}
	return f, f.Err()
}

// locate records the position of every path at and below n.
func (c *checker) locate(path string, n *yamlfile.Node) {
	for key, value := range yamlfile.Pairs(n) {
		name := strings.TrimSpace(key.Value)
		inner := path + "." + name
		c.positions[inner] = c.keyPos(key, value)
		if name != "body" && !strings.HasSuffix(path, ".native") {
			c.locate(inner, value)
		}
	}
	if strings.HasSuffix(path, ".bindings") {
		for i, item := range yamlfile.Items(n) {
			c.locateItem(path+"."+itoa(i+1), item)
		}
	}
}

func (c *checker) locateItem(path string, n *yamlfile.Node) {
	c.positions[path] = c.file.Pos(n)
	c.locate(path, n)
}

// keyPos is where a key is written, or else the change that gave it its value.
func (c *checker) keyPos(key, value *yamlfile.Node) diag.Pos {
	if pos := c.file.Pos(value); pos.File != c.file.Pos(key).File {
		return pos
	}
	return c.file.Pos(key)
}

// locateLists records the positions of the top-level keys, and of each list's items by number.
func (c *checker) locateLists() {
	for key, value := range yamlfile.Pairs(c.file.Root) {
		c.positions[key.Value] = c.keyPos(key, value)
		switch key.Value {
		case "cluster":
			c.locate(key.Value, value)
		case "topics", "producers", "groups", "events":
			for i, item := range yamlfile.Items(value) {
				c.locateItem(key.Value+"."+itoa(i+1), item)
			}
		}
	}
}

// locateByName records the positions of a list's item under its name too.
func (c *checker) locateByName(list string, i int, name string) {
	if items := yamlfile.Items(yamlfile.Get(c.file.Root, list)); i < len(items) {
		c.locateItem(list+"."+name, items[i])
	}
}
