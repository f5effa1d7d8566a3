package drivers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sns/types"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

// numberAttribute carries a message's number where its body is the scenario's.
const numberAttribute = "brokerlab-number"

type snsTopic struct {
	*sqsQueues
	sns *sns.Client
	arn *string
}

func openSNS(ctx context.Context, t *topic) (harness.Broker, error) {
	s := &snsTopic{sqsQueues: newSQSQueues(t), sns: sns.NewFromConfig(AWSConfig(t.server))}
	s.number = func(m sqstypes.Message) int {
		return harness.Number([]byte(aws.ToString(m.MessageAttributes[numberAttribute].StringValue)))
	}
	created, err := s.sns.CreateTopic(ctx, &sns.CreateTopicInput{Name: &t.prefix})
	if err != nil {
		return nil, err
	}
	s.arn = created.TopicArn
	t.onClose(func(ctx context.Context) error {
		return second(s.sns.DeleteTopic(ctx, &sns.DeleteTopicInput{TopicArn: s.arn}))
	})
	return s, nil
}

func (t *snsTopic) Publish(ctx context.Context, m *harness.Message) (harness.Receipt, error) {
	attribute := func(kind, value string) types.MessageAttributeValue {
		return types.MessageAttributeValue{DataType: &kind, StringValue: &value}
	}
	attributes := map[string]types.MessageAttributeValue{numberAttribute: attribute("String", strconv.Itoa(m.Number))}
	for name, value := range m.Headers {
		switch value.(type) {
		case float64, int:
			attributes[name] = attribute("Number", asJSON(value))
		case []any:
			attributes[name] = attribute("String.Array", asJSON(value))
		default:
			attributes[name] = attribute("String", fmt.Sprint(value))
		}
	}
	return harness.Accepted, second(t.sns.Publish(ctx, &sns.PublishInput{
		TopicArn: t.arn, Message: aws.String(asJSON(m.Body)), MessageAttributes: attributes,
	}))
}

// asJSON renders a value from a scenario. Text is taken to be JSON already.
func asJSON(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	text, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprint(value)
	}
	return string(text)
}

// contentFilter returns a group's one filter in its broker's own language, if it has one.
func contentFilter(g *harness.Group) (string, error) {
	if len(g.Bindings) > 1 || g.Bindings[0].Filter != nil {
		return "", errors.New("this broker has no subject patterns; give one filter, as native.filter")
	}
	if filter, ok := g.Bindings[0].Native["filter"]; ok {
		return asJSON(filter), nil
	}
	return "", nil
}

func (t *snsTopic) Subscribe(ctx context.Context, g *harness.Group) (harness.Subscription, error) {
	policy, err := contentFilter(g)
	if err != nil {
		return nil, err
	}
	q, err := t.queueFor(ctx, g)
	if err != nil {
		return nil, err
	}
	attributes := map[string]string{"RawMessageDelivery": "true"}
	if policy != "" {
		attributes["FilterPolicy"] = policy
	}
	if scope, ok := g.Native["FilterPolicyScope"].(string); ok {
		attributes["FilterPolicyScope"] = scope
	}
	return q, second(t.sns.Subscribe(ctx, &sns.SubscribeInput{
		TopicArn: t.arn, Protocol: aws.String("sqs"), Endpoint: &q.arn, Attributes: attributes,
	}))
}
