package servers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/install"
)

// kafkaCoordinatorID is the controller. It is also the broker that holds the
// groups' offsets and the transactions' state, so that a fault reaches only the
// scenario's own partitions.
const kafkaCoordinatorID = 100

func startKafkaCluster(ctx context.Context, c *Cluster, spec ClusterSpec) error {
	classPath, err := install.Maven(ctx, "kafka", values{"version": kafkaVersion}.fill("kafka-pom.xml"))
	if err != nil {
		return err
	}
	ports, err := freePorts(ctx, spec.Nodes+2)
	if err != nil {
		return err
	}
	controller := local(ports[spec.Nodes+1])
	c.Coordinator = local(ports[0])
	for i, port := range ports[:spec.Nodes+1] {
		n, err := c.add(local(port))
		if err != nil {
			return err
		}
		id, roles, listeners, settings := i, "broker", "PLAINTEXT://"+n.Addr, spec.Settings
		if i == 0 {
			id, roles, settings = kafkaCoordinatorID, "broker,controller", spec.Coordinator
			listeners += ",CONTROLLER://" + controller
		} else {
			c.nodes = append(c.nodes, n)
		}
		n.command = append([]string{"java"}, n.javaArgs(classPath,
			"-Xmx256m", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "kafka.Kafka", "kafka-node.properties")...)
		n.ready = kafkaIsUnfenced(n.Addr, int32(id))
		err = n.configure(values{
			"id": strconv.Itoa(id), "roles": roles, "listeners": listeners, "broker": n.Addr,
			"voter": fmt.Sprintf("%d@%s", kafkaCoordinatorID, controller), "settings": settings,
		}, "kafka-node.properties")
		if err != nil {
			return err
		}
	}
	if err := formatKafka(ctx, c, classPath); err != nil {
		return err
	}
	if err := startAll(ctx, c.parts...); err != nil {
		return err
	}
	for _, topic := range []string{"__consumer_offsets", "__transaction_state"} {
		if err := CreateKafkaTopic(ctx, c.Coordinator, topic, [][]int32{{kafkaCoordinatorID}}, nil); err != nil {
			return err
		}
	}
	return nil
}

// formatKafka has Kafka's tool format the controller's storage. A broker's needs
// only its two ids, and writing those here saves starting a JVM for each.
func formatKafka(ctx context.Context, c *Cluster, classPath string) error {
	const clusterID = "brokerlab-conformanceA"
	controller := c.parts[0]
	format := exec.CommandContext(ctx, "java", controller.javaArgs(classPath,
		"kafka.tools.StorageTool", "format", "--config", "kafka-node.properties", "--cluster-id", clusterID)...)
	format.Dir = controller.dir
	if out, err := format.CombinedOutput(); err != nil {
		return fmt.Errorf("formatting its storage, which needs Java 17 or later: %w\n%s", err, out)
	}
	for i, n := range c.nodes {
		data := filepath.Join(n.dir, "data")
		ids := fmt.Appendf(nil, "version=1\ncluster.id=%s\nnode.id=%d\n", clusterID, i+1)
		if err := errors.Join(os.Mkdir(data, 0o750), os.WriteFile(filepath.Join(data, "meta.properties"), ids, 0o600)); err != nil {
			return err
		}
	}
	return nil
}

// kafkaIsUnfenced asks a broker whether it lists itself, which it does only
// once the controller has let it in.
func kafkaIsUnfenced(addr string, id int32) func(context.Context) error {
	return func(ctx context.Context) error {
		if err := accepts(addr)(ctx); err != nil {
			return err
		}
		client, err := kgo.NewClient(kgo.SeedBrokers(addr), kgo.DisableClientMetrics())
		if err != nil {
			return err
		}
		defer client.Close()
		metadata, err := kmsg.NewPtrMetadataRequest().RequestWith(ctx, client.SeedBrokers()[0])
		if err != nil {
			return err
		}
		for _, b := range metadata.Brokers {
			if b.NodeID == id {
				return nil
			}
		}
		return fmt.Errorf("broker %d is still fenced", id)
	}
}

// CreateKafkaTopic creates a topic whose partitions lie on the given brokers,
// each led by its first.
func CreateKafkaTopic(ctx context.Context, addr, name string, replicas [][]int32, configs map[string]string) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(addr), kgo.DisableClientMetrics())
	if err != nil {
		return err
	}
	defer client.Close()
	topic := kmsg.CreateTopicsRequestTopic{Topic: name, NumPartitions: -1, ReplicationFactor: -1}
	for partition, brokers := range replicas {
		topic.ReplicaAssignment = append(topic.ReplicaAssignment,
			kmsg.CreateTopicsRequestTopicReplicaAssignment{Partition: int32(partition), Replicas: brokers})
	}
	for key, value := range configs {
		topic.Configs = append(topic.Configs, kmsg.CreateTopicsRequestTopicConfig{Name: key, Value: &value})
	}
	req := kmsg.NewPtrCreateTopicsRequest()
	req.Topics = append(req.Topics, topic)
	resp, err := req.RequestWith(ctx, client)
	if err != nil {
		return err
	}
	return kerr.ErrorForCode(resp.Topics[0].ErrorCode)
}
