// Package aws wires SQS, SNS, EventBridge and Lambda resources into a topology, whichever format
// declares them, and reports the connections that AWS would refuse.
package aws

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
)

// account holds the resources of all the files, so that one stack can refer to another's.
type account struct {
	*topology.Topology
	queues    cloud.Registry[sqsQueue]
	topics    cloud.Registry[topology.Topic]
	buses     cloud.Registry[topology.Topic]
	functions cloud.Registry[function]
	// resources finds any resource by a reference in its own stack.
	resources cloud.Registry[cloud.Resource]

	inOrder  []*sqsQueue
	declared []*function
	// fifoTopics has an entry for each topic whose type the files tell.
	fifoTopics map[*topology.Topic]bool
	// subscriptions holds those of each topic, for a rule that changes the payload on its way there.
	subscriptions map[*topology.Topic][]subscription
	// looseEnds holds the stacks that have a queue policy whose queue is unknown.
	looseEnds map[string]bool
	// looseLetters holds, for each stack, a queue whose dead-letter queue is unknown.
	looseLetters map[string]string
}

// Read wires up the AWS resources among those given.
func Read(t *topology.Topology, resources []*cloud.Resource) {
	a := &account{
		Topology: t, fifoTopics: map[*topology.Topic]bool{}, subscriptions: map[*topology.Topic][]subscription{}, looseEnds: map[string]bool{},
		looseLetters: map[string]string{},
	}
	for _, r := range resources {
		a.resources.Add(r, r.Scope, topology.Placeholder(r.ID))
	}
	each := func(read func(*cloud.Resource), kinds ...string) { cloud.ForKinds(resources, read, kinds...) }
	each(a.declareQueue, "AWS::SQS::Queue", "aws_sqs_queue")
	each(a.declareTopic, "AWS::SNS::Topic", "aws_sns_topic")
	each(a.declareBus, "AWS::Events::EventBus", "aws_cloudwatch_event_bus")
	each(func(r *cloud.Resource) { a.declareFunction(r, "DeadLetterConfig") }, "AWS::Lambda::Function", "aws_lambda_function")
	each(a.declareServerlessFunction, "AWS::Serverless::Function")
	each(a.declareAlias, "AWS::Lambda::Alias", "AWS::Lambda::Version", "aws_lambda_alias")
	each(a.readInvokeConfig, "AWS::Lambda::EventInvokeConfig", "aws_lambda_function_event_invoke_config")

	each(a.readQueuePolicy, "AWS::SQS::QueuePolicy", "AWS::SQS::QueueInlinePolicy", "aws_sqs_queue_policy", "AWS::Serverless::Connector")
	each(a.readRedrivePolicy, "aws_sqs_queue_redrive_policy")
	each(func(r *cloud.Resource) { a.redrive(a.queues.Find(r.Self()), r) }, "AWS::SQS::Queue", "aws_sqs_queue")
	each(func(r *cloud.Resource) {
		for _, inline := range r.Items("Subscription") {
			a.subscription(inline, a.topics.Find(r.Self()))
		}
	}, "AWS::SNS::Topic")
	each(func(r *cloud.Resource) { a.subscription(r, a.topic(r.Get("TopicArn"))) }, "AWS::SNS::Subscription", "aws_sns_topic_subscription")
	each(a.readRule, "AWS::Events::Rule")
	a.readTerraformRules(resources)
	each(func(r *cloud.Resource) {
		a.mapping(r, r.Get("EventSourceArn"), a.function(r.Get("FunctionName")))
	}, "AWS::Lambda::EventSourceMapping", "aws_lambda_event_source_mapping")
	each(a.readServerlessEvents, "AWS::Serverless::Function")
	each(a.noteStateMachineEvents, "AWS::Serverless::StateMachine")
	each(func(r *cloud.Resource) { a.NotModelled(r.Get("NotificationConfiguration")) }, "AWS::S3::Bucket")
	each(func(r *cloud.Resource) {
		a.Note(r.At, "the nested stack "+r.ID+" is not read with this template's parameters", "import its template too")
	}, "AWS::CloudFormation::Stack", "AWS::Serverless::Application")

	const security = " kms* sqsManagedSseEnabled policy namePrefix"
	each(func(r *cloud.Resource) { r.Unread("kmsDataKeyReusePeriodSeconds" + security) }, "AWS::SQS::Queue", "aws_sqs_queue")
	each(func(r *cloud.Resource) {
		r.Unread("displayName owner signatureVersion tracingConfig dataProtectionPolicy deliveryStatusLogging application* firehose* http* lambda* sqs*" + security)
	}, "AWS::SNS::Topic", "aws_sns_topic")
	each(func(r *cloud.Resource) { r.Unread("logConfig" + security) }, "AWS::Events::EventBus", "aws_cloudwatch_event_bus")
	a.markFailureQueues(resources)
	a.checkSharedReserves()
	a.assignRoles()
}

// refuse reports what AWS would not create.
func (a *account) refuse(at topology.Place, group, text, fix string) {
	a.AddFlaw(at, topology.Refused, group, text, fix)
}

// service returns the service that an ARN names, or "".
func service(reference string) string {
	if rest, ok := strings.CutPrefix(strings.Replace(reference, topology.Placeholder("AWS::Partition"), "aws", 1), "arn:"); ok {
		if parts := strings.SplitN(rest, ":", 3); len(parts) == 3 {
			return parts[1]
		}
	}
	return ""
}

// serviceOf says what a reference leads to: sqs, sns, events, lambda, another
// service or type of resource, or "" if the files do not tell.
func (a *account) serviceOf(f topology.Field) string {
	if own := service(f.Text()); own != "" {
		return own
	}
	switch {
	case a.queues.Find(f) != nil:
		return "sqs"
	case a.topics.Find(f) != nil:
		return "sns"
	case a.buses.Find(f) != nil:
		return "events"
	case a.findFunction(f) != nil:
		return "lambda"
	}
	if r := a.resources.Find(f); r != nil {
		return r.Kind
	}
	return ""
}
