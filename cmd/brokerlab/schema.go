package main

import (
	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of a scenario, for editors",
		Example: "  brokerlab schema > scenario.schema.json",
		Args:    noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return printText(cmd, []string{string(scenario.Schema())})
		},
	}
}
