package generator

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"html"
	"path"
	"strings"

	"github.com/brokerlab-dev/brokerlab/generator/internal/inspect"
	"github.com/brokerlab-dev/brokerlab/generator/internal/links"
	"github.com/brokerlab-dev/brokerlab/generator/internal/navigation"
	"github.com/brokerlab-dev/brokerlab/generator/internal/output"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/generator/internal/search"
)

// The files that a build writes besides pages and assets.
const (
	brokersFile = "brokers.json"
	llmsFile    = "llms.txt"
	sitemapFile = "sitemap.xml"
	// A service worker controls only the files in its own folder and below.
	offlineFile = "sw.js"
)

// These bundles are not published among the assets.
const (
	offlineBundle = "offline.js"
	reloadScript  = "reload.js"
	reloadStyle   = "reload.css"
)

func (s *site) generatedFiles() []string {
	files := []string{brokersFile, llmsFile, offlineFile, search.Path, sitemapFile}
	if !links.IsExternal(s.settings.BaseURL) { // a sitemap takes only full addresses
		return files[:len(files)-1]
	}
	return files
}

func (s *site) bundle(name string) []byte { return s.assets.Files[s.assets.Path(name)] }

// writeFiles writes the assets, the broker data and the files that are copied.
func (s *site) writeFiles(sink output.Sink) error {
	for name, data := range s.assets.Files {
		if name == s.assets.Path(offlineBundle) || name == s.assets.Path(reloadScript) || name == s.assets.Path(reloadStyle) {
			continue
		}
		if err := sink.Put(name, data); err != nil {
			return err
		}
	}
	for name, file := range s.copies {
		data, err := project.Read(s.sources, file)
		s.report(err)
		if err := sink.Put(name, data); err != nil {
			return err
		}
	}
	data, err := json.Marshal(s.brokers)
	if err != nil {
		return err
	}
	return sink.Put(brokersFile, data)
}

// writeListings writes the lists of pages that machines read.
func (s *site) writeListings(sink output.Sink) error {
	if s.publishes(sitemapFile) && s.copies[sitemapFile] == "" {
		if err := sink.Put(sitemapFile, s.sitemap()); err != nil {
			return err
		}
	}
	return sink.Put(llmsFile, s.llms())
}

func (s *site) sitemap() []byte {
	out := bytes.NewBufferString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n")
	for _, p := range s.pages {
		if p.url != notFoundURL {
			fmt.Fprintf(out, "<url><loc>%s</loc></url>\n", html.EscapeString(s.settings.BaseURL+p.Href))
		}
	}
	return append(out.Bytes(), "</urlset>\n"...)
}

// llms follows the format of llmstxt.org: a title, a summary, and lists of links.
func (s *site) llms() []byte {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	label := strings.NewReplacer("[", `\[`, "]", `\]`)
	out := fmt.Appendf(nil, "# %s\n", oneLine(s.settings.Title))
	if s.settings.Description != "" {
		out = fmt.Appendf(out, "\n> %s\n", oneLine(s.settings.Description))
	}
	more := navigation.Section{Title: "More"}
	for _, p := range s.pages {
		if p.inMasthead() {
			more.Pages = append(more.Pages, p.Entry)
		}
	}
	more.Pages = append(more.Pages, navigation.Entry{
		Href: brokersFile, Title: "Broker data", Description: "Each broker's terms, defaults and limits with their sources, as JSON.",
	})
	for _, section := range append(s.tree.Below(""), more) {
		out = fmt.Appendf(out, "\n## %s\n\n", oneLine(section.Title))
		for _, e := range section.Pages {
			line := fmt.Sprintf("- [%s](%s): %s", label.Replace(e.Title), e.Href, e.Description)
			out = append(out, strings.TrimSuffix(oneLine(line), ":")+"\n"...)
		}
	}
	return out
}

// searchable lists the pages for the search index, which leaves out generated index pages.
func (s *site) searchable() (pages []search.Page) {
	for _, p := range s.pages {
		switch {
		case p.url == notFoundURL, path.Base(p.url) == homeURL && p.source.File == "":
		case p.layout == "app" && p.source.File == "": // its text is the labels of controls
			pages = append(pages, search.Page{URL: p.Href, Title: p.Title, Sections: []inspect.Section{{Text: p.Description}}})
		default:
			pages = append(pages, search.Page{
				URL: p.Href, Title: p.Title, Keywords: p.meta.Strings("keywords"), Kind: p.searchKind(), Sections: p.rendered.sections,
			})
		}
	}
	return pages
}

func (p *page) searchKind() search.Kind {
	switch {
	case p.isGlossary():
		return search.Glossary
	case p.record != nil, p.url == evidenceURL, navigation.Folder(p.url) == "evidence":
		return search.Evidence
	case navigation.Folder(p.url) == "tools":
		return search.Tool
	}
	return search.Explanation
}

func (s *site) writeSearch(sink output.Sink) error {
	return search.Write(sink, s.searchable(), s.factsFrom("").Concepts())
}

// writeOffline writes the service worker, with the digest of every file before
// it. Any change to the site thus changes the worker, which makes browsers update.
func (s *site) writeOffline(recorder *output.Recorder) error {
	digests := map[string]string{}
	for name, digest := range recorder.Digests() {
		if name != sitemapFile && !project.ForHost(name) {
			digests[links.Href(name)] = digest
		}
	}
	files, err := json.Marshal(digests)
	if err != nil {
		return err
	}
	version := sha256.Sum256(files)
	return recorder.Put(offlineFile, fmt.Appendf(nil, "self.site={version:\"%x\",files:%s};\n%s", version[:8], files, s.bundle(offlineBundle)))
}
