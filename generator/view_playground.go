package generator

import (
	"html/template"

	"github.com/brokerlab-dev/brokerlab/internal/ui/playground"
)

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

// opening gives a template the playground's first view.
type opening struct{ *playground.Opening }

// Part is the content of the element with that data-part name.
func (o opening) Part(name string) template.HTML { return template.HTML(o.Parts[name]) }

// Opening draws the case that the playground opens on, or the blank scenario if there is no gallery.
func (v *view) Opening(gallery []playground.Category) (opening, error) {
	subject := playground.Subject{Links: v.Links}
	if len(gallery) > 0 {
		subject.Source = gallery[0].Cases[0].Broken
	}
	drawn, err := playground.DrawOpening(v.Catalog, subject)
	return opening{drawn}, err
}
