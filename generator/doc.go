// Package generator builds a static site from a folder of markdown, broker data
// and scenarios. docs/authoring.md describes that folder.
//
// [Build] writes the site to disk, [Check] only reports its problems, [Serve]
// keeps it in memory and updates it on every save, and [Init] starts a project.
//
// # Sites, pages and views
//
// A site is everything that was read from one project: its settings, broker
// data, templates, scenarios and assets, and the list of its pages. Loading a
// site decides the address of every output file, and no two sources may claim
// the same address. A site does not change while its pages are rendered, so they
// are rendered in parallel.
//
// A page is one HTML file. Its body is a markdown file, a template, or the first
// followed by the second. Rendering a page sends its HTML to an output.Sink and
// keeps only what later steps need: its ids, its text for the search index, the
// links that could not be checked yet, and its problems.
//
// A view is the value that a page's templates receive. Projects keep their own
// copies of templates, so a view's exported fields and methods are a public
// interface, although the type is not exported.
//
// # A build
//
// A build loads the site, renders every page, checks every link in the finished
// HTML, writes the search index and the service worker, and only then replaces
// the output folder. It continues after an error in the content, so that one run
// reports all of them, each with its file and line.
//
// The output depends on the input alone, and never on the clock, the order of a
// map or a path of the machine. Its addresses are relative, so it works from
// file:// and under any sub-path. Only the sitemap, the social tags and the 404
// page use the base URL.
//
// # Packages
//
// These packages under internal/ read the project:
//
//   - project opens its files, settings and front matter, and falls back on the built-in files.
//   - runs reads its scenarios, and runs each once however many pages quote it.
//   - theme parses and executes its templates.
//   - assets bundles its scripts and styles, and compiles the simulator to
//     WebAssembly. assets/postlink makes that module smaller and faster.
//
// These turn a page into HTML:
//
//   - markdown renders the text, and knows nothing of brokers or of other pages.
//   - highlight colours code with chroma, and tex turns formulas into MathML.
//   - blocks fills in {{references}} and fenced blocks such as sim and compare.
//   - facts presents the broker data as links, cells and tables.
//   - navigation orders the pages, and chooses each one's sidebar.
//
// These work on finished pages:
//
//   - inspect reads a page's ids, links and text back from its HTML.
//   - links resolves a link, and describes what is wrong with a broken one.
//   - search writes the search index.
//   - output stages the files and puts them in place in one step.
//
// Serve also uses watch, which reports changed files, and server, which serves
// the site from memory and tells open pages to reload.
package generator
