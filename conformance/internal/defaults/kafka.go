package defaults

import (
	"context"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
)

func readKafka(ctx context.Context, server *servers.Server, r *Readings) error {
	classPath, err := servers.KafkaClassPath(ctx)
	if err != nil {
		return err
	}
	// The clients go first: where the broker has a setting of the same name, the data means theirs.
	r.from = "Kafka's Java library"
	if err = r.runJava(ctx, classPath, "KafkaDefaults.java"); err != nil {
		return err
	}

	r.from = fromServer
	client, err := kgo.NewClient(kgo.SeedBrokers(server.Addr))
	if err != nil {
		return err
	}
	defer client.Close()
	name := drivers.Prefix()
	if _, err = kadm.NewClient(client).CreateTopic(ctx, -1, -1, nil, name); err != nil {
		return err
	}
	for _, resource := range []kmsg.DescribeConfigsRequestResource{
		{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: name},
		{ResourceType: kmsg.ConfigResourceTypeGroupConfig, ResourceName: name},
		{ResourceType: kmsg.ConfigResourceTypeBroker, ResourceName: "1"},
	} {
		// A new topic is unknown for a moment.
		if err = harness.Await(ctx, time.Second/10, func() (bool, error) { return r.describeKafka(ctx, client, resource) }); err != nil {
			return err
		}
	}
	return r.alias(map[string]string{
		"kafka-share/max_deliveries.min": "group.share.delivery.count.limit.min",
		"kafka-share/max_deliveries.max": "group.share.delivery.count.limit.max",
	})
}

// describeKafka adds the defaults of one resource. For a setting that this
// suite has changed, the server lists the stock value among its synonyms.
func (r *Readings) describeKafka(ctx context.Context, client *kgo.Client, resource kmsg.DescribeConfigsRequestResource) (known bool, err error) {
	describe := kmsg.NewPtrDescribeConfigsRequest()
	describe.IncludeSynonyms, describe.Resources = true, []kmsg.DescribeConfigsRequestResource{resource}
	reply, err := describe.RequestWith(ctx, client)
	if err != nil {
		return false, err
	}
	for _, described := range reply.Resources {
		if err = kerr.ErrorForCode(described.ErrorCode); kerr.IsRetriable(err) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		for _, c := range described.Configs {
			if c.Source == kmsg.ConfigSourceDefaultConfig && c.Value != nil {
				r.set(c.Name, *c.Value)
			}
			for _, s := range c.ConfigSynonyms {
				if s.Source == kmsg.ConfigSourceDefaultConfig && s.Value != nil {
					r.set(s.Name, *s.Value)
				}
			}
		}
	}
	return true, nil
}
