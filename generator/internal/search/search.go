// Package search writes the site's search index.
//
// The index is classic scripts, because a page opened from file:// cannot
// fetch. search/index.js has the terms and where each occurs. The passages are
// in further files, which the page loads only for the results that it shows.
package search

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/inspect"
	"github.com/brokerlab-dev/brokerlab/generator/internal/output"
)

// Path is where the index lies. Pages are written before it exists, so its
// name cannot carry a hash as those of the passages do.
const Path = "search/index.js"

// passageBytes is how much text one file of passages holds.
const passageBytes = 96 << 10

// Page is a searchable page.
type Page struct {
	URL, Title string
	// Keywords count as much as the title, and are not shown.
	Keywords []string
	Kind     Kind
	Sections []inspect.Section
}

// Kind says what a page is for, which decides how it ranks. static/ts/site/search/rank.ts has the weights.
type Kind int

// The kinds of page.
const (
	Explanation Kind = iota
	Tool
	Glossary
	Evidence
)

// Concept is one thing that brokers call by different names.
type Concept struct {
	// Phrases are ways to ask for it besides the names.
	Phrases []string `json:"phrases"`
	Names   []Name   `json:"names"`
}

// Name is one broker's word for a concept. URL may be empty.
type Name struct {
	Broker string `json:"broker"`
	Name   string `json:"name"`
	URL    string `json:"url"`
}

// index is read by static/ts/site/search/data.ts.
type index struct {
	Pages    [][4]any  `json:"pages"`    // URL, title, kind, keywords
	Sections [][4]any  `json:"sections"` // page, id, heading, 1 for an entry
	Passages [][2]any  `json:"passages"` // first section, file
	Concepts []Concept `json:"concepts"`
	Glossary []term    `json:"glossary"`
	// Terms and Postings are lists of equal length, separated by spaces.
	Terms    string `json:"terms"`
	Postings string `json:"postings"`
}

// Write builds the index of these pages.
func Write(sink output.Sink, pages []Page, concepts []Concept) error {
	ix := index{Concepts: append([]Concept{}, concepts...)}
	var all []section
	var texts []string
	numbers := map[string]int{} // of sections, by address
	for number, page := range pages {
		ix.Pages = append(ix.Pages, [4]any{page.URL, page.Title, page.Kind, append([]string{}, page.Keywords...)})
		title := page.Title
		if s := page.Sections; len(s) > 1 && s[0].Text == "" && s[1].Heading == title { // the title is a heading too
			page.Sections = s[1:]
		}
		for _, s := range page.Sections {
			entry := 0
			if s.IsEntry {
				entry = 1
			}
			if title != "" {
				title, numbers[page.URL] = title+" "+strings.Join(page.Keywords, " "), len(all)
			}
			numbers[page.URL+"#"+s.ID] = len(all)
			ix.Sections = append(ix.Sections, [4]any{number, s.ID, s.Heading, entry})
			all, texts, title = append(all, section{title, s}), append(texts, s.Text), ""
		}
	}
	ix.Glossary = glossaryTerms(pages, numbers)
	terms := make(chan postings, 1)
	go func() { terms <- gather(all) }()
	for first := 0; first < len(texts); {
		end := first
		for size := 0; end < len(texts) && size < passageBytes; end++ {
			size += len(texts[end])
		}
		data, err := script(fmt.Sprint(first), texts[first:end])
		if err != nil {
			return err
		}
		hash := sha256.Sum256(data)
		name := fmt.Sprintf("search/text-%x.js", hash[:6])
		if err := sink.Put(name, data); err != nil {
			return err
		}
		ix.Passages = append(ix.Passages, [2]any{first, name})
		first = end
	}
	ix.Terms, ix.Postings = (<-terms).encode()
	data, err := script("index", ix)
	if err != nil {
		return err
	}
	return sink.Put(Path, data)
}

func script(key string, value any) ([]byte, error) {
	out := bytes.NewBufferString(`self.searchData["` + key + `"]=`)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return out.Bytes(), err
}
