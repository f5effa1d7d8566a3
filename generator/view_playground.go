package generator

import "github.com/brokerlab-dev/brokerlab/internal/ui/playground"

// Shelves arranges the gallery by symptom, each fault with its mend.
func (v *view) Shelves() ([]playground.Shelf, error) {
	files := map[string]string{}
	for _, exhibit := range v.Gallery() {
		files[exhibit.Path] = exhibit.Source
	}
	return playground.Gallery(v.Catalog, files)
}
