package defaults

import (
	"context"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
)

// readPulsar asks the broker's own configuration class, because a standalone
// broker cannot run with the stock settings, which need several bookies.
func readPulsar(ctx context.Context, _ *servers.Server, r *Readings) error {
	classPath, err := servers.PulsarClassPath(ctx)
	if err != nil {
		return err
	}
	const client = "org.apache.pulsar.client.impl.conf."
	r.from = "Pulsar's Java client"
	if err = r.runJava(ctx, classPath, "PulsarDefaults.java", client+"ConsumerConfigurationData", client+"ProducerConfigurationData"); err != nil {
		return err
	}
	r.from = "the broker's stock configuration"
	if err = r.runJava(ctx, classPath, "PulsarDefaults.java", "org.apache.pulsar.broker.ServiceConfiguration"); err != nil {
		return err
	}
	return r.alias(map[string]string{
		"pulsar/partitions": "defaultNumPartitions", "pulsar/retention": "defaultRetentionTimeInMinutes",
		"pulsar/max_length": "backlogQuotaDefaultLimitBytes", "pulsar/overflow": "backlogQuotaDefaultRetentionPolicy",
		"pulsar/retry_delay": "negativeAckRedeliveryDelayMicros", "pulsar/ring_points": "subscriptionKeySharedConsistentHashingReplicaPoints",
	})
}
