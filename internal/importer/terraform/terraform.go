// Package terraform reads what terraform show -json prints.
package terraform

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/importer/aws"
	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/pubsub"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// terraformNames holds the names that are not just CloudFormation's in snake case.
var terraformNames = map[string]string{
	"QueueName": "name", "TopicName": "name", "VisibilityTimeout": "visibility_timeout_seconds",
	"MessageRetentionPeriod": "message_retention_seconds", "Enabled": "enabled",
	"deadLetterTargetArn": "deadLetterTargetArn", "maxReceiveCount": "maxReceiveCount",
}

func terraformName(name string) string {
	if own := terraformNames[name]; own != "" {
		return own
	}
	var out strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// Detect reports whether a document is a plan or a state.
func Detect(root *node) bool {
	return yamlfile.Get(root, "format_version") != nil && (len(root.Content) == 2 || topology.HasAny(root, "planned_values", "values", "terraform_version"))
}

// Read adds the AWS and Google Cloud resources of a plan or a state to t.
func Read(t *topology.Topology) {
	resources := newPlan(t).resources()
	aws.ReadTerraform(t, resources)
	pubsub.Read(t, resources)
}

// resources returns those that may concern messaging, in the file's order.
func (p *planFile) resources() []*cloud.Resource {
	var resources []*cloud.Resource
	for _, in := range p.instances {
		kind := yamlfile.String(yamlfile.Get(in.node, "type"))
		r := &cloud.Resource{
			Topology: p.Topology, ID: in.address, Kind: kind, At: p.Place(in.node, in.address),
			Properties: yamlfile.Get(in.node, "values"), Spell: terraformName, Resolve: func(n *node) *node { return n },
		}
		resources = append(resources, r)
		if cloud.Unmodelled[kind] {
			p.Note(r.At, in.address+" is not modelled", "the scenario runs without it")
		}
		if slices.ContainsFunc([]string{"aws_sqs_", "aws_sns_", "aws_lambda_", "aws_cloudwatch_event_", "google_pubsub_"},
			func(prefix string) bool { return strings.HasPrefix(kind, prefix) }) {
			r.Properties = p.complete(in)
		}
		r.Label = yamlfile.String(yamlfile.Get(in.node, "name"))
		if name := cmp.Or(r.Get("FunctionName").Value, r.Get("Name").Value); name != nil && !cloud.IsUnknown(name) {
			r.Label = yamlfile.String(name)
		}
	}
	return resources
}
