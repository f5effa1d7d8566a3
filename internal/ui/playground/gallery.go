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
)

// Shelf is the gallery's cases of one symptom.
type Shelf struct {
	ID    string `json:"id"`
	Label string `json:"-"`
	Cases []Case `json:"cases"`
}

// Case is a fault and its mend.
type Case struct {
	ID     string          `json:"id"`
	Title  string          `json:"-"`
	Broker *catalog.Broker `json:"-"`
	Broken string          `json:"broken"`
	Mended string          `json:"mended"`
}

// symptoms orders the shelves. A folder of another name comes after them.
var symptoms = []string{"handled-twice", "lost", "stuck", "out-of-order", "idle-workers", "growing-backlog"}

// openingCase leads its shelf, and so is what the playground opens on.
const openingCase = "handled-twice/sqs-visibility"

// Gallery pairs the scenarios SYMPTOM/NAME-broken and SYMPTOM/NAME-mended, given by name.
func Gallery(brokers *catalog.Catalog, files map[string]string) ([]Shelf, error) {
	var shelves []Shelf
	for _, file := range slices.Sorted(maps.Keys(files)) {
		stem, isBroken := strings.CutSuffix(file, "-broken")
		if !isBroken {
			continue
		}
		mended, ok := files[stem+"-mended"]
		if !ok {
			return nil, diag.Problem{Pos: diag.Pos{File: path.Join("content/scenarios", file+".yaml")}, What: "this case of the gallery has no mend", Remedy: "add " + path.Base(stem) + "-mended.yaml beside it"}
		}
		s, err := scenario.Parse(file, []byte(files[file]))
		if err != nil {
			return nil, err
		}
		symptom := path.Base(path.Dir(file))
		c := Case{ID: symptom + "/" + path.Base(stem), Title: cmp.Or(s.Title, path.Base(stem)), Broker: brokers.Get(s.Broker)}
		if c.Broken, err = withoutExpect(files[file]); err != nil {
			return nil, err
		}
		if c.Mended, err = withoutExpect(mended); err != nil {
			return nil, err
		}
		if len(shelves) == 0 || shelves[len(shelves)-1].ID != symptom {
			letters := []rune(strings.ReplaceAll(symptom, "-", " "))
			shelves = append(shelves, Shelf{ID: symptom, Label: strings.ToUpper(string(letters[0])) + string(letters[1:])})
		}
		shelf := &shelves[len(shelves)-1]
		if c.ID == openingCase {
			shelf.Cases = slices.Insert(shelf.Cases, 0, c)
		} else {
			shelf.Cases = append(shelf.Cases, c)
		}
	}
	// As unsigned, "not found" sorts last.
	slices.SortStableFunc(shelves, func(a, b Shelf) int {
		return cmp.Compare(uint(slices.Index(symptoms, a.ID)), uint(slices.Index(symptoms, b.ID)))
	})
	return shelves, nil
}

// withoutExpect drops the tests of a case, which the reader's first change would break.
func withoutExpect(source string) (string, error) {
	text, err := scenario.Set([]byte(source), "expect=null")
	return string(text), err
}
