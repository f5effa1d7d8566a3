package highlight

import (
	"fmt"
	"sync"
)

// Cache remembers highlighted code by its content. Highlighting is about half of
// a build's work, and most listings are the same from one save to the next.
// A nil Cache remembers nothing.
type Cache struct {
	current, previous *sync.Map
}

type listing struct{ language, code, marked string }

// Next returns the cache for the next full build. It can reuse only what was
// used since the last call, so that listings that were edited away are freed.
func (c *Cache) Next() *Cache {
	if c == nil {
		return &Cache{current: new(sync.Map), previous: new(sync.Map)}
	}
	return &Cache{current: new(sync.Map), previous: c.current}
}

// HTML returns what the function HTML does.
func (c *Cache) HTML(language, code string, marked map[int]bool) string {
	if c == nil {
		return HTML(language, code, marked)
	}
	key := listing{language, code, fmt.Sprint(marked)}
	html, ok := c.current.Load(key)
	if !ok {
		if html, ok = c.previous.Load(key); !ok {
			html = HTML(language, code, marked)
		}
		c.current.Store(key, html)
	}
	return html.(string)
}
