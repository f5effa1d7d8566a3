package assets

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// namespace marks the files that esbuild reads through us, and not from disk.
const namespace = "fs"

var loaders = map[string]api.Loader{".ts": api.LoaderTS, ".js": api.LoaderJS, ".css": api.LoaderCSS}

// bundle builds each entry point, and returns the results under the same names.
func bundle(fsys fs.FS, entries, constants map[string]string) (map[string][]byte, error) {
	var points []api.EntryPoint
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		points = append(points, api.EntryPoint{
			InputPath:  entries[name],
			OutputPath: strings.TrimSuffix(name, path.Ext(name)),
		})
	}
	built := api.Build(api.BuildOptions{
		EntryPointsAdvanced: points,
		Outdir:              Dir,
		Bundle:              true,
		Format:              api.FormatIIFE,
		Target:              api.ES2022,
		MinifyWhitespace:    true,
		MinifyIdentifiers:   true,
		MinifySyntax:        true,
		Define:              constants,
		Banner:              map[string]string{"js": `"use strict";`},
		Plugins:             []api.Plugin{readFrom(fsys)},
	})
	if len(built.Errors) > 0 {
		return nil, problems(built.Errors)
	}
	bundles := map[string][]byte{}
	for _, file := range built.OutputFiles {
		bundles[filepath.Base(file.Path)] = file.Contents
	}
	return bundles, nil
}

func readFrom(fsys fs.FS) api.Plugin {
	return api.Plugin{Name: "static", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			if args.Kind == api.ResolveCSSURLToken {
				return api.OnResolveResult{Path: args.Path, External: true}, nil
			}
			file := path.Join(path.Dir(args.Importer), args.Path)
			for _, candidate := range []string{file, file + ".ts", file + "/index.ts"} {
				if info, err := fs.Stat(fsys, candidate); err == nil && !info.IsDir() && strings.HasPrefix(candidate, "static/") {
					return api.OnResolveResult{Path: candidate, Namespace: namespace}, nil
				}
			}
			return api.OnResolveResult{}, fmt.Errorf("there is no %q under static/; import a file by its relative path", args.Path)
		})
		build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: namespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			loader, ok := loaders[path.Ext(args.Path)]
			if !ok {
				loader = api.LoaderText
			}
			content, err := fs.ReadFile(fsys, args.Path)
			text := string(content)
			return api.OnLoadResult{Contents: &text, Loader: loader}, err
		})
	}}
}

func minify(script []byte) (string, error) {
	out := api.Transform(string(script), api.TransformOptions{
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	return string(out.Code), problems(out.Errors).Err()
}

func problems(messages []api.Message) diag.List {
	var list diag.List
	for _, message := range messages {
		var pos diag.Pos
		if at := message.Location; at != nil {
			pos = diag.Pos{File: strings.TrimPrefix(at.File, namespace+":"), Line: at.Line, Column: at.Column + 1}
		}
		list.Add(pos, message.Text, "")
	}
	return list
}
