import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * The usual loop around Kafka's Java consumer. The setting "commit", if given, is "record" or
 * "batch" and says when it calls commitSync. On SIGTERM it finishes its batch and closes.
 */
public final class PollLoop implements ConsumerRebalanceListener {
    private final KafkaConsumer<String, String> consumer;
    private final Object commit;
    private volatile boolean stopping;

    private PollLoop(Map<String, Object> settings) {
        commit = settings.remove("commit");
        consumer = new KafkaConsumer<>(settings);
    }

    public static void main(String[] args) {
        Map<String, Object> settings = Harness.settings(args, 0);
        settings.put("bootstrap.servers", Harness.BROKER);
        settings.put("group.id", Harness.QUEUE);
        settings.put("key.deserializer", StringDeserializer.class);
        settings.put("value.deserializer", StringDeserializer.class);
        PollLoop loop = new PollLoop(settings);
        CompletableFuture<Void> closed = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            loop.stopping = true;
            closed.join();
        }));
        Harness.ready(new ConsumerConfig(settings).values());
        try {
            loop.run();
        } finally {
            closed.complete(null);
        }
    }

    private void run() {
        consumer.subscribe(List.of(Harness.QUEUE), this);
        while (!stopping) {
            ConsumerRecords<String, String> batch = consumer.poll(Duration.ofMillis(200));
            for (ConsumerRecord<String, String> record : batch) {
                Harness.handle(record.value());
                if ("record".equals(commit)) {
                    commit(Map.of(new TopicPartition(record.topic(), record.partition()), new OffsetAndMetadata(record.offset() + 1)));
                }
            }
            if ("batch".equals(commit) && !batch.isEmpty()) {
                commit(batch.nextOffsets());
            }
        }
        consumer.close();
    }

    private void commit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        try {
            consumer.commitSync(offsets);
        } catch (CommitFailedException | RebalanceInProgressException evicted) {
            // The next poll joins the group again.
            System.err.println(evicted.getMessage());
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        Harness.joined(consumer.groupMetadata().generationId());
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
}
