package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/size"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/importer/terraform/hcleval"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the documentation")

func readRepoFile(t *testing.T, name string) string {
	t.Helper()
	src, err := os.ReadFile(filepath.Join("..", "..", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(src)
}

// keepFresh fails if a file is not as wanted, or with -update rewrites it.
func keepFresh(t *testing.T, name, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(filepath.Join("..", "..", name), []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if readRepoFile(t, name) != want {
		t.Errorf("%s is stale; run go test ./cmd/brokerlab -run Docs -update", name)
	}
}

// replaceBetween puts body between the first opening in page and the closing that follows.
func replaceBetween(t *testing.T, page, opening, closing, body string) string {
	t.Helper()
	before, rest, opened := strings.Cut(page, opening)
	_, after, closed := strings.Cut(rest, closing)
	if !opened || !closed {
		t.Fatalf("there is no %q followed by %q", opening, closing)
	}
	return before + opening + body + closing + after
}

func keepPartsFresh(t *testing.T, name string, parts map[string]string) {
	t.Helper()
	page := readRepoFile(t, name)
	for part, body := range parts {
		page = replaceBetween(t, page, "<!-- generated: "+part+" -->\n", "<!-- end -->", "\n"+strings.TrimSpace(body)+"\n\n")
	}
	keepFresh(t, name, page)
}

func markdownRow(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func markdownHead(cells ...string) string {
	return markdownRow(cells...) + strings.Repeat("|---", len(cells)) + "|\n"
}

func codeList(words ...string) string {
	if len(words) == 0 || words[0] == "" {
		return ""
	}
	return "`" + strings.Join(words, "`, `") + "`"
}

func TestDocsOfTheSchema(t *testing.T) {
	keepFresh(t, "docs/scenario.schema.json", string(scenario.Schema()))
}

func TestDocsOfTheCommands(t *testing.T) {
	var page strings.Builder
	for _, cmd := range rootCommand().Commands() {
		if cmd.Example == "" {
			t.Errorf("the help of %s has no example", cmd.Name())
		}
		about := cmd.Long
		if about == "" {
			about = cmd.Short + "."
		}
		example := strings.ReplaceAll(strings.TrimPrefix(cmd.Example, "  "), "\n  ", "\n")
		fmt.Fprintf(&page, "## %s\n\n`brokerlab %s`\n\n%s\n\n```sh\n%s\n```\n\n", cmd.Name(), cmd.Use, about, example)
		flags := ""
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			value, usage := pflag.UnquoteUsage(f)
			if f.DefValue != "" && f.DefValue != "false" && f.DefValue != "[]" {
				usage += " (default " + codeList(f.DefValue) + ")"
			}
			flags += markdownRow(codeList(strings.TrimSpace("--"+f.Name+" "+value)), usage)
		})
		if flags != "" {
			page.WriteString(markdownHead("Flag", "Meaning") + flags + "\n")
		}
	}
	keepPartsFresh(t, "docs/cli.md", map[string]string{"commands": page.String()})
}

func TestDocsOfTheScenario(t *testing.T) {
	brokers := catalogtest.BuiltIn(t)
	var figures []string
	for _, reading := range simulator.Readings(&result.Result{Groups: []result.Group{{Name: "GROUP"}}}) {
		figures = append(figures, reading.Name)
	}
	parts := map[string]string{"brokers": codeList(simulator.BrokerIDs(brokers)...), "figures": codeList(figures...)}
	for _, f := range scenario.Fields() {
		if parts[f.Section] == "" {
			parts[f.Section] = markdownHead("Key", "Takes", "Default", "Meaning")
		}
		parts[f.Section] += markdownRow(codeList(f.Key), takes(f), codeList(f.Default), f.Doc)
	}
	keepPartsFresh(t, "docs/scenario.md", parts)
}

func takes(f scenario.Field) string {
	text := map[string]string{
		"choice": codeList(f.Choices...), "map": "mapping", "counts": "mapping", "expect": "mapping", "any": "anything",
		"autoscale": "[mapping](#autoscale)", "traffic": "rate or curve",
		"cluster": "[mapping](#cluster)", "transaction": "[mapping](#transaction)",
		"retry": "[mapping](#retry)", "handler": "[mapping](#handler)", "dead_letter": "bool or text",
	}[f.Type]
	if text == "" {
		text = f.Type
	}
	switch {
	case f.Min != nil && f.Max != nil:
		text += ", " + number(int(*f.Min)) + " to " + number(int(*f.Max))
	case f.Min != nil:
		text += ", from " + number(int(*f.Min))
	}
	if f.List {
		return "list of " + text
	}
	return text
}

func TestDocsOfTheLimits(t *testing.T) {
	inBytes := func(bytes int64) string { return scenario.Size(bytes).String() }
	table := markdownHead("Of", "What", "At most")
	for _, row := range [][]string{
		{"A scenario", "Its file", inBytes(yamlfile.MaxBytes)},
		{"", "Its keys and values, aliases expanded", number(yamlfile.MaxValues)},
		{"", "Its nesting", number(yamlfile.MaxDepth) + " levels"},
		{"", "Each of `topics`, `producers`, `groups` and `events`", number(scenario.MaxItems) + " items"},
		{"", "Messages in all", number(scenario.MaxMessages)},
		{"", "Workers in all", number(scenario.MaxWorkers)},
		{"", "Partitions in all", number(scenario.MaxPartitions)},
		{"", "A duration, and the time that a producer takes to send", scenario.Duration(scenario.MaxSpan).String()},
		{"A run", "Events", number(engine.BaseEvents) + ", and " + number(engine.EventsPerCopy) + " more for each copy of a message"},
		{"", "Messages held at once, in all groups", number(engine.MaxBacklog)},
		{"", "Memory", inBytes(engine.MaxMemory)},
		{"`sweep`", "Runs", number(batch.MaxSweepRuns)},
		{"`size`", "Seeds", number(size.MaxSeeds)},
		{"`import` and `audit`", "One file", inBytes(source.MaxFileBytes)},
		{"", "Configuration files", number(source.MaxFiles) + ", with " + inBytes(source.MaxTotalBytes) + " in all"},
		{"", "Files and folders walked", number(source.MaxEntries)},
		{"", "Terraform resources and modules, after `count` and `for_each`", number(hcleval.MaxInstances)},
	} {
		table += markdownRow(row...)
	}
	// These are set in TypeScript: static/ts/playground/picked.ts and deploy/worker/run.ts.
	table += markdownRow("The playground", "Dropped configuration files", "2,000, with 32MiB in all") +
		markdownRow("The Cloudflare Worker", "A request", "64KiB") +
		markdownRow("", "A run", "200,000 events and 40MiB of memory")
	keepPartsFresh(t, "docs/limits.md", map[string]string{"limits": table})
}

// The guide shows what the commands print for the template that it shows.
func TestDocsOfImporting(t *testing.T) {
	const name = "content/guides/importing.md"
	page := readRepoFile(t, name)
	_, template, _ := strings.Cut(page, "```yaml title=\"template.yaml\"\n")
	template, _, _ = strings.Cut(template, "```")
	brokers := catalogtest.BuiltIn(t)
	imported, err := importer.Import(brokers, "template.yaml", []byte(template), importer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := audit.File(brokers, "template.yaml", []byte(template), audit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	page = replaceBetween(t, page, "```yaml title=\"orders.yaml\"\n", "```", imported.Scenario)
	page = replaceBetween(t, page, "```text title=\"brokerlab audit template.yaml\"\n", "```", joinParagraphs(auditReport(report)))
	keepFresh(t, name, page)
	keepFresh(t, "content/scenarios/imported-orders.yaml", imported.Scenario)
}
