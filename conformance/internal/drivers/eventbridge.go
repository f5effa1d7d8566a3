package drivers

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

// everyEvent is the pattern of a group without a filter.
const everyEvent = `{"source": [{"prefix": ""}]}`

type eventBus struct {
	*sqsQueues
	events *eventbridge.Client
}

// busEvent is the part of an event that a sender sets. Resources carries the
// message's number.
type busEvent struct {
	Source    string          `json:"source"`
	Type      string          `json:"detail-type"`
	Detail    json.RawMessage `json:"detail"`
	Resources []string        `json:"resources"`
}

func openEventBridge(ctx context.Context, t *topic) (harness.Broker, error) {
	b := &eventBus{newSQSQueues(t), eventbridge.NewFromConfig(AWSConfig(t.server))}
	b.number = func(m sqstypes.Message) int {
		var e busEvent
		if json.Unmarshal([]byte(*m.Body), &e) != nil || len(e.Resources) != 1 {
			return 0
		}
		return harness.Number([]byte(e.Resources[0]))
	}
	if _, err := b.events.CreateEventBus(ctx, &eventbridge.CreateEventBusInput{Name: &t.prefix}); err != nil {
		return nil, err
	}
	t.onClose(func(ctx context.Context) error {
		return second(b.events.DeleteEventBus(ctx, &eventbridge.DeleteEventBusInput{Name: &t.prefix}))
	})
	return b, nil
}

func (b *eventBus) Publish(ctx context.Context, m *harness.Message) (harness.Receipt, error) {
	var e busEvent
	if err := json.Unmarshal([]byte(asJSON(m.Body)), &e); err != nil {
		return 0, errors.Join(errors.New("body must be a whole event"), err)
	}
	reply, err := b.events.PutEvents(ctx, &eventbridge.PutEventsInput{Entries: []types.PutEventsRequestEntry{{
		EventBusName: &b.prefix, Resources: []string{strconv.Itoa(m.Number)},
		Source: aws.String(cmp.Or(e.Source, "brokerlab")), DetailType: aws.String(cmp.Or(e.Type, m.Subject, "message")),
		Detail: aws.String(cmp.Or(string(e.Detail), "{}")),
	}}})
	if err == nil && reply.FailedEntryCount > 0 {
		return harness.Refused, nil
	}
	return harness.Accepted, err
}

func (b *eventBus) Subscribe(ctx context.Context, g *harness.Group) (harness.Subscription, error) {
	pattern, err := contentFilter(g)
	if err != nil {
		return nil, err
	}
	q, err := b.queueFor(ctx, g)
	if err != nil {
		return nil, err
	}
	rule, bus, target := aws.String(b.name(g.Group)), &b.prefix, "queue"
	if _, err = b.events.PutRule(ctx, &eventbridge.PutRuleInput{
		Name: rule, EventBusName: bus, EventPattern: aws.String(cmp.Or(pattern, everyEvent)),
	}); err != nil {
		return nil, err
	}
	b.onClose(func(ctx context.Context) error {
		return errors.Join(
			second(b.events.RemoveTargets(ctx, &eventbridge.RemoveTargetsInput{Rule: rule, EventBusName: bus, Ids: []string{target}})),
			second(b.events.DeleteRule(ctx, &eventbridge.DeleteRuleInput{Name: rule, EventBusName: bus})))
	})
	return q, second(b.events.PutTargets(ctx, &eventbridge.PutTargetsInput{
		Rule: rule, EventBusName: bus, Targets: []types.Target{{Id: &target, Arn: &q.arn}},
	}))
}
