import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.kafka.listener.SeekUtils;
import org.springframework.util.backoff.FixedBackOff;

/**
 * A Spring Kafka listener container, without Spring Boot. "ack-mode" goes to the container, and
 * "attempts" and "dead-letters" to its error handler. All else is the consumer's.
 */
public final class SpringKafkaListener {
    private SpringKafkaListener() {}

    public static void main(String[] args) {
        Map<String, Object> settings = Harness.settings(args, 0);
        Object ackMode = settings.remove("ack-mode");
        Object attempts = settings.remove("attempts");
        boolean deadLetters = settings.remove("dead-letters") != null;
        settings.put("bootstrap.servers", Harness.BROKER);
        settings.put("group.id", Harness.QUEUE);
        settings.put("key.deserializer", StringDeserializer.class);
        settings.put("value.deserializer", StringDeserializer.class);

        ContainerProperties properties = new ContainerProperties(Harness.QUEUE);
        properties.setMessageListener((MessageListener<String, String>) record -> Harness.handle(record.value()));
        if (ackMode != null) {
            properties.setAckMode(ContainerProperties.AckMode.valueOf(ackMode.toString().toUpperCase(Locale.ROOT)));
        }
        var container = new ConcurrentMessageListenerContainer<String, String>(new DefaultKafkaConsumerFactory<>(settings), properties);
        FixedBackOff backOff = SeekUtils.DEFAULT_BACK_OFF;
        if (attempts != null) {
            backOff = new FixedBackOff(0, Long.parseLong(attempts.toString()) - 1);
        }
        if (attempts != null || deadLetters) {
            container.setCommonErrorHandler(new DefaultErrorHandler(deadLetters ? publisher() : null, backOff));
        }
        container.start();

        Map<String, Object> effective = new TreeMap<>(new ConsumerConfig(settings).values());
        // The container overrides this one, so the consumer's own default says nothing.
        effective.remove("enable.auto.commit");
        effective.put("ack-mode", properties.getAckMode());
        effective.put("concurrency", container.getConcurrency());
        effective.put("FixedBackOff.maxAttempts", backOff.getMaxAttempts());
        effective.put("FixedBackOff.interval", backOff.getInterval());
        Harness.ready(effective);
    }

    private static DeadLetterPublishingRecoverer publisher() {
        var producers = new DefaultKafkaProducerFactory<>(
                Map.<String, Object>of("bootstrap.servers", Harness.BROKER), new StringSerializer(), new StringSerializer());
        return new DeadLetterPublishingRecoverer(new KafkaTemplate<>(producers));
    }
}
