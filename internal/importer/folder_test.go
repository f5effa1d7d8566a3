package importer_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// archives are the fixtures of several files.
var archives = []string{"terraform.txtar", "kafka.txtar", "operators.txtar", "serverless.txtar"}

// folder returns the files of an archive, as a walk finds them. encode, if given, changes each.
func folder(t testing.TB, archive string, encode ...func([]byte) []byte) *source.Set {
	t.Helper()
	tree := fstest.MapFS{}
	for _, f := range txtar.Parse([]byte(archive)).Files {
		for _, change := range encode {
			f.Data = change(f.Data)
		}
		tree[f.Name] = &fstest.MapFile{Data: f.Data}
	}
	files := &source.Set{}
	if err := files.AddFolder(tree, "."); err != nil {
		t.Fatal(err)
	}
	return files
}

func loadFolder(t *testing.T, archive string, o importer.Options) imported {
	t.Helper()
	got, err := importer.ImportFiles(catalogtest.BuiltIn(t), folder(t, archive), o)
	if err != nil {
		t.Fatal(err)
	}
	return imported{got, t}
}

type audited struct {
	*audit.Report
	t *testing.T
}

func auditFolder(t *testing.T, archive string) audited {
	t.Helper()
	report, err := audit.Files(catalogtest.BuiltIn(t), folder(t, archive), audit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return audited{report, t}
}

// finds checks the findings above a note, each as "SEVERITY ID GROUP". It takes a note only if one is wanted.
func (a audited) finds(want ...string) {
	a.t.Helper()
	var got []string
	for _, f := range a.Findings {
		if text := strings.TrimSpace(f.Severity + " " + f.ID + " " + f.Group); f.Severity != "note" || slices.Contains(want, text) {
			got = append(got, text)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		a.t.Errorf("the findings are %q, want %q", got, want)
	}
}

// says checks that some finding, written as "FILE:LINE TEXT FIX", has all the parts.
func (a audited) says(parts ...string) {
	a.t.Helper()
	if !slices.ContainsFunc(a.Findings, func(f audit.Finding) bool {
		text := fmt.Sprintf("%s:%d %s %s", f.File, f.Line, f.Text, f.Fix)
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) })
	}) {
		a.t.Errorf("no finding says %q: %+v", parts, a.Findings)
	}
}

func (a audited) trial(group, fault string) audit.Trial {
	a.t.Helper()
	for _, g := range a.Groups {
		if i := slices.IndexFunc(g.Trials, func(t audit.Trial) bool { return t.Fault == fault }); g.Name == group && i >= 0 {
			return g.Trials[i]
		}
	}
	a.t.Fatalf("%s has no trial of %s: %+v", group, fault, a.Groups)
	return audit.Trial{}
}

func TestTerraformSource(t *testing.T) {
	archive := fixture(t, "terraform.txtar")
	im := loadFolder(t, archive, importer.Options{})
	im.has("groups", "shop-prod-billing", "ack_timeout=2m", "max_deliveries=4", "dead_letter=shop-prod-billing-failed")
	im.has("groups", "shop-prod-shipping", "ack_timeout=20s", "dead_letter=", "function_timeout=45s", "batch=1")
	im.notes("33:visibility_timeout_seconds of aws_sqs_queue.mail is unknown", "34:defined elsewhere", "34:maxReceiveCount", "37:is not fetched")
	// The queue mail has a redrive policy that is unknown, which is not the same as none.
	auditFolder(t, archive).finds("serious function-timeout-at-visibility shop-prod-shipping", "serious no-dead-letter-queue shop-prod-shipping")
}

func TestVariablesThatMayDifferMakeNoSeriousFinding(t *testing.T) {
	const queue = `-- main.tf --
variable "policy" { default = "" }
resource "aws_sqs_queue" "q" { redrive_policy = var.policy }
`
	auditFolder(t, queue).finds("serious no-dead-letter-queue q")
	auditFolder(t, queue+`variable "name" {}`).finds("warning no-dead-letter-queue q") // a module for others to call
	auditFolder(t, queue+"-- env/prod.tfvars --\npolicy = \"{}\"").finds("warning no-dead-letter-queue q")
}

