package main

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/report"
	"github.com/brokerlab-dev/brokerlab/internal/model/sharelink"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// serveAddress is where brokerlab serve listens unless it is told otherwise.
const serveAddress = "127.0.0.1:8080"

type linkFlags struct {
	overrides
	base baseURL
}

func linkCommand() *cobra.Command {
	var flags linkFlags
	cmd := &cobra.Command{
		Use:   "link FILE",
		Short: "Print a link that opens a scenario in the playground",
		Long: `Print a link that opens a scenario in the playground. The link holds the whole
scenario, so nothing is uploaded. It points to --base-url, or else to site_url in
brokerlab.yaml, or else to the address of brokerlab serve.`,
		Example: `  brokerlab link orders.yaml
  brokerlab link orders.yaml --broker sqs --base-url https://guide.example.org/`,
		Args:              oneFile,
		ValidArgsFunction: completeFile,
		RunE:              func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	flags.register(cmd)
	flags.registerBroker(cmd)
	flags.base.register(cmd)
	return cmd
}

func (f *linkFlags) run(cmd *cobra.Command, path string) error {
	in, err := readInput(cmd, path)
	if err != nil {
		return err
	}
	s, err := f.parse(in)
	if err != nil {
		return err
	}
	// A link to a scenario that cannot run would fail only in front of its reader.
	if _, err := simulator.Describe(in.brokers, s); err != nil {
		return err
	}
	src, err := f.base.source(in, f.overrides)
	if err != nil {
		return err
	}
	return printText(cmd, []string{sharelink.URL(src.Site, src.Text, src.Changes...)})
}

// baseURL is the --base-url flag of the commands that print links.
type baseURL struct{ text string }

func (b *baseURL) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&b.text, "base-url", "", "link to the site at `URL`, in place of site_url or brokerlab serve")
}

// source returns what links and reports need to know about the input.
func (b *baseURL) source(in input, o overrides) (src report.Source, err error) {
	text := cmp.Or(strings.TrimSpace(b.text), in.team.SiteURL, "http://"+serveAddress)
	site, err := url.Parse(text)
	if err != nil || site.Scheme != "file" && (site.Host == "" || site.Scheme != "http" && site.Scheme != "https") {
		return src, diag.Problem{What: "--base-url cannot be " + yamlfile.Quote(text), Remedy: "write the site's whole address, such as https://guide.example.org/"}
	}
	// People paste the address of the page that they have open.
	site.RawQuery, site.Fragment = "", ""
	folder := strings.TrimSuffix(strings.TrimSuffix(site.String(), "/playground.html"), "/index.html")
	src = report.Source{Brokers: in.brokers, Name: in.name, Site: strings.TrimSuffix(folder, "/") + "/"}
	if src.Changes, err = o.changes(in); err != nil {
		return src, err
	}
	src.Text, err = yamlfile.Text(in.name, in.src)
	return src, err
}

// printMarkdown prints the report that write makes of the input.
func (b *baseURL) printMarkdown(cmd *cobra.Command, in input, o overrides, write func(report.Source) (string, error)) error {
	src, err := b.source(in, o)
	if err != nil {
		return err
	}
	text, err := write(src)
	if err != nil {
		return err
	}
	return printText(cmd, []string{text})
}
