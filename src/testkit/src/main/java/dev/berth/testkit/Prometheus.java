package dev.berth.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real Prometheus that scrapes one operator and one GPU exporter every second. */
public final class Prometheus implements AutoCloseable {
    private final Cleanup cleanup = new Cleanup();
    private final URI address = Http.loopback(Io.freePort());

    public Prometheus(OperatorProcess operator, int gpuExporterPort) {
        Path folder = cleanup.temporaryFolder("prometheus");
        Io.run(() -> Files.writeString(folder.resolve("prometheus.yml"), """
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: ["%s"]
                scrape_configs:
                  - {job_name: berth, metrics_path: /q/metrics, static_configs: [{targets: ["%s"]}]}
                  - job_name: gpus
                    static_configs: [{targets: ["127.0.0.1:%d"], labels: {namespace: gpu-operator, pod: exporter}}]
                """.formatted(
                        Checkout.path("helm/berth/monitoring/gpu-use.yaml"),
                        operator.management().getAuthority(),
                        gpuExporterPort)));
        Daemon daemon = new Daemon(
                new ProcessBuilder(
                        Tools.named("prometheus"),
                        "--config.file=" + folder.resolve("prometheus.yml"),
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=" + address.getAuthority()),
                Checkout.newLogFolder("prometheus").resolve("prometheus.log"),
                () -> Http.answers(address.resolve("/-/ready")));
        cleanup.add(daemon::kill);
        daemon.start();
    }

    /** The present value of each series that an expression gives. */
    public List<Double> query(String expression) {
        String body = Http.get(address.resolve("/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8)))
                .body();
        JsonNode answer = Io.get(() -> new ObjectMapper().readTree(body));
        if (answer.has("error")) {
            throw new IllegalArgumentException(
                    expression + ": " + answer.get("error").asText());
        }
        return answer.at("/data/result")
                .valueStream()
                .map(series -> series.at("/value/1").asDouble())
                .toList();
    }

    @Override
    public void close() {
        cleanup.close();
    }
}
