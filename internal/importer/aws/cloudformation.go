package aws

import (
	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
)

// ReadCloudFormation wires up the resources of a CloudFormation or SAM template.
func ReadCloudFormation(t *topology.Topology, resources []*cloud.Resource) {
	a := newAccount(t, resources)
	each := func(read func(*cloud.Resource), kinds ...string) { cloud.ForKinds(resources, read, kinds...) }
	each(a.declareQueue, "AWS::SQS::Queue")
	each(a.declareTopic, "AWS::SNS::Topic")
	each(a.declareBus, "AWS::Events::EventBus")
	each(func(r *cloud.Resource) { a.declareFunction(r, "DeadLetterConfig") }, "AWS::Lambda::Function")
	each(a.declareServerlessFunction, "AWS::Serverless::Function")
	each(a.declareAlias, "AWS::Lambda::Alias", "AWS::Lambda::Version")
	each(a.readInvokeConfig, "AWS::Lambda::EventInvokeConfig")

	each(func(r *cloud.Resource) { a.redrive(a.queues.Find(cloud.Placeholder(r.ID)), r) }, "AWS::SQS::Queue")
	each(func(r *cloud.Resource) {
		for _, inline := range r.Items("Subscription") {
			a.subscription(inline, a.topics.Find(cloud.Placeholder(r.ID)))
		}
	}, "AWS::SNS::Topic")
	each(a.readSubscription, "AWS::SNS::Subscription")
	each(func(rule *cloud.Resource) {
		if a.isLive(rule) {
			for _, target := range rule.Items("Targets") {
				a.target(rule, target)
			}
		}
	}, "AWS::Events::Rule")
	each(a.readMapping, "AWS::Lambda::EventSourceMapping")
	each(a.readServerlessEvents, "AWS::Serverless::Function")
	each(func(r *cloud.Resource) {
		a.Note(r.At, "the nested stack "+r.ID+" is not read", "import its template by itself")
	}, "AWS::CloudFormation::Stack", "AWS::Serverless::Application")
	a.finish()
}

func (a *account) readSubscription(r *cloud.Resource) { a.subscription(r, a.topic(r.Get("TopicArn"))) }

func (a *account) readMapping(r *cloud.Resource) {
	a.mapping(r, r.Get("EventSourceArn"), a.function(r.Get("FunctionName")))
}

func (a *account) readInvokeConfig(r *cloud.Resource) {
	if fn := a.findFunction(r.Get("FunctionName").Text()); fn != nil {
		fn.invokeConfig = r
	}
}
