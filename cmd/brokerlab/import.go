package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

func importCommand() *cobra.Command {
	var options importer.Options
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Print the scenario for a real topology file",
		Long: `Print a scenario for RabbitMQ definitions, a CloudFormation or SAM template, the
output of terraform show -json, or NATS stream and consumer JSON. The format is
told from the content. Traffic and handlers are assumed, and marked so. What could
not be resolved or modelled is listed on standard error.`,
		Example: `  brokerlab import template.yaml > orders.yaml
  brokerlab import definitions.json --vhost shop | brokerlab run -
  terraform show -json | brokerlab import -`,
		Args:              oneFile,
		ValidArgsFunction: completeFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			in, err := readInput(cmd, args[0], importer.MaxBytes)
			if err != nil {
				return err
			}
			imported, err := importer.Import(in.brokers, in.name, in.src, options)
			if err != nil {
				return err
			}
			printProblems(cmd, imported.Notes)
			_, err = io.WriteString(cmd.OutOrStdout(), imported.Scenario)
			return err
		},
	}
	registerVHost(cmd, &options.VHost)
	return cmd
}

func registerVHost(cmd *cobra.Command, vhost *string) {
	cmd.Flags().StringVar(vhost, "vhost", "", "read RabbitMQ's virtual host `NAME`, in place of the one with the most queues")
}

func printProblems(cmd *cobra.Command, problems diag.List) {
	for _, problem := range problems {
		cmd.PrintErrln(printable(problem.Error()))
	}
}
