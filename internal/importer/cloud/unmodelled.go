package cloud

import "strings"

// unmodelled lists how the types start that concern messaging and have no model.
var unmodelled = strings.Fields(`
	AWS::Pipes:: AWS::Kinesis::Stream AWS::MSK::Cluster AWS::MSK::ServerlessCluster AWS::AmazonMQ::Broker
	AWS::Events::Archive AWS::Scheduler::Schedule
	aws_pipes_ aws_kinesis_stream aws_msk_cluster aws_msk_serverless_cluster aws_msk_configuration aws_mq_broker
	aws_cloudwatch_event_archive aws_scheduler_schedule aws_s3_bucket_notification aws_sqs_queue_redrive_allow_policy
	google_pubsub_lite_ google_eventarc_trigger google_cloud_tasks_queue google_managed_kafka_
	azurerm_servicebus_queue azurerm_servicebus_topic azurerm_servicebus_subscription azurerm_eventhub
	confluent_kafka_topic aiven_kafka_topic kafka_topic jetstream_stream jetstream_consumer
	rabbitmq_queue rabbitmq_exchange rabbitmq_binding rabbitmq_policy`)

// IsUnmodelled reports whether a type of resource concerns messaging and has no model.
func IsUnmodelled(kind string) bool {
	for _, start := range unmodelled {
		if strings.HasPrefix(kind, start) {
			return true
		}
	}
	return false
}

// NoteUnmodelled lists the resources that concern messaging and have no model.
func NoteUnmodelled(resources []*Resource) {
	for _, r := range resources {
		if IsUnmodelled(r.Kind) {
			r.Note(r.At, r.ID+" is of the type "+r.Kind+", which is not modelled", "the scenario runs without it")
		}
	}
}
