import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Kafka producers that the harness steers, one for each connection to the port that this prints.
 *
 * <p>A connection's first line is "TOPIC NAME=VALUE...", which is answered by "ready". Then it takes
 * "send NUMBER [KEY]", "commit" and "abort", and writes "confirmed NUMBER" or "failed NUMBER" for
 * each message.
 */
public final class Sender {
    private final KafkaProducer<String, String> producer;
    private final String topic;
    private final boolean transactional;
    private final PrintStream answers;
    private boolean inTransaction;

    private Sender(String[] words, PrintStream answers) {
        Map<String, Object> settings = Harness.settings(words, 1);
        this.answers = answers;
        topic = words[0];
        transactional = settings.containsKey("transactional.id");
        producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
        producer.partitionsFor(topic);
        if (transactional) {
            producer.initTransactions();
        }
        answers.println("ready");
    }

    public static void main(String[] args) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress())) {
            System.out.println("listening on port " + server.getLocalPort() + ".");
            while (true) {
                Socket harness = server.accept();
                new Thread(() -> serve(harness)).start();
            }
        }
    }

    private static void serve(Socket harness) {
        try (harness) {
            BufferedReader lines = new BufferedReader(new InputStreamReader(harness.getInputStream()));
            Sender sender = new Sender(lines.readLine().split(" "), new PrintStream(harness.getOutputStream(), true));
            try {
                lines.lines().forEach(line -> sender.obey(line.split(" ")));
            } finally {
                sender.producer.close(Duration.ZERO);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void obey(String[] words) {
        if (words[0].equals("send")) {
            send(words[1], words.length > 2 ? words[2] : null);
            return;
        }
        // An abort would drop the records that have not left yet.
        producer.flush();
        if (words[0].equals("commit")) {
            producer.commitTransaction();
        } else {
            producer.abortTransaction();
        }
        inTransaction = false;
    }

    private void send(String number, String key) {
        if (transactional && !inTransaction) {
            producer.beginTransaction();
            inTransaction = true;
        }
        producer.send(new ProducerRecord<>(topic, key, number),
                (metadata, error) -> answers.println((error == null ? "confirmed " : "failed ") + number));
    }
}
