package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/team"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// input is a file named on the command line, and the broker data to read it with.
type input struct {
	name    string
	src     []byte
	brokers *catalog.Catalog
	team    *team.Settings
}

// readInput reads a file, or standard input for "-". It stops one byte past
// the limit on a scenario, which is enough for the parser to refuse it.
func readInput(cmd *cobra.Command, path string) (in input, err error) {
	if in.team, err = teamOf(path); err != nil {
		return in, err
	}
	in.brokers = in.team.Brokers
	from := cmd.InOrStdin()
	if in.name = "<stdin>"; path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return in, fileError("read", path, err)
		}
		defer func() { _ = file.Close() }()
		from, in.name = file, path
	}
	if in.src, err = io.ReadAll(io.LimitReader(from, yamlfile.MaxBytes+1)); err != nil {
		return in, fileError("read", in.name, err)
	}
	return in, nil
}

// explain replaces the many faults of a topology file that was read as a scenario by the one that matters.
func (in input) explain(err error) error {
	// A file past a limit is not read a second time.
	if err != nil && !diag.From(err)[0].TooLarge && importer.Detect(in.src) {
		return diag.Problem{Pos: diag.Pos{File: in.name}, What: "this is a topology file, not a scenario", Remedy: "turn it into one with brokerlab import"}
	}
	return err
}

func fileError(verb, path string, err error) error {
	var inner *fs.PathError
	if errors.As(err, &inner) {
		err = inner.Err
	}
	return diag.Problem{What: "cannot " + verb + " " + path + ": " + err.Error(), Remedy: "check the path"}
}

// overrides are the flags that change a scenario before it runs.
type overrides struct {
	broker, seed string
	set          []string
}

func (o *overrides) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.seed, "seed", "", "use seed `N` in place of the file's")
	cmd.Flags().StringArrayVar(&o.set, "set", nil, "change a setting, as `PATH=VALUE`; null removes it (repeatable)")
}

func (o *overrides) registerBroker(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.broker, "broker", "", "run on broker `ID` in place of the file's")
	completeBrokers(cmd, "broker")
}

// changes returns the flags as changes for scenario.Parse.
func (o *overrides) changes(in input) ([]string, error) {
	changes := append([]string(nil), o.set...)
	if o.broker != "" {
		id, err := simulator.BrokerID(in.brokers, o.broker)
		if err != nil {
			return nil, err
		}
		changes = append(changes, "broker="+id)
	}
	if seed := strings.TrimSpace(o.seed); seed != "" {
		if strings.Trim(seed, "0123456789") != "" {
			return nil, diag.Problem{What: "--seed cannot be " + yamlfile.Quote(seed), Remedy: "write a whole number, 0 or more"}
		}
		changes = append(changes, "seed="+seed)
	}
	return changes, nil
}

func (o *overrides) parse(in input) (*scenario.Scenario, error) {
	changes, err := o.changes(in)
	if err != nil {
		return nil, err
	}
	s, err := scenario.Parse(in.name, in.src, changes...)
	return s, in.explain(err)
}

// completeBrokers completes a flag with broker ids, after any that are already listed.
func completeBrokers(cmd *cobra.Command, flag string) {
	// This fails only for a flag that does not exist, which the tests would show.
	_ = cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		brokers, err := brokerlab.Brokers()
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		listed := typed[:strings.LastIndexByte(typed, ',')+1]
		var words []string
		for _, id := range simulator.BrokerIDs(brokers) {
			if strings.HasPrefix(listed+id, typed) {
				words = append(words, cobra.CompletionWithDesc(listed+id, brokers.Get(id).Name))
			}
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	})
}

// listed returns the ids of --brokers, without the gaps that a stray comma leaves.
func listed(ids []string) []string {
	return slices.DeleteFunc(ids, func(id string) bool { return strings.TrimSpace(id) == "" })
}

// parseFor is parse for a command that takes --brokers, with which the file need not name a broker.
func (o *overrides) parseFor(in input, ids []string) (*scenario.Scenario, error) {
	s, err := o.parse(in)
	if err != nil && len(ids) > 0 && !diag.From(err)[0].TooLarge {
		broker, _, _ := strings.Cut(ids[0], "/")
		return (&overrides{broker: broker, seed: o.seed, set: o.set}).parse(in)
	}
	return s, err
}

// completeLinks makes the findings' links whole addresses, if the team has a site_url.
func (in input) completeLinks(results ...*result.Result) {
	for _, r := range results {
		for i := range r.Findings {
			r.Findings[i].Guide = in.team.URL(r.Findings[i].Guide)
		}
	}
}
