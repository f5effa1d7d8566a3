package catalog

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Load reads every YAML file in dir and its folder of clients, checks its structure and values, and fills
// in what it inherits. Whether the data is complete is for Validate to say.
func Load(fsys fs.FS, dir string) (*Catalog, error) {
	names, err := yamlFiles(fsys, dir)
	if err != nil {
		return nil, fmt.Errorf("reading the broker data: %w", err)
	}
	clients, _ := yamlFiles(fsys, path.Join(dir, clientsFolder)) // There need be none.
	c := &Catalog{}
	var problems diag.List
	for i, name := range append(names, clients...) {
		client := &Client{}
		b, isClient := &client.Broker, i >= len(names)
		if isClient {
			err = read(fsys, name, b, client)
		} else {
			err = read(fsys, name, b, b)
		}
		switch {
		case err != nil:
			problems = append(problems, diag.From(err)...)
		case c.Entry(b.ID) != nil:
			problems.Add(b.pos("id"), "another file has the id "+yamlfile.Quote(b.ID), "keep one of them")
		case isClient:
			c.Clients = append(c.Clients, client)
		default:
			c.Brokers = append(c.Brokers, b)
		}
	}
	if len(problems) > 0 {
		return nil, problems
	}
	slices.SortStableFunc(c.Brokers, func(a, b *Broker) int { return cmp.Compare(a.Order, b.Order) })
	done := map[*Broker]bool{}
	for _, b := range c.Brokers {
		c.inherit(b, done)
	}
	for _, b := range c.Brokers {
		c.checkReferences(b)
		problems = append(problems, diag.From(b.file.Err())...)
	}
	if problems = append(problems, c.resolveClients()...); len(problems) > 0 {
		return nil, problems
	}
	return c, nil
}

func yamlFiles(fsys fs.FS, dir string) (names []string, err error) {
	entries, err := fs.ReadDir(fsys, dir)
	for _, entry := range entries {
		if ext := strings.ToLower(path.Ext(entry.Name())); (ext == ".yaml" || ext == ".yml") && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	return names, err
}

// read decodes a file into whole, which is b or the client that b is part of.
func read(fsys fs.FS, name string, b *Broker, whole any) error {
	src, err := fs.ReadFile(fsys, name)
	if err != nil {
		return fmt.Errorf("reading the broker data: %w", err)
	}
	f, err := yamlfile.Parse(diag.Pos{File: name}, src, yamlfile.Ordinary)
	if err != nil {
		return err
	}
	b.file = f
	if f.Decode(f.Root, "a broker file", whole); len(f.Problems) > 0 {
		return f.Err()
	}
	b.ID, b.VariantOf, b.SettingsFrom = strings.ToLower(b.ID), strings.ToLower(b.VariantOf), strings.ToLower(b.SettingsFrom)
	b.Column = cmp.Or(b.Column, b.Name)
	b.checkValues()
	return f.Err()
}

// UnmarshalNode reads a cell, or just its text.
func (c *Cell) UnmarshalNode(f *yamlfile.File, n *yamlfile.Node) {
	type plain Cell
	if yamlfile.IsScalar(n) {
		c.Text = yamlfile.String(n)
		return
	}
	f.Decode(n, "a cell", (*plain)(c))
}

// pos returns where the keys lead in the broker's file, or as far as they go.
func (b *Broker) pos(keys ...string) diag.Pos {
	if b.file == nil {
		return diag.Pos{}
	}
	n, at := b.file.Root, b.file.Root
	for _, key := range keys {
		if i := yamlfile.Index(n, key); i >= 0 {
			at, n = n.Content[i], n.Content[i+1]
			continue
		}
		for i, item := range yamlfile.Items(n) {
			if yamlfile.IsList(n) && key == fmt.Sprint(i+1) {
				return b.file.Pos(item)
			}
		}
		break
	}
	return b.file.Pos(at)
}

func (b *Broker) fail(what, remedy string, keys ...string) {
	b.file.FailAt(b.pos(keys...), what, remedy)
}

// inherit fills in b from its parents. done is false for a broker whose
// parents are still being filled in, which is how a cycle is found.
func (c *Catalog) inherit(b *Broker, done map[*Broker]bool) {
	if _, started := done[b]; started {
		return
	}
	done[b] = false
	system := c.parent(b, "variant_of", &b.VariantOf, done)
	settingsParent := c.parent(b, "settings_from", &b.SettingsFrom, done)
	done[b] = true

	if system != nil {
		b.Sources = merged(system.Sources, b.Sources)
	}
	b.cite()
	if system != nil {
		b.Terms = merged(system.Terms, b.Terms)
		theirs := system.tables()
		for i, table := range b.tables() {
			*table.cells = merged(*theirs[i].cells, *table.cells)
		}
		b.Colour = cmp.Or(b.Colour, system.Colour)
		b.Glyph = cmp.Or(b.Glyph, system.Glyph)
	}
	var settings map[string]*Fact
	if settingsParent != nil {
		settings = maps.Clone(settingsParent.Settings)
	}
	for _, key := range b.Without {
		// A team's copy of the parent may be older than this file, so only a likely typo is an error.
		if near := diag.Nearest(key, sortedKeys(settings)); settings[key] == nil && near != "" && !slices.Contains(b.Without, near) && len(key)-len(near) < 3 {
			b.fail("there is no inherited setting "+yamlfile.Quote(key), diag.Suggest(key, sortedKeys(settings)), "without")
		}
	}
	b.Without = slices.DeleteFunc(b.Without, func(key string) bool { return settings[key] == nil })
	for _, key := range b.Without {
		delete(settings, key)
	}
	b.Settings = merged(settings, b.Settings)
}

func (c *Catalog) parent(b *Broker, key string, id *string, done map[*Broker]bool) *Broker {
	if *id == "" {
		return nil
	}
	parent := c.Get(*id)
	if parent == nil {
		b.fail("unknown broker "+yamlfile.Quote(*id), diag.Suggest(*id, c.IDs()), key)
		return nil
	}
	if c.inherit(parent, done); !done[parent] {
		b.fail(key+" leads back to "+b.ID, "remove one link of the circle", key)
		*id = ""
		return nil
	}
	return parent
}

// cite resolves the citations that the broker's own file makes.
func (b *Broker) cite() {
	resolve := func(c *Citation, keys ...string) {
		if c.Cited = b.Sources[c.Source]; c.Cited == nil && c.Source != "" {
			b.fail("there is no source "+yamlfile.Quote(c.Source), "add it under sources, or "+diag.Suggest(c.Source, sortedKeys(b.Sources)), append(keys, "source")...)
		}
	}
	for keys, fact := range b.ownFacts() {
		resolve(&fact.Citation, keys...)
	}
	for keys, cell := range b.ownCells() {
		resolve(&cell.Citation, keys...)
	}
}

func merged[V any](base, own map[string]V) map[string]V {
	all := make(map[string]V, len(base)+len(own))
	maps.Copy(all, base)
	maps.Copy(all, own)
	return all
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
