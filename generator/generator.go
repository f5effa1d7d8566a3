package generator

import (
	"context"
	"io/fs"

	"github.com/brokerlab-dev/brokerlab/generator/internal/assets"
	"github.com/brokerlab-dev/brokerlab/generator/internal/highlight"
	"github.com/brokerlab-dev/brokerlab/generator/internal/output"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Options say what to build.
type Options struct {
	// Dir holds content/, and may hold templates/ and static/.
	Dir string
	// BuiltIn has the files that Dir falls back on, and the simulator's sources.
	BuiltIn fs.FS
	// BaseURL is where the site will be published. It overrides content/site.yaml.
	BaseURL string
	// Links is "warn" to report broken links as warnings, or "strict" to fail on
	// them. If it is empty, content/site.yaml decides, and the default is strict.
	Links string

	// modules replace the compiled simulator when no browser will run it.
	modules assets.Modules
	// highlights lets one build under Serve reuse the highlighted code of the last.
	highlights *highlight.Cache
}

// Summary describes a build.
type Summary struct {
	Pages int
	// Problems each read file:line:column: what is wrong; what to do. A build
	// that succeeds has only warnings.
	Problems []string
	// Report is Problems as people read them. A long one is grouped by cause.
	Report []string
}

// Build writes the site to the folder out. If it fails or is cancelled, out
// stays as it was. The error lists every problem, one a line.
func Build(ctx context.Context, opts Options, out string) (Summary, error) {
	sources, err := project.Open(opts.Dir, opts.BuiltIn)
	if err != nil {
		return Summary{}, err
	}
	defer func() { _ = sources.Close() }()
	folder, err := output.Open(out, opts.Dir, project.Sources)
	if err != nil {
		return Summary{}, err
	}
	defer func() { _ = folder.Close() }()

	sink := output.NewRecorder(folder)
	s, err := build(ctx, opts, sources, sink)
	if err != nil {
		return Summary{}, err
	}
	summary, err := s.summary()
	if err != nil {
		return summary, err
	}
	if err := s.writeSearch(sink); err != nil {
		return summary, err
	}
	if err := s.writeOffline(sink); err != nil {
		return summary, err
	}
	if err := ctx.Err(); err != nil {
		return summary, err
	}
	return summary, folder.Commit()
}

// Check reports what Build would, and writes nothing.
func Check(ctx context.Context, opts Options) (Summary, error) {
	sources, err := project.Open(opts.Dir, opts.BuiltIn)
	if err != nil {
		return Summary{}, err
	}
	defer func() { _ = sources.Close() }()
	opts.modules = assets.Modules{}
	s, err := build(ctx, opts, sources, output.Discard{})
	if err != nil {
		return Summary{}, err
	}
	return s.summary()
}

// build renders a whole site into sink. Errors in the content are recorded as the
// site's problems. The returned error is one that stops a build, such as a full disk.
func build(ctx context.Context, opts Options, sources *project.Project, sink output.Sink) (*site, error) {
	s, err := load(ctx, opts, sources)
	if err != nil {
		return nil, err
	}
	if err := s.render(ctx, s.pages, sink); err != nil {
		return nil, err
	}
	if err := s.writeFiles(sink); err != nil {
		return nil, err
	}
	return s, s.writeListings(sink)
}

func (s *site) summary() (Summary, error) {
	causes := s.problems()
	all := causes.flatten()
	return Summary{Pages: len(s.pages), Problems: lines(all), Report: causes.report()}, all.Err()
}

func lines(problems diag.List) []string {
	var text []string
	for _, problem := range problems {
		text = append(text, problem.Error())
	}
	return text
}
