package defaults

import (
	"context"
	"errors"
	"time"

	"cloud.google.com/go/pubsub/v2"
	"cloud.google.com/go/pubsub/v2/apiv1/pubsubpb"
	"cloud.google.com/go/pubsub/v2/pstest"
	"google.golang.org/api/option"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
)

// readPubSub has an emulator of its own, because it must see what the client sends there.
func readPubSub(ctx context.Context, _ *servers.Server, r *Readings) error {
	emulator := pstest.NewServerWithAddress("127.0.0.1:0")
	defer emulator.Close()
	conn, err := grpc.NewClient(emulator.Addr, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	if err != nil {
		return err
	}
	// Given a connection, the client looks for no credentials and no endpoint.
	client, err := pubsub.NewClient(ctx, "conformance", option.WithGRPCConn(conn), option.WithoutAuthentication(), option.WithTelemetryDisabled())
	if err != nil {
		return err
	}
	defer client.Close()
	topic, err := client.TopicAdminClient.CreateTopic(ctx, &pubsubpb.Topic{Name: "projects/conformance/topics/probe"})
	if err != nil {
		return err
	}
	// The emulator does not fill in a deadline, so the service's default cannot be read.
	subscription, err := client.SubscriptionAdminClient.CreateSubscription(ctx, &pubsubpb.Subscription{
		Name: "projects/conformance/subscriptions/probe", Topic: topic.GetName(), AckDeadlineSeconds: 600,
	})
	if err != nil {
		return err
	}
	r.from = "the emulator pstest"
	r.set("messageRetentionDuration", subscription.GetMessageRetentionDuration().AsDuration())

	r.from = "Google's Go client"
	deadline, err := firstDeadline(ctx, emulator, client.Subscriber(subscription.GetName()), emulator.Publish(topic.GetName(), []byte("probe"), nil))
	r.set("MinDurationPerAckExtension", deadline)
	r.setFields(pubsub.DefaultReceiveSettings)
	r.set("google-pubsub/max_size", int(pubsub.MaxPublishRequestBytes))
	r.set("google-pubsub/max_batch", pubsub.MaxPublishRequestCount)
	return err
}

// firstDeadline receives a message, and returns the deadline that the client set on it by itself.
func firstDeadline(ctx context.Context, emulator *pstest.Server, subscriber *pubsub.Subscriber, id string) (deadline time.Duration, err error) {
	ctx, stop := context.WithTimeout(ctx, time.Minute)
	defer stop()
	var waiting error
	err = subscriber.Receive(ctx, func(_ context.Context, m *pubsub.Message) {
		defer stop()
		defer m.Ack()
		waiting = harness.Await(ctx, time.Second/20, func() (bool, error) {
			set := emulator.Message(id).Modacks
			if len(set) > 0 {
				deadline = time.Duration(set[0].AckDeadline) * time.Second
			}
			return len(set) > 0, nil
		})
	})
	return deadline, errors.Join(err, waiting)
}
