package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type matchFlags struct {
	broker, filter, message string
}

func matchCommand() *cobra.Command {
	var flags matchFlags
	cmd := &cobra.Command{
		Use:   "match --broker ID --filter TEXT --message JSON",
		Short: "Test a filter in a broker's own language",
		Long: `Say whether a message passes a filter. The message is JSON with the keys subject,
headers and body; on eventbridge, body is the whole event. On rabbitmq a filter in
JSON is a headers binding. On sns a message with a body alone is filtered by its
body. The exit status is 0 for a match and 1 for none.`,
		Example: `  brokerlab match --broker rabbitmq --filter 'orders.#' --message '{"subject": "orders.eu.new"}'
  brokerlab match --broker eventbridge --filter '{"source": [{"prefix": "shop."}]}' \
    --message '{"body": {"source": "shop.orders"}}'`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.run(cmd) },
	}
	cmd.Flags().StringVar(&flags.broker, "broker", "", "use the language of broker `ID`")
	cmd.Flags().StringVar(&flags.filter, "filter", "", "the filter, as `TEXT`")
	cmd.Flags().StringVar(&flags.message, "message", "", "the message, as `JSON`")
	completeBrokers(cmd, "broker")
	return cmd
}

func (f *matchFlags) run(cmd *cobra.Command) error {
	var missing []string
	for _, name := range []string{"broker", "filter", "message"} {
		if !cmd.Flags().Changed(name) {
			missing = append(missing, "--"+name)
		}
	}
	if len(missing) > 0 {
		return usageError(cmd, "this needs "+strings.Join(missing, " and "))
	}
	settings, err := teamOf(".")
	if err != nil {
		return err
	}
	brokers := settings.Brokers
	id, err := simulator.BrokerID(brokers, f.broker)
	if err != nil {
		return err
	}
	matched, err := simulator.Match(brokers, id, f.filter, f.message)
	if err != nil {
		return err
	}
	if matched {
		return printText(cmd, []string{"match"})
	}
	if err := printText(cmd, []string{"no match"}); err != nil {
		return err
	}
	return errNegative
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usageError(cmd, yamlfile.Quote(args[0])+" is not a flag or its value")
	}
	return nil
}
