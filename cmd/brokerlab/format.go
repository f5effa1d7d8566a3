package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// The formats that several commands have.
const (
	textFormat     = "text"
	jsonFormat     = "json"
	markdownFormat = "markdown"
)

// format is the --format flag, together with switches such as --json that stand for one of its values.
type format struct {
	name    string
	choices []string
}

// register adds --format, which takes text, json and any other formats given, and --json.
func (f *format) register(cmd *cobra.Command, jsonUsage string, others ...string) {
	f.choices = append([]string{textFormat, jsonFormat}, others...)
	last := len(f.choices) - 1
	cmd.Flags().StringVar(&f.name, "format", textFormat, "print the result as `FORMAT`: "+strings.Join(f.choices[:last], ", ")+" or "+f.choices[last])
	cmd.Flags().Bool(jsonFormat, false, jsonUsage)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(f.choices, cobra.ShellCompDirectiveNoFileComp))
}

// chosen returns the format that the flags ask for. Call it before any slow work.
func (f *format) chosen(cmd *cobra.Command) (string, error) {
	name, source := yamlfile.Fold(f.name), ""
	if !slices.Contains(f.choices, name) {
		return "", diag.Problem{What: "--format cannot be " + yamlfile.Quote(f.name), Remedy: "use one of " + strings.Join(f.choices, ", ")}
	}
	if cmd.Flags().Changed("format") {
		source = "--format " + name
	}
	for _, choice := range f.choices {
		if on, _ := cmd.Flags().GetBool(choice); on && source != "" && choice != name {
			return "", usageError(cmd, source+" and --"+choice+" cannot be used together")
		} else if on {
			name, source = choice, "--"+choice
		}
	}
	return name, nil
}
