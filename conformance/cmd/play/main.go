// Command play runs a scenario file on a real broker, and prints the result as
// `brokerlab run --json` does:
//
//	go run ./cmd/play scenarios/crash.yaml broker=nsq groups.billing.ack_timeout=3s
//
// What follows the file are changes, as for --set.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(args []string) (err error) {
	if len(args) == 0 {
		return errors.New("usage: play FILE [PATH=VALUE ...]")
	}
	source, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	s, err := scenario.Parse(args[0], source, args[1:]...)
	if err != nil {
		return err
	}
	name, ok := servers.For(s.Broker)
	if !ok {
		return fmt.Errorf("%s: no server runs %q; name another with broker=ID", args[0], s.Broker)
	}
	if err = harness.Supported(s); err != nil {
		return err
	}
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	server, err := servers.Start(ctx, name)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	outcome, err := drivers.Run(ctx, server, s)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(outcome.Result)
}