func TestKafkaIsJoinedAcrossFiles(t *testing.T) {
	archive := fixture(t, "kafka.txtar")
	im := loadFolder(t, archive, importer.Options{})
	im.has("topics", "orders", "partitions=12", "replicas=3", "min_in_sync=2", "retention=2d")
	// The Deployment's variables pick the profile and fill the placeholder.
	im.has("groups", "billing", "client=spring-kafka", "prefetch=400", "ack_timeout=2m", "commit=record", "workers=2", "grace=20s",
		"autoscale.min=2", "autoscale.max=30", "autoscale.target=50")
	im.has("producers", "checkout", "topic=orders", "confirm=leader", "idempotent=false")
	im.notes("5:other messaging settings under local", "9:fetch-min-size", "11:config.retention.bytes")
	loadFolder(t, archive, importer.Options{Profile: "test"}).has("groups", "billing", "ack_timeout=", "workers=18")

	a := auditFolder(t, archive)
	a.finds("serious confirmed-before-replicated", "warning no-dead-letter-queue billing", "warning consumers-above-partitions billing")
	a.says("maxReplicaCount is 30 (k8s/keda.yaml:7) but orders has 12 partitions (k8s/topic.yaml:9)")
	a.says("k8s/billing.yaml:8", "slower than 20 s is killed")
	a.says("application.yml:8", "slower than 300 ms") // 2 minutes for 400 records
	a.says("At most 12 handlers")
	if a.trial("billing", "node").Lost == 0 {
		t.Error("with acks=1, a node failure lost nothing")
	}
	if lost := auditFolder(t, strings.Replace(archive, "acks=1", "acks=all", 1)).trial("billing", "node").Lost; lost != 0 {
		t.Errorf("with acks=all, a node failure lost %d", lost)
	}
	auditFolder(t, strings.Replace(archive, "replicas: 3, roles", "replicas: 1, roles", 1)).says("k8s/topic.yaml:8", "has 1 broker, so Kafka refuses")
}

func TestOperatorsOfRabbitMQAndNATS(t *testing.T) {
	archive := fixture(t, "operators.txtar")
	im := loadFolder(t, archive, importer.Options{})
	im.has("topics", "orders", "routing=topic", "native.rabbit_version=3.13.7")
	im.has("groups", "mail", "broker=rabbitmq-quorum", "filter=order.*", "client=spring-amqp", "prefetch=20", "workers=3", "retry.delay=2s")
	im.has("groups", "stats", "topic=CLICKS", "ack=auto") // NACK's default
	a := auditFolder(t, archive)
	a.finds("serious auto-ack-loss stats", "serious no-dead-letter-queue mail")
	a.says("lost after 5 tries")
}

func TestEachRabbitMQClusterKeepsItsOwnRelease(t *testing.T) {
	export := func(dir, version string) string {
		return fmt.Sprintf("-- %s/definitions.json --\n{\"rabbit_version\": %q, \"queues\": [{\"name\": %[1]q, \"arguments\": {\"x-queue-type\": \"quorum\"}}]}\n", dir, version)
	}
	// From 4.0 a quorum queue has a delivery limit by default.
	a := auditFolder(t, export("old", "3.13.7")+export("new", "4.2.0"))
	if old, recent := a.trial("old", "poison"), a.trial("new", "poison"); old.Stuck != 1 || recent.Lost != 1 {
		t.Errorf("on 3.13 got %+v, and on 4.2 %+v", old, recent)
	}
}

