import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;

/** The calls that a worker makes to the harness. The Go package's comment describes them. */
final class Harness {
    static final String BROKER = System.getenv("BROKER");
    static final String QUEUE = System.getenv("QUEUE");

    private Harness() {}

    /** Reads the NAME=VALUE arguments from an index on. */
    static Map<String, Object> settings(String[] args, int first) {
        Map<String, Object> settings = new TreeMap<>();
        for (int i = first; i < args.length; i++) {
            String[] pair = args[i].split("=", 2);
            settings.put(pair[0], pair[1]);
        }
        return settings;
    }

    static void ready(Map<String, ?> effective) {
        StringBuilder path = new StringBuilder("/ready?pid=" + ProcessHandle.current().pid());
        effective.forEach((name, value) ->
                path.append('&').append(name).append('=').append(URLEncoder.encode(String.valueOf(value), StandardCharsets.UTF_8)));
        call(path.toString());
    }

    static void joined(int generation) {
        call("/joined?generation=" + generation);
    }

    /** Takes as long as the scenario's handler does, and throws if that fails. */
    static void handle(String message) {
        if (!call("/run?message=" + message)) {
            throw new IllegalStateException("the handler failed on message " + message);
        }
    }

    private static boolean call(String path) {
        try {
            HttpURLConnection call = (HttpURLConnection) URI.create(System.getenv("HARNESS") + path).toURL().openConnection();
            return call.getResponseCode() == HttpURLConnection.HTTP_OK;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
