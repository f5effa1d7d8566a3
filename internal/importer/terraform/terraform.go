// Package terraform reads Terraform source, and what terraform show -json prints for a plan or a state.
package terraform

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/pubsub"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// terraformNames holds the names that are not just CloudFormation's in snake case.
var terraformNames = map[string]string{
	"QueueName": "name", "TopicName": "name", "VisibilityTimeout": "visibility_timeout_seconds",
	"MessageRetentionPeriod": "message_retention_seconds", "MaximumMessageSize": "max_message_size",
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

// isWanted reports whether the values of a type of resource may concern messaging.
func isWanted(kind string) bool {
	return pubsub.IsGrant(kind) || cloud.IsUnmodelled(kind) ||
		slices.ContainsFunc([]string{"aws_sqs_", "aws_sns_", "aws_lambda_", "aws_cloudwatch_event_", "google_pubsub_"},
			func(prefix string) bool { return strings.HasPrefix(kind, prefix) })
}

// newResource describes one instance. It is called by the name that it will have in the cloud, if that is known.
func newResource(t *topology.Topology, scope, kind, label string, at topology.Place, values *node) *cloud.Resource {
	r := &cloud.Resource{
		Topology: t, ID: at.Of, Label: label, Kind: kind, Scope: scope, At: at, Properties: values,
		Spell: terraformName, Resolve: func(n *node) *node { return n },
	}
	if name := cmp.Or(r.Get("FunctionName").Value, r.Get("Name").Value); name != nil && !topology.IsUnknown(name) {
		r.Label = yamlfile.String(name)
	}
	return r
}
