package importer

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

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

func isTerraform(root *node) bool {
	return yamlfile.Get(root, "format_version") != nil && (len(root.Content) == 2 || hasAny(root, "planned_values", "values", "terraform_version"))
}

func readTerraform(t *Topology) {
	resources := newPlan(t).resources()
	a := newAccount(t, resources)
	each := func(read func(*resource), kinds ...string) { forKinds(resources, read, kinds...) }
	each(a.declareQueue, "aws_sqs_queue")
	each(a.declareTopic, "aws_sns_topic")
	each(a.declareBus, "aws_cloudwatch_event_bus")
	each(func(r *resource) { a.declareFunction(r, "DeadLetterConfig") }, "aws_lambda_function")
	each(a.declareAlias, "aws_lambda_alias")
	each(a.readInvokeConfig, "aws_lambda_function_event_invoke_config")

	each(func(r *resource) { a.redrive(a.queue(r.get("QueueUrl")), r) }, "aws_sqs_queue_redrive_policy")
	each(func(r *resource) { a.redrive(a.queues.find(placeholder(r.id)), r) }, "aws_sqs_queue")
	each(a.readSubscription, "aws_sns_topic_subscription")
	a.readTerraformRules(resources)
	each(a.readMapping, "aws_lambda_event_source_mapping")
	a.finish()
	readPubSub(t, resources)
}

func (a *account) readTerraformRules(resources []*resource) {
	var rules registry[resource]
	// Rules on different buses may share a name.
	onBus := func(r *resource, name string) string {
		return lastPart(cmp.Or(r.get("EventBusName").text(), "default")) + "/" + name
	}
	forKinds(resources, func(r *resource) {
		r.spell = func(name string) string {
			return terraformName(cmp.Or(map[string]string{"Enabled": "IsEnabled"}[name], name))
		}
		rules.add(r, r.id, onBus(r, r.get("Name").text()), r.get("Name").text())
	}, "aws_cloudwatch_event_rule")
	forKinds(resources, func(target *resource) {
		if rule := rules.find(onBus(target, target.get("Rule").text())); rule == nil {
			a.note(target.at, "the rule of "+target.at.Of+" is defined elsewhere", "the scenario runs without it")
		} else if a.isLive(rule) {
			a.target(rule, target)
		}
	}, "aws_cloudwatch_event_target")
}

// resources returns those that may concern messaging, in the file's order.
func (p *planFile) resources() []*resource {
	var resources []*resource
	for _, in := range p.instances {
		kind := yamlfile.String(yamlfile.Get(in.node, "type"))
		r := &resource{
			Topology: p.Topology, id: in.address, kind: kind, at: p.place(in.node, in.address),
			properties: yamlfile.Get(in.node, "values"), spell: terraformName, resolve: func(n *node) *node { return n },
		}
		resources = append(resources, r)
		if unmodelled[kind] {
			p.note(r.at, in.address+" is not modelled", "the scenario runs without it")
		}
		if slices.ContainsFunc([]string{"aws_sqs_", "aws_sns_", "aws_lambda_", "aws_cloudwatch_event_", "google_pubsub_"},
			func(prefix string) bool { return strings.HasPrefix(kind, prefix) }) {
			r.properties = p.complete(in)
		}
		r.label = yamlfile.String(yamlfile.Get(in.node, "name"))
		if name := cmp.Or(r.get("FunctionName").value, r.get("Name").value); name != nil && !isUnknown(name) {
			r.label = yamlfile.String(name)
		}
	}
	return resources
}
