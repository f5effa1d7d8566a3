// Command brokerlab runs scenarios through the rules of real message brokers,
// and builds the field guide that explains them.
//
// Each file of this package is one command or one piece of terminal output.
// Flags come in and calls go out: the logic lives in internal and generator.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// version is set by the linker in a release.
var version string

// errNegative ends a command that worked and whose answer is no: an expectation
// failed, nothing matched, or an audit found something serious. It has said why.
var errNegative = errors.New("the answer is no")

// errBadFiles ends a command that did what it could without some files, and has reported them.
var errBadFiles = errors.New("some files could not be read")

func main() {
	cmd, err := rootCommand().ExecuteContextC(context.Background())
	if errors.Is(err, errNegative) {
		os.Exit(1)
	} else if errors.Is(err, errBadFiles) {
		os.Exit(2)
	}
	for _, problem := range diag.From(err) {
		if problem.File == "" {
			fmt.Fprint(os.Stderr, cmd.CommandPath()+": ")
		}
		fmt.Fprintln(os.Stderr, printable(problem.Error()))
	}
	if err != nil {
		os.Exit(2)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "brokerlab",
		Short: "A field guide to message brokers that you can run",
		Long: `brokerlab runs a workload through the rules of real message brokers, says what
went wrong and why, and builds the field guide that explains it.

Exit status: 0 for success; 1 if an expectation failed, no set-up met its goal,
nothing matched or an audit found something serious; 2 for bad input or usage.`,
		Example: `  brokerlab run orders.yaml
  brokerlab compare orders.yaml --brokers kafka,sqs,jetstream
  brokerlab size orders.yaml --brokers kafka,sqs,rabbitmq
  brokerlab audit .
  brokerlab serve`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          knownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(
		runCommand(),
		compareCommand(),
		sweepCommand(),
		sizeCommand(),
		linkCommand(),
		matchCommand(),
		importCommand(),
		auditCommand(),
		testCommand(),
		schemaCommand(),
		buildCommand(),
		serveCommand(),
		checkCommand(),
		initCommand(),
	)
	return root
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
