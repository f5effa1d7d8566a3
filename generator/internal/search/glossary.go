package search

import (
	"regexp"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/links"
)

// term is an entry of the glossary, as search uses it.
type term struct {
	// Names are its heading, and then its abbreviations and other spellings.
	Names []string `json:"names"`
	// Section is the number of the section that explains it: the one that the
	// entry's "See" link leads to, or else the entry itself.
	Section int `json:"section"`
}

// otherNames matches a sentence such as "Also: DLQ, dead-letter topic."
var otherNames = regexp.MustCompile(`\bAlso: (.+?)\.(?: |$)`)

func glossaryTerms(pages []Page, numbers map[string]int) []term {
	terms := []term{}
	for _, page := range pages {
		for i := 0; page.Kind == Glossary && i < len(page.Sections); i++ {
			entry := page.Sections[i]
			t := term{Names: []string{entry.Heading}, Section: numbers[page.URL+"#"+entry.ID]}
			if match := otherNames.FindStringSubmatch(entry.Text); match != nil {
				t.Names = append(t.Names, strings.Split(match[1], ", ")...)
			}
			link := links.Resolve(links.Unescape(page.URL), entry.SeeAlso)
			number, explained := numbers[strings.TrimSuffix(links.Href(link.File)+"#"+link.Anchor, "#")]
			if explained = explained && entry.SeeAlso != ""; explained {
				t.Section = number
			}
			if entry.ID != "" && (explained || len(t.Names) > 1) {
				terms = append(terms, t)
			}
		}
	}
	return terms
}
