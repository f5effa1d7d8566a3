package generator

import "github.com/brokerlab-dev/brokerlab/internal/ui/playground"

// Shelves is the released name of Categories, which teams' copies of playground.html call.
func (v *view) Shelves() ([]playground.Category, error) { return v.Categories() }

// Categories arranges the gallery by symptom, with each case both broken and fixed.
func (v *view) Categories() ([]playground.Category, error) {
	files := map[string]string{}
	for _, exhibit := range v.Gallery() {
		files[exhibit.Path] = exhibit.Source
	}
	return playground.Gallery(v.Catalog, files)
}
