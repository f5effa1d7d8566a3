package generator

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/brokerlab-dev/brokerlab/generator/internal/assets"
	"github.com/brokerlab-dev/brokerlab/generator/internal/output"
	"github.com/brokerlab-dev/brokerlab/generator/internal/project"
	"github.com/brokerlab-dev/brokerlab/generator/internal/search"
	"github.com/brokerlab-dev/brokerlab/generator/internal/server"
	"github.com/brokerlab-dev/brokerlab/generator/internal/watch"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Update is the outcome of one build under Serve.
type Update struct {
	// URL is where the site is served.
	URL string
	// Changed names the files that caused the build, and is empty for the first.
	Changed []string
	Summary
	// Failed is true if the build had errors, so that the previous site is still served.
	Failed bool
}

// Serve builds the site, serves it at a loopback address, and builds it again
// whenever a source changes, until ctx ends. While a build has problems, pages
// show them over the last good site. It writes no files.
func Serve(ctx context.Context, opts Options, address string, report func(Update)) error {
	listener, err := listen(address)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	sources, err := project.Open(opts.Dir, opts.BuiltIn)
	if err != nil {
		return err
	}
	d := &draft{opts: opts, sources: sources, stale: true}
	defer d.close()
	watcher, err := watch.Start(opts.Dir)
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Close() }()
	if opts.modules == nil {
		if opts.modules, err = assets.Compile(ctx, opts.BuiltIn); err != nil {
			return err
		}
	}

	url := "http://" + listener.Addr().String() + "/"
	opts.BaseURL = url
	d.opts = opts
	watcher.Poll(d.otherSources())
	if err := d.rebuild(ctx); err != nil {
		return err
	}
	// The first build is shown even if it has problems, as there is no better one.
	shown := server.New(d.snapshot(), d.site.bundle(reloadScript), d.site.bundle(reloadStyle))
	ctx, stop := context.WithCancelCause(ctx)
	web := &http.Server{Handler: shown, ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
	defer shutDown(web)
	defer stop(nil) // ends the pages' event streams
	go func() { stop(web.Serve(listener)) }()

	var stopped error // Why the last build made no site, such as a folder that is missing for now.
	for update := (Update{URL: url}); err == nil; {
		if stopped == nil {
			update.Summary, stopped = d.site.summary()
		} else {
			update.Problems = lines(diag.From(stopped))
			update.Report = update.Problems
		}
		if update.Failed = stopped != nil; update.Failed {
			shown.Fail(update.Problems)
		} else if update.Changed != nil {
			shown.Publish(d.snapshot())
		}
		watcher.Poll(d.otherSources())
		report(update)
		if update.Changed, err = watcher.Next(ctx); err == nil {
			stopped = d.update(ctx, update.Changed)
			err = ctx.Err()
		}
	}
	if ctx.Err() == nil {
		return err
	}
	if cause := context.Cause(ctx); errors.As(cause, new(*net.OpError)) {
		return cause
	}
	return nil
}

// shutDown gives requests in progress a second to finish.
func shutDown(web *http.Server) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if web.Shutdown(ctx) != nil {
		_ = web.Close()
	}
}

func listen(address string) (net.Listener, error) {
	if strings.HasPrefix(address, ":") {
		address = "127.0.0.1" + address
	}
	if !server.Loopback(address) {
		return nil, diag.Problem{
			What:   fmt.Sprintf("%q is not a loopback address", address),
			Remedy: "write it like 127.0.0.1:8080; to show the site to others, build it and publish the folder",
		}
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, diag.Problem{What: "cannot serve: " + err.Error(), Remedy: "give --addr another port, or 127.0.0.1:0 for any that is free"}
	}
	return listener, nil
}

// snapshot returns the draft's files as they are now. The search index is made on first use,
// since writing it would take longer than the rest of a small change.
func (d *draft) snapshot() server.Site {
	files, pages, names := d.files.Files(), d.site.searchable(), d.site.factsFrom("").Concepts()
	index := sync.OnceValue(func() map[string][]byte {
		var written output.Memory
		_ = search.Write(&written, pages, names) // memory cannot fail
		return written.Files()
	})
	return func(name string) ([]byte, bool) {
		data, ok := files[name]
		if !ok && strings.HasPrefix(name, "search/") {
			data, ok = index()[name]
		}
		return data, ok
	}
}
