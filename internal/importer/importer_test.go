package importer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

var fixtures = []string{"definitions.json", "template.yaml", "template.json", "plan.json", "state.json", "nats.json"}

func fixture(t testing.TB, name string) string {
	t.Helper()
	src, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(src)
}

type imported struct {
	*importer.Imported
	t *testing.T
}

func load(t *testing.T, src string) imported {
	t.Helper()
	got, err := importer.Import(catalogtest.BuiltIn(t), "f", []byte(src), importer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return imported{got, t}
}

func (im imported) run(changes ...string) *result.Result {
	im.t.Helper()
	s, err := scenario.Parse("scenario", []byte(im.Scenario), changes...)
	if err != nil {
		im.t.Fatal(err)
	}
	res, err := simulator.Run(catalogtest.BuiltIn(im.t), s, simulator.Options{})
	if err != nil {
		im.t.Fatal(err)
	}
	return res
}

// has checks the settings of one item of a list, each as key=value. An empty value is one that is left out.
func (im imported) has(list, name string, settings ...string) {
	im.t.Helper()
	file, err := yamlfile.Parse(diag.Pos{}, []byte(im.Scenario), yamlfile.Ordinary)
	if err != nil {
		im.t.Fatal(err)
	}
	items := yamlfile.Items(yamlfile.Get(file.Root, list))
	i := slices.IndexFunc(items, func(n *yamlfile.Node) bool { return yamlfile.String(yamlfile.Get(n, "name")) == name })
	if i < 0 {
		im.t.Fatalf("%s has no %s:\n%s", list, name, im.Scenario)
	}
	for _, setting := range settings {
		key, want, _ := strings.Cut(setting, "=")
		got := ""
		if n := yamlfile.Get(items[i], strings.SplitN(key, ".", 2)...); n != nil {
			got = fmt.Sprint(yamlfile.Plain(n))
		}
		if got != want {
			im.t.Errorf("%s of %s is %q, want %q", key, name, got, want)
		}
	}
}

// routes checks which groups get one message.
func (im imported) routes(producer string, want ...string) {
	im.t.Helper()
	var got []string
	for _, g := range im.run("producers=[" + producer + "]").Groups {
		if g.Copies > 0 {
			got = append(got, g.Name)
		}
	}
	if !slices.Equal(got, want) {
		im.t.Errorf("%s reaches %v, want %v", producer, got, want)
	}
}

// notes checks that there is one note for each pattern, as LINE:WORDS, and no other.
func (im imported) notes(want ...string) {
	im.t.Helper()
	matches := func(n diag.Problem, pattern string) bool {
		line, words, _ := strings.Cut(pattern, ":")
		return line == fmt.Sprint(n.Line) && strings.Contains(n.What, words)
	}
	if !slices.EqualFunc(im.Notes, want, matches) {
		im.t.Errorf("the notes are\n%v\nwant %q", im.Notes, want)
	}
}

func TestTheWorkloadReachesEveryGroupThatHasWorkers(t *testing.T) {
	for _, name := range fixtures {
		t.Run(name, func(t *testing.T) {
			im := load(t, fixture(t, name))
			res := im.run()
			for _, g := range res.Groups {
				if len(g.Workers) > 0 && (g.Acked == 0 || g.Acked != g.Copies) {
					t.Errorf("%s acked %d of %d", g.Name, g.Acked, g.Copies)
				}
			}
			for _, f := range res.Findings {
				if f.ID == "unsupported-setting" {
					t.Errorf("the model does not read an imported setting: %s", f.Text)
				}
			}
			if !strings.Contains(im.Scenario, "# assumed") || !importer.Detect([]byte(fixture(t, name))) || importer.Detect([]byte(im.Scenario)) {
				t.Errorf("the scenario is not marked, or not told from its topology:\n%s", im.Scenario)
			}
		})
	}
}

func TestSecretsStayOut(t *testing.T) {
	sources := []string{`{"queues": [{"name": "amqp://SECRET:SECRET@host/x"}], "bindings": [
		{"source": "amq.direct", "destination": "amqp://SECRET:SECRET@host/x", "routing_key": "amqp://SECRET:SEC@RET@host"}]}`}
	for _, name := range fixtures {
		sources = append(sources, fixture(t, name))
	}
	for _, src := range sources {
		report, err := audit.File(catalogtest.BuiltIn(t), "f", []byte(src), audit.Options{})
		im := load(t, src)
		if all := fmt.Sprint(im.Scenario, im.Notes, report); err != nil || strings.Contains(all, "SECRET") {
			t.Errorf("%v: a secret is in\n%s", err, all)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	names := []string{"no", "123", "null", "*x", "a: b", "# c", "<<", "x\nbroker: nsq", "[y]", "é\u2028z", strings.Repeat("é", 200)}
	for _, name := range names {
		quoted := strings.ReplaceAll(name, "\n", `\n`)
		im := load(t, strings.ReplaceAll(`{"exchanges": [{"name": "NAME", "type": "direct"}],
			"queues": [{"name": "q", "arguments": {"x-dead-letter-exchange": "NAME", "x-dead-letter-routing-key": "NAME"}},
				{"name": "NAME", "arguments": {"x-expires": 5}}],
			"bindings": [{"source": "NAME", "destination": "NAME", "routing_key": "NAME"}]}`, "NAME", quoted))
		res := im.run("groups.q.handler.poison=[1]")
		if res.Broker != "rabbitmq" || len(res.Groups) != 2 || res.Groups[1].Copies != 1 {
			t.Errorf("with the name %q the dead letter did not arrive:\n%s", name, im.Scenario)
		}
	}
}

func TestBadFiles(t *testing.T) {
	queue := func(properties string) string {
		return "Resources:\n  Q:\n    Type: AWS::SQS::Queue\n    Properties:\n      " + properties + "\n"
	}
	for _, c := range []struct{ name, src, want string }{
		{"empty", "", "f:1:1: the file is empty"},
		{"truncated", fixture(t, "definitions.json")[:500], "the JSON stops before it is complete"},
		{"truncated after a whole value", fixture(t, "nats.json")[:400], "the JSON stops before it is complete"},
		{"unrelated", `{"name": "left-pad", "version": "1.0.0"}`, "this is not a topology file"},
		{"prose", "Dear reader", "this is not a topology file"},
		{"binary", "\x89PNG\r\n\x1a\n\x00", "this is not UTF-8 text"},
		{"oversized", strings.Repeat(" ", importer.MaxBytes+1), "larger than the limit of 16 MiB"},
		{"a scenario", "broker: sqs", "this is a scenario already"},
		{"a binary plan", "PK\x03\x04\x00tfplan", "run terraform show -json"},
		{"a state file", `{"version": 4, "terraform_version": "1.9.0", "resources": []}`, "run terraform show -json"},
		{"an empty state", `{"format_version": "1.0"}`, "has no queue, subscription or consumer"},
		{"no messaging", "Resources: {B: {Type: 'AWS::S3::Bucket'}}", "has no queue, subscription or consumer"},
		{"a word for a number", queue("VisibilityTimeout: soon"), `f:5:7: VisibilityTimeout of Q cannot be "soon"`},
		{"a count of none", queue("RedrivePolicy:\n        deadLetterTargetArn: x\n        maxReceiveCount: 0"), "f:7:9: max_deliveries cannot be"},
		{"a mistyped word", `{"queues": [{"name": "q", "arguments": {"x-queue-type": "quorom"}}]}`, `did you mean "quorum"?`},
	} {
		if _, err := importer.Import(catalogtest.BuiltIn(t), "f", []byte(c.src), importer.Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestAnOrdinaryFileReadsLikeACleanOne(t *testing.T) {
	for _, name := range fixtures {
		src := fixture(t, name)
		if got, want := load(t, "\uFEFF"+strings.ReplaceAll(src, "\n", "\r\n")).Scenario, load(t, src).Scenario; got != want {
			t.Errorf("%s with a BOM and CRLF gives\n%s", name, got)
		}
	}
}

// survive asks that an input gives a scenario that runs, or problems that each have their place and their remedy.
func survive(t *testing.T, src string) {
	t.Helper()
	got, err := importer.Import(catalogtest.BuiltIn(t), "f", []byte(src), importer.Options{})
	for _, p := range diag.From(err) {
		if p.File != "f" || p.Remedy == "" {
			t.Errorf("the problem %q lacks its file or its remedy", p.Error())
		}
	}
	if err == nil {
		imported{got, t}.run("until=1m")
	}
}

// Changed bytes seldom leave a file that parses, so this puts other values in a sound one.
func FuzzValues(f *testing.F) {
	for i := range fixtures {
		for _, value := range []string{"null", "[]", "{}", "''", "[[x]]", "-1", "1e30"} {
			f.Add(uint(i), uint(17*len(value)+i), value)
		}
	}
	f.Fuzz(func(t *testing.T, which, where uint, value string) {
		src := fixture(t, fixtures[which%uint(len(fixtures))])
		if strings.Contains(src, "\n}\n{") {
			src = "[" + strings.ReplaceAll(src, "\n}\n{", "},{") + "]"
		}
		file, err := yamlfile.Parse(diag.Pos{}, []byte(src), yamlfile.Ordinary)
		other, errOther := yamlfile.Parse(diag.Pos{}, []byte("x: "+value), yamlfile.Ordinary)
		if err != nil || errOther != nil || yamlfile.Get(other.Root, "x") == nil {
			return
		}
		nodes := slices.Clone(file.Root.Content)
		for i := 0; i < len(nodes); i++ {
			nodes = append(nodes, nodes[i].Content...)
		}
		*nodes[where%uint(len(nodes))] = *yamlfile.Get(other.Root, "x")
		if src, err := yaml.Marshal(file.Root); err == nil {
			survive(t, string(src))
		}
	})
}

func fuzz(f *testing.F, seeds ...string) {
	f.Helper()
	for _, name := range seeds {
		f.Add(fixture(f, name))
	}
	f.Fuzz(survive)
}

func FuzzRabbitMQ(f *testing.F)       { fuzz(f, "definitions.json") }
func FuzzCloudFormation(f *testing.F) { fuzz(f, "template.yaml", "template.json") }
func FuzzTerraform(f *testing.F)      { fuzz(f, "plan.json", "state.json") }
func FuzzNATS(f *testing.F)           { fuzz(f, "nats.json") }
