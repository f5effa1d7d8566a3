// Package navigation orders a site's pages, and says what surrounds each one:
// its sidebar and the pages before and after it.
//
// A sidebar has a bounded size, or a site's bytes would grow with the square of
// its pages.
package navigation

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
)

// Entry is a page as other pages list it. Href leads there from the site's root.
type Entry struct {
	Href, Title, Description string
	// Section and Order come from the front matter; Order is +Inf without one.
	Section string
	Order   float64
	// Broker is set on a system's page.
	Broker *catalog.Broker
	// Label is a shorter title for the sidebar, and may be empty.
	Label string
	// Depth counts the folders between the page and its section.
	Depth int
	// Inside counts the pages and folders directly under a folder's index.
	Inside int
}

// Unordered is the Order of a page that states none.
var Unordered = math.Inf(1)

// Folder is the top-level folder of an address, or "" for one at the root.
func Folder(href string) string {
	if folder, _, nested := strings.Cut(href, "/"); nested {
		return folder
	}
	return ""
}

// Name makes a title of a file's or folder's name: dead-letters gives Dead letters.
func Name(file string) string {
	words := cmp.Or(strings.TrimSpace(strings.NewReplacer("-", " ", "_", " ", "%20", " ").Replace(path.Base(file))), file)
	if slices.Contains([]string{"api", "cli", "faq", "sdk", "http", "ssl", "tls", "aws"}, words) {
		return strings.ToUpper(words)
	}
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}
