package importer

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloudformation"
	"github.com/brokerlab-dev/brokerlab/internal/importer/kubernetes"
	"github.com/brokerlab-dev/brokerlab/internal/importer/nats"
	"github.com/brokerlab-dev/brokerlab/internal/importer/rabbitmq"
	"github.com/brokerlab-dev/brokerlab/internal/importer/serverless"
	"github.com/brokerlab-dev/brokerlab/internal/importer/source"
	"github.com/brokerlab-dev/brokerlab/internal/importer/spring"
	"github.com/brokerlab-dev/brokerlab/internal/importer/terraform"
	"github.com/brokerlab-dev/brokerlab/internal/importer/terraform/hcleval"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// format is one kind of topology file.
type format struct {
	id, title string
	// detect is nil for a format that is neither YAML nor JSON.
	detect func(root *yamlfile.Node) bool
}

var (
	template    = &format{"cloudformation", "a CloudFormation template", cloudformation.Detect}
	planJSON    = &format{"terraform", "Terraform", terraform.Detect}
	hclSource   = &format{"terraform", "Terraform", nil}
	manifest    = &format{"kubernetes", "Kubernetes manifests", kubernetes.Detect}
	service     = &format{"serverless", "a Serverless Framework service", serverless.Detect}
	springBoot  = &format{"spring", "Spring Boot configuration", spring.Detect}
	definitions = &format{"rabbitmq", "RabbitMQ definitions", rabbitmq.Detect}
	jetStream   = &format{"nats", "JetStream configuration", nats.Detect}
	// scenarioFile is not imported, but is told from the others.
	scenarioFile = &format{"scenario", "a scenario", nil}
)

// detect returns the format of a document, or nil.
func detect(root *yamlfile.Node) *format {
	for _, f := range []*format{template, planJSON, manifest, service, springBoot, definitions, jetStream} {
		if f.detect(root) {
			return f
		}
	}
	return nil
}

var hclResource = regexp.MustCompile(`(?m)^(resource|module|variable) +"`)

// classify returns the format of a file, or nil. The error says that the file should parse and does not.
func classify(files *source.Set, f *source.File) (*format, error) {
	text, err := files.Text(f)
	switch {
	case err != nil:
		return nil, err
	case hcleval.IsSource(f.Name), f.Named && !source.IsCandidate(f.Name) && hclResource.Match(text):
		return hclSource, nil
	case spring.IsProperties(f.Name, text):
		return springBoot, nil
	case strings.HasSuffix(f.Name, ".properties"):
		return nil, nil
	}
	documents, err := files.Documents(f)
	if err == nil && spring.HasStandardName(f.Name) && !slices.ContainsFunc(documents, func(d source.Document) bool { return detect(d.Root) != nil || isScenario(d.Root, true) }) {
		return springBoot, nil
	}
	for _, d := range documents {
		if found := detect(d.Root); found != nil {
			return found, nil
		} else if isScenario(d.Root, f.Named) {
			return scenarioFile, nil
		}
	}
	return nil, err
}

// isScenario says whether a document is meant as a scenario. One that the user named may be a faulty one.
func isScenario(root *yamlfile.Node, named bool) bool {
	if named {
		return topology.HasAny(root, "broker", "producers")
	}
	return topology.HasAny(root, "producers", "groups", "expect") && (yamlfile.String(yamlfile.Get(root, "broker")) != "" ||
		yamlfile.Get(topology.First(yamlfile.Get(root, "topics")), "broker") != nil)
}

// messagingWords are those of which a file that declares or configures messaging has at least one.
var messagingWords = []string{
	"aws::sqs::", "aws::sns::", "aws::events::", "aws::lambda::", "aws::serverless::", "aws_sqs", "aws_sns", "aws_lambda_", "aws_cloudwatch_event", "pubsub",
	"kafka", "rabbit", "jetstream", "keda.sh", "nats", "sqs", "sns", "eventbridge", `"queues"`, `"exchanges"`, `"policies"`, `"subjects"`, "ack_policy", "durable_name", "ack_wait",
	"broker:", `"broker"`,
}

// mayMatter is a quick test of a file that was found in a folder, so that most are never parsed.
func mayMatter(files *source.Set, f *source.File) bool {
	name := strings.ToLower(path.Base(f.Name))
	switch {
	case spring.HasStandardName(name):
		return !strings.Contains("/"+f.Name, "/src/test/")
	case hcleval.IsSource(name), strings.HasPrefix(name, "serverless."):
		return true
	case strings.Contains(name, "lock") && !strings.Contains(name, "block"), name == "package.json":
		return false
	}
	return mentions(files, f, append(messagingWords, "apiversion", "resources:", "spring:")...)
}

