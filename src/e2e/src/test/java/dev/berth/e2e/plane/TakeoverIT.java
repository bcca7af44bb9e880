package dev.berth.e2e.plane;

import static dev.berth.api.JobState.CANCELLED;
import static dev.berth.api.JobState.COMPLETED;
import static dev.berth.api.JobState.FAILED;
import static dev.berth.api.JobState.NODE_FAIL;
import static dev.berth.api.JobState.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.berth.api.Berth;
import dev.berth.api.Checkpoint;
import dev.berth.api.Job;
import dev.berth.api.JobStatus;
import dev.berth.operator.cluster.Fabric8ApiServerClient;
import dev.berth.operator.pods.ReleaseMode;
import dev.berth.query.JobRow;
import dev.berth.query.Routes;
import dev.berth.query.UsageInfo;
import dev.berth.testkit.OperatorProcess;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A new leader carries on from the cluster and from history, and the old one starts nothing more. */
class TakeoverIT {
    private static OperatorCluster site;

    @BeforeAll
    static void start() {
        site = OperatorCluster.start();
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @Test
    void catchesUpWithWhatHappenedWhileItWasDown() {
        TestPartition box = site.newPartition().withNodes(2);
        var steady = box.submit("steady", "nodes: 2").running();
        var failing = box.submit("failing", "").running();
        var vanishing = box.submit("vanishing", "").running();
        var repeatable = box.submit("repeatable", "requeue: true").running();
        var cancelled = box.submit("cancelled", "").running();
        JobStatus before = steady.status();
        long highestId = cancelled.status().id();

        site.operator().kill();
        site.nodes().exit(failing.lastPod(), 4);
        Stream.of(vanishing, repeatable)
                .forEach(job ->
                        box.client.resource(job.lastPod()).withGracePeriod(0).delete());
        cancelled.cancel();
        var tooWide = box.submit("too-wide", "nodes: 2, cpusPerTask: 4");
        site.operator().restart();

        assertThat(failing.awaitState(FAILED).exitCode()).isEqualTo(4);
        assertThat(vanishing.awaitState(NODE_FAIL).reason()).isEqualTo("OutcomeUnknown");
        repeatable.awaitStatus(status -> status.restarts() == 1);
        cancelled.awaitState(CANCELLED);
        assertThat(tooWide.awaitReason("Resources").id()).isGreaterThan(highestId);
        assertThat(steady.status()).isEqualTo(before);
        assertThat(steady.pods()).hasSize(2);
    }

    @Test
    void launchesAnAttemptThatWasRecordedButNeverCreated() {
        TestPartition box = site.newPartition().withNodes(2);
        // A PriorityClass that is missing keeps the pods from being created, and may still arrive.
        box.partition("template: {spec: {priorityClassName: late}}");
        var job = box.submit("job", "nodes: 2");
        JobStatus placed = job.awaitStatus(
                status -> status.nodes() != null && status.message().contains("late"));

        site.operator().kill();
        box.apply("{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: late}, value: 0}");
        site.operator().restart();

        assertThat(job.awaitRestart(0).progress().launches()).isEqualTo(1);
        assertThat(job.status().nodes()).isEqualTo(placed.nodes());
    }

    @Test
    void aStandbyReplacesALeaderThatIsPaused() {
        TestPartition box = site.newPartition().withNodes(2);
        var steady = box.submit("steady", "nodes: 2").running();
        var deposed = new Fabric8ApiServerClient(box.client, signerOf(steady.lastPod()));
        Pod unbound = deposed.create(pod(box, "unbound", "schedulerName: none"));
        var waiting = box.submit("waiting", "nodes: 2, cpusPerTask: 4, nice: 1000000");
        long waitingId = waiting.awaitReason("Resources").id();
        Pod gated = deposed.create(pod(box, "gated", "schedulingGates: [{name: " + ReleaseMode.GATE + "}]"));

        try (var standby = OperatorProcess.start(site.plane().kubeconfig(), OperatorCluster.SETTINGS)) {
            assertThat(new ApiClient(standby.api()).problem(Routes.JOBS, 503)).contains("stands by");
            var last = box.submit("last", "").running();
            site.operator().pause();
            var next = box.submit("next", "").running();
            assertThat(signerOf(next.lastPod())).isNotEqualTo(signerOf(steady.lastPod()));

            Stream.<Runnable>of(
                            () -> deposed.create(pod(box, "late", "nodeName: " + box.nodeName(1))),
                            () -> deposed.bind(unbound, box.nodeName(1)),
                            () -> deposed.ungate(gated, ReleaseMode.GATE))
                    .forEach(start -> assertThatThrownBy(start::run).hasMessageContaining("is not the leader"));

            site.operator().resume();
            TestPartition.until(
                    "the old leader has stopped", () -> !site.operator().alive());
            assertThat(next.pods()).hasSize(1);
            assertThat(steady.pods()).hasSize(2);
            assertThat(steady.status().state()).isEqualTo(RUNNING);
            assertThat(last.pods()).hasSize(1);
            assertThat(next.status().id()).isGreaterThan(last.status().id());

            assertThat(waiting.pods()).isEmpty();
            Stream.of(steady, last, next).forEach(TestPartition.Handle::cancel);
            assertThat(waiting.running().status().id()).isEqualTo(waitingId);
        } finally {
            site.operator().restart();
        }
    }

    @Test
    void aLeaderThatIsStoppedGivesUpTheLease() {
        var lease = site.plane().client().leases().inNamespace("berth-system").withName("berth");
        assertThat(lease.get().getSpec().getLeaseDurationSeconds()).isEqualTo(10);
        try {
            site.operator().stop();
            assertThat(lease.get().getSpec().getLeaseDurationSeconds()).isOne();
        } finally {
            site.operator().restart();
        }
    }

    @Test
    void afterARestoreNoIdIsUsedAgainAndNoFinishedWorkRuns() {
        TestPartition box = site.newPartition().withNodes(1);
        var failed = box.run("failed", "exit 3", "");
        var array = box.run("array", "true", "array: 1-3");
        var older = box.run("older", "true", "");
        older.awaitState(COMPLETED);
        JobStatus before = failed.awaitState(FAILED);
        array.awaitState(COMPLETED);
        var recreated = box.run("recreated", "true", "");
        recreated.awaitState(COMPLETED);
        var deleted = box.run("deleted", "true", "");
        long highestId = deleted.awaitState(COMPLETED).id();
        List<JobRow> records = history(box);

        List<JobRow> shown = new ApiClient(site.operator().api()).rows(Routes.JOBS + "?name=recreated");

        site.operator().kill();
        deleted.delete();
        createAnew(box, "recreated");
        createAnew(box, "older");
        box.client.resources(Checkpoint.class).withName(Checkpoint.NAME).delete();
        box.client.pods().inNamespace(box.name).withGracePeriod(0).delete();
        patchStatus(box, "failed", "null");
        patchStatus(box, "array", "null");
        patchStatus(
                box,
                "older",
                "{\"state\": \"Pending\", \"progress\": {\"launches\": 0, \"tasks\": null, \"attempts\": null}}");
        site.operator().restart();

        assertThat(box.submit("new", "hold: true").awaitReason("JobHeldUser").id())
                .isGreaterThan(highestId);
        assertThat(failed.status())
                .extracting(JobStatus::id, JobStatus::state, JobStatus::exitCode)
                .containsExactly(before.id(), FAILED, 3);
        assertThat(older.status().state()).isEqualTo(COMPLETED);
        assertThat(array.awaitStatus(status -> status.array() != null).array().completed())
                .isEqualTo(3);
        assertThat(box.client.pods().inNamespace(box.name).list().getItems()).isEmpty();
        assertThat(records)
                .extracting(JobRow::name)
                .containsExactlyInAnyOrder("failed", "array", "array", "array", "older", "recreated", "deleted");
        assertThat(new ApiClient(site.operator().api()).rows(Routes.JOBS + "?name=recreated"))
                .isEqualTo(shown);
        assertThat(new ApiClient(site.operator().api()).list(Routes.USAGE + "?name=recreated", UsageInfo[].class))
                .singleElement()
                .extracting(UsageInfo::attempts)
                .isEqualTo(1L);
        assertThat(history(box)).containsExactlyElementsOf(records);
    }

    @Test
    void theWaitForAClientBeginsAnewAfterAnOutageOfTheApiServer() {
        TestPartition box = site.newPartition().withNodes(1);
        var attended = box.submit("attended", "").running();
        String timeout = Berth.CLIENT_TIMEOUT_ANNOTATION + "=12";
        site.plane()
                .kubectl("annotate", "bjob", "attended", "-n", box.name, timeout)
                .orThrow();
        box.run("after", "true", "").awaitState(COMPLETED);

        site.plane().apiServer().kill();
        await().pollDelay(Duration.ofSeconds(13)).atMost(Duration.ofMinutes(1)).until(() -> true);
        site.plane().apiServer().start();
        Instant back = Instant.now();

        assertThat(attended.awaitState(CANCELLED).endTime()).isAfter(back.plusSeconds(6));
    }

    /** As Velero restores an object: with another UID, and then its status. */
    private static void createAnew(TestPartition box, String name) {
        var jobs = box.client.resources(Job.class).inNamespace(box.name);
        Job backup = jobs.withName(name).get();
        jobs.withName(name).delete();
        backup.setMetadata(new ObjectMetaBuilder().withName(name).build());
        Job restored = jobs.resource(backup).create();
        restored.setStatus(backup.getStatus());
        jobs.resource(restored).updateStatus();
    }

    private static void patchStatus(TestPartition box, String job, String status) {
        String patch = "--patch={\"status\": " + status + "}";
        site.plane()
                .kubectl("patch", "bjob", job, "-n", box.name, "--subresource=status", "--type=merge", patch)
                .orThrow();
    }

    private static List<JobRow> history(TestPartition box) {
        return new ApiClient(site.operator().api())
                .rows(Routes.HISTORY + "?attempts=all&state=COMPLETED&state=FAILED&namespace=" + box.name);
    }

    private static String signerOf(Pod pod) {
        return pod.getMetadata().getAnnotations().get(Berth.LEADER_ANNOTATION);
    }

    private static Pod pod(TestPartition box, String name, String fields) {
        return box.client
                .getKubernetesSerialization()
                .unmarshal("""
                metadata: {name: %s, namespace: %s, labels: {%s: any}}
                spec: {containers: [{name: main, image: work}], %s}""".formatted(name, box.name, Berth.JOB_UID_LABEL, fields), Pod.class);
    }
}
