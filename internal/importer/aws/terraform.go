package aws

import (
	"cmp"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
)

// ReadTerraform wires up the resources of Terraform's AWS provider.
func ReadTerraform(t *topology.Topology, resources []*cloud.Resource) {
	a := newAccount(t, resources)
	each := func(read func(*cloud.Resource), kinds ...string) { cloud.ForKinds(resources, read, kinds...) }
	each(a.declareQueue, "aws_sqs_queue")
	each(a.declareTopic, "aws_sns_topic")
	each(a.declareBus, "aws_cloudwatch_event_bus")
	each(func(r *cloud.Resource) { a.declareFunction(r, "DeadLetterConfig") }, "aws_lambda_function")
	each(a.declareAlias, "aws_lambda_alias")
	each(a.readInvokeConfig, "aws_lambda_function_event_invoke_config")

	each(func(r *cloud.Resource) { a.redrive(a.queue(r.Get("QueueUrl")), r) }, "aws_sqs_queue_redrive_policy")
	each(func(r *cloud.Resource) { a.redrive(a.queues.Find(cloud.Placeholder(r.ID)), r) }, "aws_sqs_queue")
	each(a.readSubscription, "aws_sns_topic_subscription")
	a.readTerraformRules(resources)
	each(a.readMapping, "aws_lambda_event_source_mapping")
	a.finish()
}

func (a *account) readTerraformRules(resources []*cloud.Resource) {
	var rules cloud.Registry[cloud.Resource]
	// Rules on different buses may share a name.
	onBus := func(r *cloud.Resource, name string) string {
		return cloud.LastPart(cmp.Or(r.Get("EventBusName").Text(), "default")) + "/" + name
	}
	cloud.ForKinds(resources, func(r *cloud.Resource) {
		spell := r.Spell
		r.Spell = func(name string) string {
			return spell(cmp.Or(map[string]string{"Enabled": "IsEnabled"}[name], name))
		}
		rules.Add(r, r.ID, onBus(r, r.Get("Name").Text()), r.Get("Name").Text())
	}, "aws_cloudwatch_event_rule")
	cloud.ForKinds(resources, func(target *cloud.Resource) {
		if rule := rules.Find(onBus(target, target.Get("Rule").Text())); rule == nil {
			a.Note(target.At, "the rule of "+target.At.Of+" is defined elsewhere", "the scenario runs without it")
		} else if a.isLive(rule) {
			a.target(rule, target)
		}
	}, "aws_cloudwatch_event_target")
}
