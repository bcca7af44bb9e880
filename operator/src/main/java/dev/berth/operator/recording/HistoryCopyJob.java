package dev.berth.operator.recording;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.berth.api.Berth;
import dev.berth.history.Database;
import dev.berth.history.HistoryCopier;
import dev.berth.operator.pods.PodStates;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The program of the chart's Job berth-history-copy, which carries history from SQLite to PostgreSQL. It runs without Quarkus. */
public final class HistoryCopyJob {
    private static final String OPERATOR = "app.kubernetes.io/name=berth,app.kubernetes.io/component=operator";

    /** The pod holds the volume while it waits, and an operator that is rolled back needs that. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private HistoryCopyJob() {}

    public static void main(String[] arguments) throws InterruptedException {
        // Quarkus' libraries report an error under any other log manager. Theirs traces everything until it is
        // configured.
        System.setProperty("java.util.logging.manager", "org.jboss.logmanager.LogManager");
        Logger.getLogger("").setLevel(Level.OFF);

        try {
            Database source = Database.sqlite(
                    Path.of(requireNonNullElse(System.getenv("BERTH_HISTORY_FILE"), HistoryConfig.DEFAULT_FILE)));
            Database target = Database.postgresql(
                    variable("BERTH_HISTORY_URL"),
                    Optional.ofNullable(System.getenv("BERTH_HISTORY_CREDENTIALS"))
                            .map(Path::of)
                            .orElse(null));
            System.out.println("Waiting until no operator uses SQLite.");
            awaitHandover();
            System.out.println("Copying.");
            HistoryCopier.Copied copied = HistoryCopier.copy(source, target, variable("BERTH_HISTORY_COPY"));
            System.out.printf(
                    "PostgreSQL has all %d records and all %d kept outputs of SQLite.%n",
                    copied.records(), copied.outputs());
            System.exit(0);
        } catch (SQLException | TimeoutException | KubernetesClientException failure) {
            System.err.println("The copy is not whole, and the volume still has everything: " + failure.getMessage());
            System.exit(1);
        }
    }

    private static void awaitHandover() throws InterruptedException, TimeoutException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try (KubernetesClient client = new KubernetesClientBuilder()
                .withHttpClientFactory(new VertxHttpClientFactory())
                .build()) {
            while (!handedOver(client.pods().withLabelSelector(OPERATOR).list().getItems())) {
                if (deadline - System.nanoTime() <= 0) {
                    throw new TimeoutException("the operator's rollout has not finished; see berth doctor.");
                }
                TimeUnit.SECONDS.sleep(1);
            }
        }
    }

    /** An operator on SQLite writes to it until its pod has ended, and another may follow it until one on PostgreSQL leads. */
    static boolean handedOver(List<Pod> operators) {
        List<Pod> live =
                operators.stream().filter(pod -> !PodStates.terminal(pod)).toList();
        return live.stream().allMatch(HistoryCopyJob::usesPostgresql)
                && live.stream()
                        .anyMatch(pod ->
                                "true".equals(pod.getMetadata().getLabels().get(Berth.LEADING_LABEL)));
    }

    private static boolean usesPostgresql(Pod pod) {
        return pod.getSpec().getContainers().stream()
                .flatMap(container -> container.getEnv().stream())
                .anyMatch(variable -> variable.getName().equals("BERTH_HISTORY_URL"));
    }

    private static String variable(String name) {
        return requireNonNull(System.getenv(name), name);
    }
}
