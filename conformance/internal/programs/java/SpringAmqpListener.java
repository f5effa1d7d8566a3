import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.amqp.core.AcknowledgeMode;
import org.springframework.amqp.rabbit.config.RetryInterceptorBuilder;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;
import org.springframework.amqp.rabbit.retry.RejectAndDontRequeueRecoverer;
import org.springframework.beans.DirectFieldAccessor;

/** A Spring AMQP listener container, without Spring Boot but with its names for the settings. */
public final class SpringAmqpListener {
    private SpringAmqpListener() {}

    public static void main(String[] args) {
        var container = new SimpleMessageListenerContainer(new CachingConnectionFactory(URI.create(Harness.BROKER + "%2f")));
        container.setQueueNames(Harness.QUEUE);
        container.setMessageListener(message -> Harness.handle(new String(message.getBody(), StandardCharsets.UTF_8)));
        Harness.settings(args, 0).forEach((name, value) -> configure(container, name, value.toString()));
        container.afterPropertiesSet();
        container.start();

        // The container has no public getters for most of these.
        DirectFieldAccessor fields = new DirectFieldAccessor(container);
        Map<String, Object> effective = new TreeMap<>();
        for (String field : new String[] {"prefetchCount", "concurrentConsumers", "acknowledgeMode", "defaultRequeueRejected"}) {
            effective.put(field, fields.getPropertyValue(field));
        }
        Harness.ready(effective);
    }

    private static void configure(SimpleMessageListenerContainer container, String name, String value) {
        switch (name) {
            case "prefetch" -> container.setPrefetchCount(Integer.parseInt(value));
            case "acknowledge-mode" -> container.setAcknowledgeMode(AcknowledgeMode.valueOf(value.toUpperCase(Locale.ROOT)));
            case "default-requeue-rejected" -> container.setDefaultRequeueRejected(Boolean.parseBoolean(value));
            case "retry.max-retries" -> container.setAdviceChain(RetryInterceptorBuilder.stateless()
                    .maxRetries(Integer.parseInt(value))
                    .recoverer(new RejectAndDontRequeueRecoverer())
                    .build());
            default -> throw new IllegalArgumentException("unknown setting " + name);
        }
    }
}
