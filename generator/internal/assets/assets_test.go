package assets

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
)

func files(texts map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range texts {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func emptyPrograms() fstest.MapFS {
	texts := map[string]string{"go.mod": "", "go.sum": "", profile: ""}
	for _, p := range programs {
		texts[p.dir+"/main.go"] = "package main"
	}
	return files(texts)
}

func static() fstest.MapFS {
	return files(map[string]string{
		workerSource:                    `postMessage("ready")`,
		"static/ts/page/main.ts":        `import {name} from "./name"; console.log(name, DATA_SCRIPTS)`,
		"static/ts/page/name.ts":        `export const name: string = "first"`,
		"static/ts/page/early.entry.ts": `console.log(1)`,
		"static/css/page.css":           `@import "./page/part.css";`,
		"static/css/page/part.css":      `p { color : red }`,
		"static/css/.#page.css":         `an editor's lock {`,
	})
}

func build(fsys fstest.MapFS) (*Set, error) {
	return Build(fsys, Modules{FirstModule: {Gzipped: []byte("abc"), Runtime: []byte("globalThis.Go = 1")}, "importer": {Gzipped: []byte("abd")}}, &catalog.Catalog{})
}

func TestBundlesAreNamedAfterTheirContent(t *testing.T) {
	fsys := static()
	first, err := build(fsys)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"page.js": strings.TrimPrefix(first.Path("engine.js"), Dir+"/"), "early.js": "console.log(1)", "page.css": "p{color:red}",
		"engine.js": `brokerlabEngine="YWJj";`, "module-importer.js": `brokerlabImporter="YWJk";`, "brokers.js": "brokerlabBrokers=",
	} {
		if got := string(first.Files[first.Path(name)]); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q: %s", name, want, got)
		}
	}

	fsys["static/ts/page/name.ts"].Data = []byte(`export const name = "second"`)
	second, err := build(fsys)
	if err != nil {
		t.Fatal(err)
	}
	if first.Path("page.js") == second.Path("page.js") || first.Path("page.css") != second.Path("page.css") {
		t.Errorf("an edit to a script turned %v into %v", first.paths, second.paths)
	}
}

func TestAFaultIsReportedAtItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nexport const name = ;":    "static/ts/page/name.ts:2:21: ",
		`export * from "left-pad"`:   `static/ts/page/name.ts:1:15: there is no "left-pad"`,
		`export * from "../../../x"`: `there is no "../../../x"`,
	} {
		fsys := static()
		fsys["x.ts"] = &fstest.MapFile{Data: []byte("export const name = 1")}
		fsys["static/ts/page/name.ts"].Data = []byte(text)
		if _, err := build(fsys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestOnlyWhatTheModuleImportsDecidesItsDigest(t *testing.T) {
	sources, err := moduleSources(files(map[string]string{
		"go.mod": "", "go.sum": "", profile: "",
		"wasm/main.go":      `package main; import ("fmt"; "` + modulePath + `sim")`,
		"sim/sim.go":        "package sim",
		"sim/sim_test.go":   "package sim",
		"generator/site.go": "package generator",
	}), "wasm")
	if got, want := slices.Sorted(maps.Keys(sources)), []string{profile, "go.mod", "go.sum", "sim/sim.go", "wasm/main.go"}; err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %v, %v; want %v", got, err, want)
	}
	before := sources.digest("go1.26")
	if sources.digest("go1.27") == before {
		t.Error("another Go gives the same digest")
	}
	if sources["sim/sim.go"] = []byte("package mis"); sources.digest("go1.26") == before {
		t.Error("another source gives the same digest")
	}
}

func TestWithoutGoTheErrorSaysWhatToDo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Compile(t.Context(), emptyPrograms())
	if err == nil || !strings.Contains(err.Error(), "make dist") {
		t.Errorf("got %v", err)
	}
}

func TestAFailedRewriteIsAnErrorAndAnUntestedGoIsLeftAlone(t *testing.T) {
	const cutShort = "\x00asm"
	if _, err := optimise([]byte(cutShort), "go1.26.1"); err == nil {
		t.Error("the error was swallowed")
	}
	if wasm, err := optimise([]byte(cutShort), "go1.99.0"); err != nil || string(wasm) != cutShort {
		t.Errorf("got %q, %v", wasm, err)
	}
}
