package dev.berth.operator.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.berth.api.Checkpoint;
import dev.berth.api.CheckpointSpec;
import dev.berth.api.Job;
import dev.berth.api.JobSpec;
import dev.berth.api.Partition;
import dev.berth.api.Qos;
import dev.berth.operator.pods.PodStates;
import dev.berth.testkit.Referee;
import io.fabric8.kubernetes.api.model.Node;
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

/**
 * Runs the operator's logic through failed, late and repeated writes, lagging watches and crashes at any step, and
 * then lets it finish in peace. With odd seeds, a standby takes over after each crash. A seed replays a run;
 * {@code -Dberth.seeds=N} tries more.
 */
class FaultSimulationTest {
    private static final int NODES = 3;
    private static final int CPUS = 4;
    private static final int JOBS = 16;
    private static final Duration STORM = Duration.ofSeconds(90);
    private static final Duration CALM = Duration.ofMinutes(30);

    private VirtualTime time;
    private ObjectStore store;
    private SimulatedKubelets kubelets;
    private SimulatedOperator operator;
    private SimulatedOperator standby;
    private final ExpectedEndStates ends = new ExpectedEndStates();
    private boolean storm = true;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("berth.seeds", 20));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void losesNothing(long seed) {
        Referee referee = setUp(seed);
        standby = seed % 2 == 0 ? null : newStandby();
        IntStream.range(0, JOBS).forEach(number -> time.within((int) STORM.toMillis() / 2, () -> submit(number)));
        IntStream.range(0, 8).forEach(each -> time.within((int) STORM.toMillis(), this::meddle));

        time.run(STORM, this::maybeCrash);
        storm = false;
        time.run(CALM, () -> {});

        assertThat(store.list(Job.class))
                .hasSize(JOBS)
                .allSatisfy(job -> assertThat(job.getStatus().state().finished())
                        .as("%s", job.getStatus())
                        .isTrue());
        store.list(Job.class).forEach(ends::check);
        assertThat(store.list(Pod.class)).as("pods past their retention").isEmpty();
        assertThat(charged())
                .as("usage")
                .isCloseTo(referee.billingSeconds(), within(referee.slack(Duration.ofSeconds(1))));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 5, 7})
    void chargesNothingForAnOutageThoughItCrashesAgain(int secondsAlive) {
        storm = false;
        setUp(0);
        store.create(
                ObjectStore.parse("metadata: {name: brief, namespace: team}\nspec: {command: ['20', '0']}", Job.class));
        time.run(Duration.ofSeconds(10), () -> {});
        operator.crash();
        time.run(Duration.ofHours(1), () -> {});

        startOperator();
        time.run(Duration.ofSeconds(secondsAlive), () -> {});
        operator.crash();
        startOperator();
        time.run(CALM, () -> {});

        assertThat(charged()).isCloseTo(20, within(2.0));
    }

    private double charged() {
        return store.list(Checkpoint.class).get(0).getSpec().usage().stream()
                .mapToDouble(CheckpointSpec.Usage::billingSeconds)
                .sum();
    }

    private Referee setUp(long seed) {
        time = new VirtualTime(seed);
        store = new ObjectStore(time);
        kubelets = new SimulatedKubelets(store, time);
        Referee referee = new Referee(CPUS);
        store.watch(referee::saw);
        store.watch(kubelets);
        store.watch(ends);
        IntStream.range(0, NODES)
                .forEach(node -> store.create(ObjectStore.parse("""
                metadata: {name: n%d}
                status: {allocatable: {cpu: %d, memory: 16Gi, pods: 110}, conditions: [{type: Ready, status: 'True'}]}""".formatted(node, CPUS), Node.class)));
        store.create(ObjectStore.parse(
                "metadata: {name: all}\nspec: {default: true, defaultImage: work, defaultMemoryPerCpu: 1Gi}",
                Partition.class));
        store.create(ObjectStore.parse("metadata: {name: high}\nspec: {priority: 10, preempts: [normal]}", Qos.class));
        startOperator();
        return referee;
    }

    private void startOperator() {
        if (standby == null) {
            operator = new SimulatedOperator(store, time, this::faulty);
        } else {
            operator = standby;
            operator.takeOver();
            standby = newStandby();
        }
    }

    private SimulatedOperator newStandby() {
        return SimulatedOperator.standby(store, time, this::faulty);
    }

    private boolean faulty() {
        return storm && time.chance(0.1);
    }

    private void maybeCrash() {
        if (operator != null && time.chance(0.003)) {
            operator.crash();
            operator = null;
            // No process starts as quickly as the last requests of the dead one arrive.
            time.at(time.sometimeWithin(3000).plusMillis(FaultyLoop.LONGEST_DELAY_MILLIS), this::startOperator);
        }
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
                    kubelets.evict(bound);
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
