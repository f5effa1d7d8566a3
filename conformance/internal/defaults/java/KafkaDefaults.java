import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.coordinator.group.modern.share.ShareGroupConfig;

/** Prints NAME=VALUE for each default of the Java clients, and for the bounds of share group settings. */
public class KafkaDefaults {
  public static void main(String[] args) {
    for (ConfigDef client : List.of(ProducerConfig.configDef(), ConsumerConfig.configDef())) {
      client.defaultValues().forEach((name, value) -> System.out.println(name + "=" + preferred(value)));
    }
    ShareGroupConfig.CONFIG_DEF.configKeys().forEach((name, key) -> {
      // A range prints itself as [2,...,10], and has no getters.
      String[] range = String.valueOf(key.validator).replaceAll("[\\[\\]]", "").split(",");
      if (range.length == 3) {
        System.out.println(name + ".min=" + range[0] + "\n" + name + ".max=" + range[2]);
      }
    });
  }

  /** Of a list of assignors, the first is the one that a group uses. */
  static Object preferred(Object value) {
    if (value instanceof List<?> list && !list.isEmpty() && list.get(0) instanceof Class<?> first) {
      return first.getSimpleName();
    }
    return value;
  }
}
