package dev.berth.e2e.plane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.Job;
import dev.berth.api.JobStatus;
import dev.berth.operator.cluster.WatchHandler;
import dev.berth.operator.cluster.Watches;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A watch that lags has passed on every change by the time at which it claims to have caught up. */
class CatchUpIT {
    private static final Duration PATIENT = Duration.ofSeconds(60);

    private final TestPartition box = OperatorCluster.shared().newPartition().withNodes(1);
    private final List<String> heard = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @ValueSource(classes = {Job.class, Pod.class})
    void aMarkerSparesTheListAndLeavesNoTrace(Class<? extends HasMetadata> kind) throws InterruptedException {
        var job = box.submit("job", "").running();
        JobStatus status = job.status();
        Pod pod = job.lastPod();

        try (Watches watches = follow(kind, PATIENT)) {
            labelThrice(kind, kind == Job.class ? "job" : pod.getMetadata().getName());

            assertThat(watches.catchUp()).isZero();
            assertThat(heard).containsSubsequence("1", "2", "3");
        }
        assertThat(job.status()).isEqualTo(status);
        assertThat(job.lastPod().getMetadata().getAnnotations())
                .isEqualTo(pod.getMetadata().getAnnotations());
    }

    @Test
    void aWatchThatLagsTooLongIsListedAgain() throws InterruptedException {
        box.submit("job", "hold: true").awaitReason("JobHeldUser");

        try (Watches watches = follow(Job.class, Duration.ZERO)) {
            labelThrice(Job.class, "job");

            assertThat(watches.catchUp()).isOne();
            assertThat(heard).endsWith("3");
        }
    }

    @Test
    void othersObjectsAreListedAgainAndNeverWritten() throws InterruptedException {
        String pod = "{apiVersion: v1, kind: Pod, metadata: {name: %s, namespace: " + box.name
                + "}, spec: {schedulerName: none, containers: [{name: main, image: work}]}}";
        box.apply(pod.formatted("kept"));
        box.apply(pod.formatted("gone"));
        var pods = box.client.pods().inNamespace(box.name);

        try (Watches watches = follow(Pod.class, PATIENT)) {
            labelThrice(Pod.class, "kept");
            pods.withName("gone").withGracePeriod(0).delete();
            Pod kept = pods.withName("kept").get();

            assertThat(watches.catchUp()).isOne();
            assertThat(heard).contains("3", "gone deleted");
            assertThat(pods.withName("kept").get()).isEqualTo(kept);
        } finally {
            pods.delete();
        }
    }

    private <T extends HasMetadata> Watches follow(Class<T> kind, Duration patience) {
        var watches = new Watches(box.client, new LaggingLoop(), new Watches.Limits(1, patience));
        watches.follow(new WatchHandler<>(
                kind,
                new WatchHandler.Scope(box.name, Map.of()),
                seen -> heard.add(seen.getMetadata().getLabels().getOrDefault("version", "none")),
                last -> heard.add(last.getMetadata().getName() + " deleted")));
        return watches;
    }

    private void labelThrice(Class<? extends HasMetadata> kind, String name) {
        var object = box.client.resources(kind).inNamespace(box.name).withName(name);
        IntStream.rangeClosed(1, 3)
                .forEach(version -> object.patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        "{\"metadata\": {\"labels\": {\"version\": \"%d\"}}}".formatted(version)));
    }
}
