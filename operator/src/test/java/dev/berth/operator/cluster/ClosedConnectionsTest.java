package dev.berth.operator.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ClosedConnectionsTest {
    private final AtomicInteger requests = new AtomicInteger();

    @Test
    void aRequestIsMadeAgainUntilAConnectionLasts() throws IOException {
        assertThat(nodeName(2, 200)).isEqualTo("n1");
        assertThat(requests).hasValue(3);
    }

    @Test
    void aServerThatAlwaysHangsUpIsReported() {
        assertThatThrownBy(() -> nodeName(Integer.MAX_VALUE, 200)).hasRootCauseMessage("Connection was closed");
        assertThat(requests).hasValue(5);
    }

    @Test
    void aRefusalStands() {
        assertThatThrownBy(() -> nodeName(0, 403)).hasFieldOrPropertyWithValue("code", 403);
        assertThat(requests).hasValue(1);
    }

    /** Asks a server that hangs up so many times, and then answers with the status. */
    private String nodeName(int hangUps, int status) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                if (requests.incrementAndGet() > hangUps) {
                    byte[] node = "{\"metadata\": {\"name\": \"n1\"}}".getBytes(UTF_8);
                    exchange.sendResponseHeaders(status, node.length);
                    exchange.getResponseBody().write(node);
                }
            }
        });
        server.start();
        Config config = new ConfigBuilder(Config.empty())
                .withMasterUrl("http://127.0.0.1:" + server.getAddress().getPort())
                .build();
        try (KubernetesClient client =
                new KubernetesClientBuilder().withConfig(config).build()) {
            return ClosedConnections.retrying(
                            () -> client.nodes().withName("n1").get())
                    .getMetadata()
                    .getName();
        } finally {
            server.stop(0);
        }
    }
}
