package dev.berth.operator.simulation;

import static dev.berth.operator.simulation.FaultyCluster.CPUS;
import static dev.berth.operator.simulation.FaultyCluster.FAULTY_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.berth.api.Job;
import dev.berth.api.JobSpec;
import dev.berth.operator.pods.PodStates;
import dev.berth.testkit.Referee;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs Jobs on a {@link FaultyCluster}. A seed replays a run; {@code -Dberth.seeds=N} tries more. */
class FaultSimulationTest {
    private static final int NODES = 3;

    private static final int JOBS = 16;

    private final ExpectedEndStates ends = new ExpectedEndStates();
    private final Referee referee = new Referee(CPUS);
    private FaultyCluster cluster;
    private VirtualTime time;
    private ObjectStore store;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("berth.seeds", 20));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void losesNothing(long seed) {
        setUp(seed, NODES);
        IntStream.range(0, JOBS).forEach(number -> time.within((int) FAULTY_TIME.toMillis() / 2, () -> submit(number)));
        IntStream.range(0, 8).forEach(each -> time.within((int) FAULTY_TIME.toMillis(), this::meddle));

        runAndCheck(JOBS);
    }

    /** Its attempts are packed, and take turns to create their pods. */
    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 3})
    void losesNothingOfAWideArray(long seed) {
        setUp(seed, 20);
        store.create(ObjectStore.parse(
                "metadata: {name: wide, namespace: team}\nspec: {array: 1-120, nodes: 1, command: ['15', '0']}",
                Job.class));

        runAndCheck(1);
    }

    private void runAndCheck(int jobs) {
        cluster.runWithFaultsAndThenWithout();

        assertThat(store.list(Job.class))
                .hasSize(jobs)
                .allSatisfy(job -> assertThat(job.getStatus().state().finished())
                        .as("%s", job.getStatus())
                        .isTrue());
        store.list(Job.class).forEach(ends::check);
        assertThat(store.list(Pod.class)).as("pods past their retention").isEmpty();
        assertThat(cluster.charged())
                .as("usage")
                .isCloseTo(referee.billingSeconds(), within(referee.slack(Duration.ofSeconds(1))));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 5, 7})
    void chargesNothingForAnOutageThoughItCrashesAgain(int secondsAlive) {
        setUp(0, NODES);
        store.create(
                ObjectStore.parse("metadata: {name: brief, namespace: team}\nspec: {command: ['20', '0']}", Job.class));
        cluster.run(Duration.ofSeconds(10));
        cluster.crashOperator();
        cluster.run(Duration.ofHours(1));
        cluster.startOperator();
        cluster.run(Duration.ofSeconds(secondsAlive));
        cluster.crashOperator();
        cluster.startOperator();
        cluster.run(Duration.ofMinutes(30));

        assertThat(cluster.charged()).isCloseTo(20, within(2.0));
    }

    private void setUp(long seed, int nodes) {
        cluster = new FaultyCluster(seed, nodes);
        time = cluster.time;
        store = cluster.store;
        store.watch(referee::saw);
        store.watch(ends);
    }

    private void submit(int number) {
        Random random = time.random();
        String option = List.of(
                        "",
                        "",
                        "array: 0-3%2",
                        "qos: high",
                        "retries: {limit: 1, backoff: 1s}",
                        "timeLimit: 8s",
                        number == 0 ? "" : "dependency: 'afterany:job0'")
                .get(random.nextInt(7));
        store.create(ObjectStore.parse(
                """
                metadata: {name: job%d, namespace: team%d}
                spec: {nodes: %d, cpusPerTask: %d, command: ['%d', '%d'], %s}""".formatted(
                                number,
                                option.startsWith("dependency") || number == 0 ? 0 : random.nextInt(2),
                                1 + random.nextInt(NODES),
                                1 + random.nextInt(CPUS),
                                5 + random.nextInt(15),
                                time.chance(0.2) ? 1 : 0,
                                option),
                Job.class));
    }

    /** What users and clusters do to running work. */
    private void meddle() {
        List<Pod> pods = store.list(Pod.class);
        List<Job> jobs = store.list(Job.class);
        if (pods.isEmpty()) {
            return;
        }
        Pod pod = pods.get(time.random().nextInt(pods.size()));
        switch (time.random().nextInt(3)) {
            case 0 ->
                Optional.of(pod).filter(PodStates::bound).ifPresent(bound -> {
                    ends.evicted(bound);
                    cluster.kubelets.evict(bound);
                });
            case 1 ->
                Optional.of(pod)
                        .filter(running -> "Running"
                                .equals(
                                        running.getStatus() == null
                                                ? null
                                                : running.getStatus().getPhase()))
                        .ifPresent(running -> {
                            ends.deleted(running);
                            new SimulatedApi(store, time).delete(running);
                        });
            default ->
                store.edit(jobs.get(time.random().nextInt(jobs.size())), job -> {
                    job.setSpec(new KubernetesSerialization()
                            .convertValue(
                                    new KubernetesSerialization()
                                            .convertValue(job.getSpec(), ObjectNode.class)
                                            .put("cancel", true),
                                    JobSpec.class));
                    job.getMetadata().setGeneration(job.getMetadata().getGeneration() + 1);
                });
        }
    }
}
