package generator

import (
	"strings"
	"testing"
)

// The handler takes 40 s. With SQS's default of 30 s the idle worker gets the message too, and with 50 s it does not.
const slowHandler = "broker: sqs\nproducers: [{count: 1}]\ngroups: [{name: g, workers: 2, handler: {time: 40s}}]\n"

func TestATeamsDefaultIsRunAndShownAsTheTeams(t *testing.T) {
	site := built(t, newProject(t, files{
		"../brokerlab.yaml":        "defaults:\n  sqs: {ack_timeout: 50s}\n",
		"content/site.yaml":        "include: {systems: true}\n",
		"content/a.md":             "{{fact sqs.ack_timeout}} gives {{run s g.deliveries}}. The most is {{fact sqs.ack_timeout.max}}.",
		"content/scenarios/s.yaml": slowHandler,
	}))
	wantAll(t, site["a.html"], `>50 s</a> <small class="team"`, ">1</span>.", ">12 h</a>.", "Without it, the default is 30 s.")
	_, row, _ := strings.Cut(site["systems/sqs.html"], `<tr id="sqs.ack_timeout"`)
	row, _, _ = strings.Cut(row, "</tr>")
	wantAll(t, row, "<td>50 s", "team default", "brokerlab.yaml")
	wantNone(t, row, "https://", "from documentation", "tested")
	wantAll(t, site["brokers.json"], `"team":{"ack_timeout":{"value":"50s"`)
}

func TestAnErrorInTheTeamsSettingsIsReportedAtItsLine(t *testing.T) {
	wantProblems(t, newProject(t, files{"brokerlab.yaml": "defaults:\n  sqs: {ack_timeout: soon}\n", "content/a.md": "", "content/x/brokerlab.yaml": ""}),
		`brokerlab.yaml:2:22: ack_timeout`, `content/x/brokerlab.yaml:1:1: a site has one set`)
}

func TestASiteIncludesTheBuiltInGuidesBesideItsOwn(t *testing.T) {
	site := built(t, newProject(t, files{
		"brokerlab.yaml":            "site_url: https://example.org/guide\ndefaults: {sqs: {ack_timeout: 10m}, nsq: {ack_timeout: 10m}}\n",
		"content/glossary.md":       "### Ledger\n",
		"content/guides/routing.md": "# Our routing\n\n{{term ledger}} {{term lease}} [storms](retries.md#retry-storms)\n\n```sim\nscenario: s\n```\n",
		"content/scenarios/s.yaml":  strings.Replace(slowHandler, "40s", "11m", 1),
	}))
	wantAll(t, site["guides/routing.html"], "Our routing</h1>", `href="../glossary.html#ledger"`, `href="../guides/glossary.html#lease"`, ">Why this happens</a>")
	wantAll(t, site["guides/retries.html"], "<broker-sim", "team default: 10 min")
	wantAll(t, site["sitemap.xml"], "https://example.org/guide/tools/capacity.html")
	wantNone(t, site["guides/choosing-a-broker.html"], "systems/")
}

func TestASiteIncludesTheGlossaryAlone(t *testing.T) {
	site := built(t, newProject(t, files{"content/site.yaml": "include: {glossary: true}\n", "content/a.md": "{{term lease}}"}))
	wantAll(t, site["guides/glossary.html"], "See Message design.")
	if site["guides/retries.html"] != "" {
		t.Error("the guides came too")
	}
}
