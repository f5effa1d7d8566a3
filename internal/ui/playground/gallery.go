package playground

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
)

// Category is the gallery's cases for one symptom.
type Category struct {
	ID    string `json:"id"`
	Label string `json:"-"`
	Cases []Case `json:"cases"`
}

// Case is a scenario with a fault, and the same one fixed.
type Case struct {
	ID     string          `json:"id"`
	Title  string          `json:"-"`
	Broker *catalog.Broker `json:"-"`
	// Descriptions are those of both versions, so that the page can tell when one no longer fits an edited scenario.
	Descriptions []markup.HTML `json:"descriptions"`
	Broken       string        `json:"broken"`
	Fixed        string        `json:"mended"` // Teams' copies of the released template use this key.
}

// symptoms orders the categories. A folder of another name comes after them.
var symptoms = []string{"handled-twice", "lost", "stuck", "out-of-order", "idle-workers", "growing-backlog"}

// openingCase leads its category, and so is what the playground opens on.
const openingCase = "handled-twice/sqs-visibility"

// Gallery pairs the scenarios SYMPTOM/NAME-broken and SYMPTOM/NAME-mended, given by name.
func Gallery(brokers *catalog.Catalog, files map[string]string) ([]Category, error) {
	var categories []Category
	for _, file := range slices.Sorted(maps.Keys(files)) {
		stem, isBroken := strings.CutSuffix(file, "-broken")
		if !isBroken {
			continue
		}
		fixed, ok := files[stem+"-mended"]
		if !ok {
			return nil, diag.Problem{Pos: diag.Pos{File: path.Join("content/scenarios", file+".yaml")}, What: "this case of the gallery has no fixed version", Remedy: "add " + path.Base(stem) + "-mended.yaml beside it"}
		}
		s, err := scenario.Parse(file, []byte(files[file]))
		if err != nil {
			return nil, err
		}
		symptom := path.Base(path.Dir(file))
		c := Case{ID: symptom + "/" + path.Base(stem), Title: cmp.Or(s.Title, path.Base(stem)), Broker: brokers.Get(s.Broker)}
		after, err := scenario.Parse(stem+"-mended", []byte(fixed))
		if err != nil {
			return nil, err
		}
		c.Descriptions = []markup.HTML{markup.Inline(s.Description), markup.Inline(after.Description)}
		if c.Broken, err = withoutExpect(files[file]); err != nil {
			return nil, err
		}
		if c.Fixed, err = withoutExpect(fixed); err != nil {
			return nil, err
		}
		if len(categories) == 0 || categories[len(categories)-1].ID != symptom {
			letters := []rune(strings.ReplaceAll(symptom, "-", " "))
			categories = append(categories, Category{ID: symptom, Label: strings.ToUpper(string(letters[0])) + string(letters[1:])})
		}
		category := &categories[len(categories)-1]
		if c.ID == openingCase {
			category.Cases = slices.Insert(category.Cases, 0, c)
		} else {
			category.Cases = append(category.Cases, c)
		}
	}
	// As an unsigned number, the -1 of an unknown symptom sorts last.
	slices.SortStableFunc(categories, func(a, b Category) int {
		return cmp.Compare(uint(slices.Index(symptoms, a.ID)), uint(slices.Index(symptoms, b.ID)))
	})
	return categories, nil
}

// withoutExpect drops the tests of a case, which the reader's first change would break.
func withoutExpect(source string) (string, error) {
	text, err := scenario.Set([]byte(source), "expect=null")
	return string(text), err
}
