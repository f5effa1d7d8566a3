package importer

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// unmodelled lists the types that concern messaging and have no model.
var unmodelled = map[string]bool{
	"AWS::Pipes::Pipe": true, "AWS::Kinesis::Stream": true, "AWS::MSK::Cluster": true, "AWS::MSK::ServerlessCluster": true,
	"AWS::AmazonMQ::Broker": true, "AWS::Events::Archive": true, "AWS::Scheduler::Schedule": true,
	"aws_pipes_pipe": true, "aws_kinesis_stream": true, "aws_msk_cluster": true, "aws_msk_serverless_cluster": true,
	"aws_mq_broker": true, "aws_cloudwatch_event_archive": true, "aws_scheduler_schedule": true,
	"google_pubsub_lite_topic": true, "google_pubsub_lite_subscription": true, "google_eventarc_trigger": true, "google_cloud_tasks_queue": true,
}

func isCloudFormation(root *node) bool {
	for _, r := range yamlfile.Pairs(yamlfile.Get(root, "Resources")) {
		if strings.Contains(yamlfile.String(yamlfile.Get(r, "Type")), "::") {
			return true
		}
	}
	return yamlfile.Get(root, "AWSTemplateFormatVersion") != nil
}

func readCloudFormation(t *Topology) {
	resources := templateResources(t)
	a := newAccount(t, resources)
	each := func(read func(*resource), kinds ...string) { forKinds(resources, read, kinds...) }
	each(a.declareQueue, "AWS::SQS::Queue")
	each(a.declareTopic, "AWS::SNS::Topic")
	each(a.declareBus, "AWS::Events::EventBus")
	each(func(r *resource) { a.declareFunction(r, "DeadLetterConfig") }, "AWS::Lambda::Function")
	each(a.declareServerlessFunction, "AWS::Serverless::Function")
	each(a.declareAlias, "AWS::Lambda::Alias", "AWS::Lambda::Version")
	each(a.readInvokeConfig, "AWS::Lambda::EventInvokeConfig")

	each(func(r *resource) { a.redrive(a.queues.find(placeholder(r.id)), r) }, "AWS::SQS::Queue")
	each(func(r *resource) {
		for _, inline := range r.items("Subscription") {
			a.subscription(inline, a.topics.find(placeholder(r.id)))
		}
	}, "AWS::SNS::Topic")
	each(a.readSubscription, "AWS::SNS::Subscription")
	each(func(rule *resource) {
		if a.isLive(rule) {
			for _, target := range rule.items("Targets") {
				a.target(rule, target)
			}
		}
	}, "AWS::Events::Rule")
	each(a.readMapping, "AWS::Lambda::EventSourceMapping")
	each(a.readServerlessEvents, "AWS::Serverless::Function")
	each(func(r *resource) {
		a.note(r.at, "the nested stack "+r.id+" is not read", "import its template by itself")
	}, "AWS::CloudFormation::Stack", "AWS::Serverless::Application")
	a.finish()
}

// forKinds reads the resources of some types, in the file's order.
func forKinds(resources []*resource, read func(*resource), kinds ...string) {
	for _, r := range resources {
		for _, kind := range kinds {
			if strings.EqualFold(r.kind, kind) {
				read(r)
			}
		}
	}
}

// templateResources returns the resources whose conditions hold.
func templateResources(t *Topology) []*resource {
	tp := newTemplate(t)
	var resources []*resource
	for key, n := range yamlfile.Pairs(yamlfile.Get(t.file.Root, "Resources")) {
		r := &resource{
			Topology: t, id: key.Value, label: key.Value, kind: yamlfile.String(yamlfile.Get(n, "Type")),
			at: t.place(key, key.Value), properties: yamlfile.Get(n, "Properties"),
			spell: func(name string) string { return name }, resolve: tp.resolve,
		}
		condition := yamlfile.Get(n, "Condition")
		switch {
		case strings.HasPrefix(key.Value, "Fn::"):
			t.note(r.at, key.Value+" is not expanded", "import the processed template, from aws cloudformation get-template")
		case condition != nil && concernsMessaging(r.kind) && !tp.holds(condition):
			t.note(r.at, r.id+" is left out, as its condition is false with the parameters' defaults", "change the defaults to see it")
		case unmodelled[r.kind]:
			t.note(r.at, r.id+" is an "+r.kind+", which is not modelled", "the scenario runs without it")
		default:
			resources = append(resources, r)
		}
	}
	return resources
}

func concernsMessaging(kind string) bool {
	for _, part := range []string{"SQS::Queue", "SNS::Topic", "SNS::Subscription", "Events::Rule", "::Function", "EventSourceMapping", "EventInvokeConfig"} {
		if strings.HasSuffix(kind, part) {
			return true
		}
	}
	return unmodelled[kind]
}

func (a *account) readSubscription(r *resource) { a.subscription(r, a.topic(r.get("TopicArn"))) }

func (a *account) readMapping(r *resource) {
	a.mapping(r, r.get("EventSourceArn"), a.function(r.get("FunctionName")))
}

func (a *account) readInvokeConfig(r *resource) {
	if fn := a.findFunction(r.get("FunctionName").text()); fn != nil {
		fn.invokeConfig = r
	}
}