func TestAKindInAnotherLetterCaseIsRead(t *testing.T) {
	archive := fixture(t, "kafka.txtar")
	lower := strings.NewReplacer("kind: KafkaTopic", "kind: kafkatopic", "kind: ScaledObject", "kind: scaledObject").Replace(archive)
	if got, want := loadFolder(t, lower, importer.Options{}).Scenario, loadFolder(t, archive, importer.Options{}).Scenario; lower == archive || got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestServerless(t *testing.T) {
	archive := fixture(t, "serverless.txtar")
	im := loadFolder(t, archive, importer.Options{})
	im.has("groups", "Orders", "ack_timeout=1m", "max_deliveries=5", "dead_letter=Failed", "function_timeout=10s", "batch=1")
	im.has("groups", "mail", "topic=placed", "invoke=async")
	im.notes("17:timeout of functions.mail is unknown")
	if strings.Contains(im.Scenario, "Orders-2") {
		t.Errorf("the included resources were also read as a template:\n%s", im.Scenario)
	}
	loadFolder(t, archive, importer.Options{Stage: "prod"}).has("groups", "Orders", "function_timeout=90s")
}

func TestASpringConsumerOfAnUndeclaredQueue(t *testing.T) {
	const app = "-- application.properties --\napp.queue=mail\nspring.rabbitmq.listener.simple."
	// It asks for a failed message again, whatever the queue has. Where it rejects one, the queue may well take care of it.
	a := auditFolder(t, app+"prefetch=1")
	a.finds("warning no-dead-letter-queue mail")
	a.says("default-requeue-rejected")
	auditFolder(t, app+"default-requeue-rejected=false").finds("note no-dead-letter-queue mail")
	auditFolder(t, app+"acknowledge-mode=none").finds("serious auto-ack-loss mail")
}

const oneQueue = "Resources: {Q: {Type: 'AWS::SQS::Queue'}}\n"

func TestAWalk(t *testing.T) {
	im := loadFolder(t, "-- .gitignore --\nbuild/\n*.bak.yaml\n-- good.yaml --\n"+oneQueue+
		"-- build/t.yaml --\n"+oneQueue+"-- t.bak.yaml --\n"+oneQueue+"-- node_modules/x/t.yaml --\n"+oneQueue+`-- bad.tf --
resource "aws_sqs_queue" "q" {
-- bad.yaml --
Resources: {R: {Type: AWS::SQS::Queue, Properties: {VisibilityTimeout: soon}}}
-- chart/topic.yaml --
apiVersion: kafka.strimzi.io/v1beta2
metadata: {name: {{ .Values.name }}
-- compose.yaml --
services: {kafka: {}}
-- tsconfig.json --
{ // not ours
`, importer.Options{})
	im.notes("1:not valid HCL", "1:cannot be \"soon\"", "1:Helm template", "1:Compose file")
	if groups := im.run().Groups; len(groups) != 1 || groups[0].Name != "Q" {
		t.Errorf("got %+v", groups)
	}
}

func TestTooManyFilesAreRefused(t *testing.T) {
	tree := fstest.MapFS{}
	for i := range source.MaxFiles + 1 {
		tree[fmt.Sprintf("%d.json", i)] = &fstest.MapFile{}
	}
	if err := new(source.Set).AddFolder(tree, "."); err == nil || !strings.Contains(err.Error(), "limit of 20000") {
		t.Errorf("got %v", err)
	}
}

func TestNothingIsReadFromOutsideThePaths(t *testing.T) {
	// Both name a file that exists beside this test.
	im := loadFolder(t, `-- main.tf --
resource "aws_sqs_queue" "q" { visibility_timeout_seconds = length(file("testdata/nats.json")) }
-- serverless.yml --
service: s
provider: {name: aws}
resources: ${file(testdata/template.yaml)}
`, importer.Options{})
	im.notes("1:visibility_timeout_seconds of aws_sqs_queue.q is unknown", "1:not among the paths given", "3:a part of resources is unknown")
}

func TestFoldersKeepTheirSecrets(t *testing.T) {
	for _, name := range archives {
		archive := fixture(t, name)
		im := loadFolder(t, archive, importer.Options{})
		if all := fmt.Sprint(im.Scenario, im.Notes, auditFolder(t, archive).Report); !strings.Contains(archive, "SECRET") || strings.Contains(all, "SECRET") {
			t.Errorf("%s: a secret is in\n%s", name, all)
		}
	}
}

func TestFoldersReadAlikeInAnyEncoding(t *testing.T) {
	windows := func(text []byte) []byte { return []byte(strings.ReplaceAll(string(text), "\n", "\r\n")) }
	encodings := map[string]func([]byte) ([]byte, error){
		"a BOM":    unicode.UTF8BOM.NewEncoder().Bytes,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes,
		"UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes,
	}
	for _, name := range archives {
		want := loadFolder(t, fixture(t, name), importer.Options{}).Scenario
		for _, encoding := range slices.Sorted(maps.Keys(encodings)) {
			files := folder(t, fixture(t, name), windows, func(text []byte) []byte {
				encoded, _ := encodings[encoding](text) // the fixtures are valid UTF-8
				return encoded
			})
			if got, err := importer.ImportFiles(catalogtest.BuiltIn(t), files, importer.Options{}); err != nil || got.Scenario != want {
				t.Errorf("%s with CRLF and %s gives %+v, %v", name, encoding, got, err)
			}
		}
	}
}

// fuzzFolder changes one file of a fixture. The audit must end, and give each problem a remedy.
func fuzzFolder(f *testing.F, name string) {
	f.Helper()
	sound := txtar.Parse([]byte(fixture(f, name))).Files
	for i, file := range sound {
		f.Add(uint(i), file.Data)
	}
	f.Fuzz(func(t *testing.T, which uint, data []byte) {
		files := &source.Set{}
		for i, file := range sound {
			if uint(i) == which%uint(len(sound)) {
				file.Data = data
			}
			if err := files.AddFound(file.Name, file.Data); err != nil {
				t.Fatal(err)
			}
		}
		report, err := audit.Files(catalogtest.BuiltIn(t), files, audit.Options{AllowEmpty: true})
		if err != nil {
			t.Fatalf("one file stopped the audit: %v", err)
		}
		if slices.ContainsFunc(report.Broken, func(p diag.Problem) bool { return p.File == "" || p.Remedy == "" }) {
			t.Errorf("a problem lacks its file or its remedy: %v", report.Broken)
		}
	})
}

func FuzzTerraformSource(f *testing.F)  { fuzzFolder(f, "terraform.txtar") }
func FuzzStrimziAndSpring(f *testing.F) { fuzzFolder(f, "kafka.txtar") }
func FuzzOperators(f *testing.F)        { fuzzFolder(f, "operators.txtar") }
func FuzzServerless(f *testing.F)       { fuzzFolder(f, "serverless.txtar") }
