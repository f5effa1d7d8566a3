package defaults

import (
	"context"
	"sort"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
)

// readSQS creates a queue with no attributes. It holds the readings under sqs/,
// because SNS and EventBridge use some of the same names for other limits.
func readSQS(ctx context.Context, server *servers.Server, r *Readings) error {
	r.from = "the emulator moto"
	client := sqs.NewFromConfig(drivers.AWSConfig(server))
	queue, err := client.CreateQueue(ctx, &sqs.CreateQueueInput{QueueName: aws.String(drivers.Prefix())})
	if err != nil {
		return err
	}
	reply, err := client.GetQueueAttributes(ctx, &sqs.GetQueueAttributesInput{
		QueueUrl: queue.QueueUrl, AttributeNames: []types.QueueAttributeName{types.QueueAttributeNameAll},
	})
	if err != nil {
		return err
	}
	r.set("sqs/max_size", reply.Attributes["MaximumMessageSize"])
	for key, attribute := range map[string]string{
		"retention": "MessageRetentionPeriod", "ack_timeout": "VisibilityTimeout",
		"queue_delay": "DelaySeconds", "default_wait": "ReceiveMessageWaitTimeSeconds",
	} {
		r.set("sqs/"+key, reply.Attributes[attribute]+"s")
	}
	for range 3 {
		if _, err = client.SendMessage(ctx, &sqs.SendMessageInput{QueueUrl: queue.QueueUrl, MessageBody: aws.String("probe")}); err != nil {
			return err
		}
	}
	received, err := client.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{QueueUrl: queue.QueueUrl})
	if err != nil {
		return err
	}
	r.set("sqs/prefetch", len(received.Messages))
	return readSNS(ctx, server, r)
}

// readSNS searches for the largest message that a topic takes.
func readSNS(ctx context.Context, server *servers.Server, r *Readings) error {
	client := sns.NewFromConfig(drivers.AWSConfig(server))
	topic, err := client.CreateTopic(ctx, &sns.CreateTopicInput{Name: aws.String(drivers.Prefix())})
	if err != nil {
		return err
	}
	r.set("sns/max_size", sort.Search(2<<20, func(size int) bool {
		_, err := client.Publish(ctx, &sns.PublishInput{TopicArn: topic.TopicArn, Message: aws.String(strings.Repeat("x", size+1))})
		return err != nil
	}))
	return nil
}
