package catalog

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// lazy holds a function for each file, which parses it on the first call and returns nil if it is at fault.
type lazy struct {
	brokers map[string]func() *Broker
	clients map[string]func() *Client
	whole   func() *Catalog

	mu       sync.Mutex
	problems diag.List
}

// LoadLazily is Load for files that are named ID.yaml and have passed Load's checks before. It parses
// a file only when its entry is asked for, since parsing them all is most of a short command's time.
// The catalog's Brokers and Clients stay empty: Whole has them.
func LoadLazily(fsys fs.FS, dir string) (*Catalog, error) {
	brokers, err := yamlFiles(fsys, dir)
	if err != nil {
		return nil, err
	}
	clients, _ := yamlFiles(fsys, path.Join(dir, clientsFolder)) // There need be none.
	l := &lazy{brokers: map[string]func() *Broker{}, clients: map[string]func() *Client{}}
	c := &Catalog{lazy: l}
	idOf := func(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
	for _, name := range brokers {
		l.brokers[idOf(name)] = sync.OnceValue(func() *Broker {
			if b := new(Broker); c.readEntry(fsys, name, b, b) {
				return b
			}
			return nil
		})
	}
	for _, name := range clients {
		l.clients[idOf(name)] = sync.OnceValue(func() *Client {
			if client := new(Client); c.readEntry(fsys, name, &client.Broker, client) {
				return client
			}
			return nil
		})
	}
	l.whole = sync.OnceValue(func() *Catalog {
		whole := &Catalog{Brokers: loadAll(l.brokers), Clients: loadAll(l.clients)}
		slices.SortStableFunc(whole.Brokers, func(a, b *Broker) int { return cmp.Compare(a.Order, b.Order) })
		slices.SortStableFunc(whole.Clients, func(a, b *Client) int { return cmp.Compare(a.Order, b.Order) })
		return whole
	})
	return c, nil
}

func loadAll[T any](files map[string]func() *T) (entries []*T) {
	for _, id := range sortedKeys(files) {
		if entry := files[id](); entry != nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

// readEntry reads one file and those that it inherits from, and reports whether that worked.
func (c *Catalog) readEntry(fsys fs.FS, name string, b *Broker, whole any) bool {
	err := read(fsys, name, b, whole)
	if err == nil {
		parents, done := &Catalog{}, map[*Broker]bool{}
		for _, id := range []string{b.VariantOf, b.SettingsFrom} {
			if parent := c.Entry(id); parent != nil {
				parents.Brokers, done[parent] = append(parents.Brokers, parent), true
			}
		}
		parents.inherit(b, done)
		err = b.file.Err()
	}
	c.lazy.mu.Lock()
	defer c.lazy.mu.Unlock()
	c.lazy.problems = append(c.lazy.problems, diag.From(err)...)
	return err == nil
}

// Whole returns the catalog with every entry in Brokers and Clients.
func (c *Catalog) Whole() *Catalog {
	if c.lazy != nil {
		return c.lazy.whole()
	}
	return c
}

// Err returns the faults of the files that a lazy catalog has read so far. It has no entry for those.
func (c *Catalog) Err() error {
	if c.lazy == nil {
		return nil
	}
	c.lazy.mu.Lock()
	defer c.lazy.mu.Unlock()
	return slices.Clone(c.lazy.problems).Err()
}