func mentions(files *source.Set, f *source.File, words ...string) bool {
	text, err := files.Text(f)
	if err != nil {
		text = files.Raw(f)
	}
	text = bytes.ToLower(text)
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

// signatures are the marks of a file that is meant to be in one of the formats, even if it does not parse.
var signatures = regexp.MustCompile(`AWS::(SQS|SNS|Events)::|EventSourceMapping|Type: (SQS|SNS|EventBridgeRule)|apiVersion"?: *"?(kafka\.strimzi\.io|rabbitmq\.com|jetstream\.nats\.io|keda\.sh)/|` +
	`"(rabbit(mq)?_version|queues|ack_policy|durable_name|planned_values)"\s*:`)

// isMeantForUs reports whether a file that does not parse should be reported, and not passed over as unrelated.
func isMeantForUs(files *source.Set, f *source.File) bool {
	text, err := files.Text(f)
	if err != nil {
		text = files.Raw(f)
	}
	name := strings.ToLower(path.Base(f.Name))
	return f.Named || hcleval.IsSource(name) || name == "serverless.yml" || name == "serverless.yaml" || signatures.Match(text) ||
		spring.HasStandardName(name) && mentions(files, f, "kafka", "rabbit")
}

const showJSON = "run terraform show -json on the plan or the state, and import what it prints"

// otherKind recognises the files that concern messaging and that no reader takes, and says what to give in their place.
func otherKind(files *source.Set, f *source.File, root *yamlfile.Node) (what, remedy string) {
	raw, name := files.Raw(f), strings.ToLower(path.Base(f.Name))
	text, _ := files.Text(f)
	relevant := f.Named || mentions(files, f, messagingWords...)
	switch {
	case bytes.HasPrefix(raw, []byte("PK\x03\x04")) && bytes.Contains(raw, []byte("tfplan")):
		return "this is a Terraform plan in its binary form", showJSON
	case name == "serverless.ts" || name == "serverless.js":
		return "this Serverless Framework service is a program, which is not run", "run serverless package, and import the template that it writes"
	case !relevant:
		return "", ""
	case strings.HasSuffix(name, ".tf.json"):
		return "this is Terraform source in JSON, which is not read", showJSON
	case yamlfile.Get(root, "terraform_version") != nil:
		return "this is Terraform's own state file", showJSON
	case bytes.Contains(text, []byte("{{")) && bytes.Contains(text, []byte("apiVersion")) && (f.Named || signatures.Match(text)):
		return "this is a Helm template, which is not rendered", "run helm template, and give its output as - or as a file"
	case topology.HasAny(root, "asyncapi"):
		return "this is an AsyncAPI document, which is not read", "give the files that declare its queues and topics"
	case yamlfile.IsMap(yamlfile.Get(root, "services")) && (strings.Contains(name, "compose") || f.Named):
		return "this is a Compose file, which is not read", "give the files that declare the queues and topics"
	case path.Ext(name) == ".bicep":
		return "this is a Bicep file, and Azure's brokers are not modelled", "write a scenario on a broker that behaves like yours"
	case f.Named && slices.Contains([]string{".ts", ".js", ".py", ".go", ".java", ".kt", ".cs"}, path.Ext(name)):
		return "this is a program, which is not run", "give its configuration files, or the template that cdk synth writes"
	case f.Named && slices.Contains([]string{".properties", ".conf", ".hcl", ".toml", ".ini", ".env", ".xml"}, path.Ext(name)):
		return "this kind of file is not read", "give " + readable
	}
	return "", ""
}

const readable = "Terraform, a CloudFormation or SAM template, serverless.yml, Kubernetes manifests, " +
	"Spring Boot configuration, RabbitMQ definitions, or NATS stream and consumer JSON"

// scenarioKey finds a scenario that does not parse.
var scenarioKey = regexp.MustCompile(`(?im)^(broker *: *\w|producers *:|expect *:)|^\W*"broker" *:`)

// LooksLikeScenario reports whether a file that was found in a folder is meant as a scenario, even a faulty one.
func LooksLikeScenario(files *source.Set, f *source.File) bool {
	if !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(f.Name))) || !mentions(files, f, "broker", "expect") {
		return false
	}
	documents, err := files.Documents(f)
	if err != nil {
		return scenarioKey.Match(files.Raw(f))
	}
	return slices.ContainsFunc(documents, func(d source.Document) bool {
		return detect(d.Root) == nil && (isScenario(d.Root, false) || topology.HasAny(d.Root, "expect") && topology.HasAny(d.Root, "producers", "groups"))
	})
}
