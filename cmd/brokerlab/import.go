package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

func importCommand() *cobra.Command {
	var options importer.Options
	cmd := &cobra.Command{
		Use:   "import PATH...",
		Short: "Print one scenario for the queues and topics that real files declare",
		Long: `Print one scenario for Terraform, CloudFormation or SAM templates, serverless.yml,
Kubernetes manifests, Spring Boot configuration, RabbitMQ definitions, and NATS
stream and consumer JSON. Folders are walked, and what the files say of the same
queue or topic is joined. Traffic and handlers are assumed, and marked so. What is
unknown or not modelled is listed on standard error. If a file cannot be read, the
scenario is printed without it and the exit status is 2.`,
		Example: `  brokerlab import . > orders.yaml
  brokerlab import definitions.json --vhost shop | brokerlab run -
  kustomize build overlays/prod | brokerlab import - services --profile prod`,
		Args: somePaths,
		RunE: func(cmd *cobra.Command, paths []string) error { return runImport(cmd, paths, options) },
	}
	registerSelectors(cmd, &options.VHost, &options.Profile, &options.Stage)
	return cmd
}

func runImport(cmd *cobra.Command, paths []string, options importer.Options) error {
	team, err := teamOfAll(cmd, paths)
	if err != nil {
		return err
	}
	files, err := readPaths(cmd, paths)
	if err != nil {
		return err
	}
	imported, err := importer.ImportFiles(team.Brokers, files, options)
	if err != nil {
		return err
	}
	printProblems(cmd, imported.Notes)
	if _, err = io.WriteString(cmd.OutOrStdout(), imported.Scenario); err == nil && slices.ContainsFunc(imported.Notes, func(p diag.Problem) bool { return !p.Warning }) {
		return errBadFiles
	}
	return err
}

// registerSelectors adds the flags that pick one of several deployments in the same files.
func registerSelectors(cmd *cobra.Command, vhost, profile, stage *string) {
	cmd.Flags().StringVar(vhost, "vhost", "", "read only RabbitMQ's virtual host `NAME`; a file by itself otherwise gives the one with the most queues")
	cmd.Flags().StringVar(profile, "profile", "", "activate the Spring profiles `NAMES`, with commas, in place of the files' own")
	cmd.Flags().StringVar(stage, "stage", "", "read serverless.yml for the stage `NAME`, in place of its own")
}

func printProblems(cmd *cobra.Command, problems diag.List) {
	for _, problem := range problems {
		cmd.PrintErrln(printable(problem.Error()))
	}
}
