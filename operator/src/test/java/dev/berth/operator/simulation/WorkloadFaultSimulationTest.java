package dev.berth.operator.simulation;

import static dev.berth.operator.simulation.FaultyCluster.CPUS;
import static dev.berth.operator.simulation.FaultyCluster.FAULTY_TIME;
import static dev.berth.operator.simulation.SimulatedWorkloads.BY_GATE;
import static dev.berth.operator.simulation.SimulatedWorkloads.BY_NAME;
import static dev.berth.operator.simulation.SimulatedWorkloads.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.berth.api.Berth;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import dev.berth.operator.pods.PodStates;
import dev.berth.testkit.Referee;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** As {@link FaultSimulationTest}, for other controllers' pods that share the nodes with Jobs that preempt them. */
class WorkloadFaultSimulationTest {
    private static final int NODES = 3;

    private static final String SHORT_LIMIT = "berth.dev/time-limit: 5s";

    private final List<GenericKubernetesResource> batchJobs = new ArrayList<>();
    private final List<GenericKubernetesResource> jobsOfSets = new ArrayList<>();
    private final Map<String, Integer> evictions = new HashMap<>();
    private final Set<String> cancelled = new HashSet<>();
    private final Map<String, Set<String>> releasedByAttempt = new HashMap<>();
    private final Referee referee = new Referee(CPUS);
    private VirtualTime time;
    private ObjectStore store;
    private FaultyCluster cluster;
    private SimulatedWorkloads workloads;
    private SimulatedSuspension suspension;

    @ParameterizedTest
    @MethodSource("dev.berth.operator.simulation.FaultSimulationTest#seeds")
    void losesNothing(long seed) {
        setUp(seed);
        IntStream.range(0, 14)
                .forEach(number -> time.within((int) FAULTY_TIME.toMillis() / 2, () -> submit("work" + number)));
        IntStream.range(0, 6).forEach(each -> time.within((int) FAULTY_TIME.toMillis(), this::meddle));

        cluster.runWithFaultsAndThenWithout();

        assertThat(workloads.pods(""))
                .map(pod -> pod.getMetadata().getName())
                .as("pods that have not ended")
                .isEmpty();
        assertThat(store.list(Job.class)).allSatisfy(this::checkMirror);
        assertThat(batchJobs).allSatisfy(this::checkBatchJob);
        assertThat(jobsOfSets).allSatisfy(this::checkJobOfSet);
        assertThat(cluster.charged())
                .as("usage")
                .isCloseTo(referee.billingSeconds(), within(referee.slack(Duration.ofSeconds(1))));
    }

    private void checkMirror(Job job) {
        JobStatus status = job.getStatus();
        assertThat(status.state().finished()).as("%s", status).isTrue();
        // A RayCluster's attempt also holds room for pods that may never come.
        if (job.getSpec().workload() != null && !job.getMetadata().getName().startsWith("raycluster")) {
            assertThat(status.attempts())
                    .filteredOn(attempt -> attempt.startedAt() != null)
                    .allSatisfy(attempt -> assertThat(
                                    releasedByAttempt.get(job.getMetadata().getUid() + "/" + attempt.number()))
                            .as("the pods that %s released", attempt)
                            .hasSizeGreaterThanOrEqualTo(attempt.podCount()));
        }
    }

    private void checkBatchJob(GenericKubernetesResource job) {
        String name = job.getMetadata().getName();
        boolean limited = !job.getMetadata().getAnnotations().isEmpty();
        List<JobState> mirrors = workloads.mirrors(name).stream()
                .map(mirror -> mirror.getStatus().state())
                .toList();
        String end = workloads.field(job, "/status/conditions/0/type");

        if (cancelled.contains(name)) {
            assertThat(end).as(name).isIn("Complete", "Failed");
        } else if (limited) {
            assertThat(end).as(name).isEqualTo("Failed");
            assertThat(mirrors).as(name).contains(JobState.TIMEOUT);
        } else {
            assertThat(end).as(name).isEqualTo("Complete");
            assertThat(mirrors).as(name).contains(JobState.COMPLETED);
            assertThat(Integer.parseInt(workloads.field(job, "/status/failed")))
                    .as("the failures of " + name)
                    .isLessThanOrEqualTo(evictions.getOrDefault(name, 0));
        }
        assertThat(workloads.field(job, "/spec/suspend"))
                .as("whether %s is left suspended", name)
                .isNotEqualTo("true");
    }

    private void checkJobOfSet(GenericKubernetesResource job) {
        String set = job.getMetadata().getOwnerReferences().get(0).getName();
        if (!cancelled.contains(set)) {
            assertThat(workloads.field(job, "/status/conditions/0/type"))
                    .as(set)
                    .isEqualTo("Complete");
            assertThat(Integer.parseInt(workloads.field(job, "/status/failed")))
                    .as("the failures of " + set)
                    .isLessThanOrEqualTo(evictions.getOrDefault(set, 0));
        }
    }

    private void checkStep(HasMetadata object, boolean deleted) {
        if (object instanceof Job job) {
            referee.saw(job, deleted);
            assertThat(store.list(Job.class))
                    .filteredOn(mirror -> mirror.getSpec().workload() != null
                            && mirror.getSpec().workload().gang())
                    .filteredOn(mirror -> mirror.getStatus() == null
                            || !mirror.getStatus().state().finished())
                    .map(mirror -> mirror.getSpec().workload().group())
                    .as("the gangs that have a mirror")
                    .doesNotHaveDuplicates();
        } else if (object instanceof Pod pod && PodStates.bound(pod)) {
            Optional.ofNullable(pod.getMetadata().getAnnotations().get(Berth.ALLOCATION_ANNOTATION))
                    .map(stamp -> stamp.split("/", -1))
                    .ifPresent(stamp -> releasedByAttempt
                            .computeIfAbsent(stamp[0] + "/" + stamp[1], key -> new HashSet<>())
                            .add(pod.getMetadata().getUid()));
            assertThat(workloads.pods("").stream()
                            .filter(other -> pod.getSpec()
                                    .getNodeName()
                                    .equals(other.getSpec().getNodeName()))
                            .mapToInt(other -> other.getSpec()
                                    .getContainers()
                                    .get(0)
                                    .getResources()
                                    .getRequests()
                                    .get("cpu")
                                    .getNumericalAmount()
                                    .intValue())
                            .sum())
                    .as("the CPUs in use beside %s", pod.getMetadata().getName())
                    .isLessThanOrEqualTo(CPUS);
        }
    }

    private void setUp(long seed) {
        cluster = new FaultyCluster(seed, NODES);
        time = cluster.time;
        store = cluster.store;
        workloads = SimulatedWorkloads.in(store, time);
        store.watch(new SimulatedDefaultScheduler(store, time, new SimulatedAllocator(store, time)));
        suspension = new SimulatedSuspension(workloads, time);
        store.watch(suspension);
        store.watch(this::checkStep);
    }

    private void submit(String name) {
        Random random = time.random();
        int pods = 1 + random.nextInt(NODES);
        int cpus = 1 + random.nextInt(CPUS);
        int seconds = 5 + random.nextInt(15);
        String way = random.nextBoolean() ? BY_NAME : BY_GATE;
        String spec = way + ", " + work(cpus, seconds);
        switch (random.nextInt(11)) {
            case 0, 1 -> batchJobs.add(workloads.indexed(name, pods, "", spec));
            case 2 -> batchJobs.add(workloads.indexed(name, pods, SHORT_LIMIT, way + ", " + work(cpus, 600)));
            case 3 -> batchJobs.add(workloads.batchJob(name, "", "completions: 4, parallelism: " + pods, spec));
            case 4 ->
                IntStream.range(0, pods)
                        .forEach(rank -> workloads.pod(
                                null,
                                "name: %1$s-%2$d, annotations: {berth.dev/gang: %1$s, berth.dev/gang-size: '%3$d'}"
                                        .formatted(name, rank, pods),
                                spec));
            case 5 -> submitJobSet(name, pods, way + ", " + work(Math.min(cpus, 2), seconds));
            case 6 -> submitWithPodGroup("kubeflow.org/v1", "PyTorchJob", name, pods, 0, cpus, spec);
            case 7 -> submitWithPodGroup("ray.io/v1", "RayCluster", name, 1, pods - 1, cpus, spec);
            case 8 ->
                submitUrgent(
                        name,
                        seconds,
                        "components: [{cpusPerTask: 1}, {nodes: %d, cpusPerTask: %d}]"
                                .formatted(pods, Math.min(cpus, 3)));
            default -> submitUrgent(name, seconds, "nodes: %d, cpusPerTask: %d".formatted(pods, cpus));
        }
    }

    private void submitUrgent(String name, int seconds, String size) {
        store.create(ObjectStore.parse(
                "metadata: {name: %s, namespace: other}\nspec: {qos: high, command: ['%d', '0'], %s}"
                        .formatted(name, seconds, size),
                Job.class));
    }

    private void submitJobSet(String name, int podsEach, String podSpec) {
        String jobSpec =
                "completionMode: Indexed, completions: %1$d, parallelism: %1$d, template: {metadata: {labels: {jobset.sigs.k8s.io/jobset-name: %2$s, jobset.sigs.k8s.io/replicatedjob-name: all}}, spec: {%3$s}}"
                        .formatted(podsEach, name, podSpec);
        var set = workloads.object(
                "jobset.x-k8s.io/v1alpha2",
                "JobSet",
                null,
                "name: " + name,
                "replicatedJobs: [{name: all, replicas: 2, template: {spec: {%s}}}]".formatted(jobSpec));
        Stream.of(0, 1)
                .forEach(index -> jobsOfSets.add(
                        workloads.object("batch/v1", "Job", set, "name: %s-all-%d".formatted(name, index), jobSpec)));
    }

    /** The PodGroup has room held for the pods that come late. */
    private void submitWithPodGroup(
            String apiVersion, String kind, String name, int members, int late, int cpus, String podSpec) {
        var owner = workloads.object(apiVersion, kind, null, "name: " + name, "");
        workloads.object(
                "scheduling.x-k8s.io/v1alpha1",
                "PodGroup",
                owner,
                "name: " + name,
                "minMember: %d, minResources: {cpu: %d}".formatted(members, (members + late) * cpus));
        IntStream.range(0, members + late)
                .forEach(rank -> time.within(rank < members ? 100 : 20_000, () -> {
                    if (!suspension.suspended(owner)) {
                        workloads.pod(
                                owner,
                                "name: %1$s-%2$d, labels: {scheduling.x-k8s.io/pod-group: %1$s}".formatted(name, rank),
                                podSpec);
                    }
                }));
    }

    /** What users and clusters do to running work. */
    private void meddle() {
        List<Pod> running = workloads.pods("").stream()
                .filter(pod -> "Running".equals(PodStates.status(pod).getPhase()))
                .toList();
        List<Job> jobs = store.list(Job.class);
        if (time.chance(0.7) && !running.isEmpty()) {
            Pod pod = running.get(time.random().nextInt(running.size()));
            evictions.merge(pod.getMetadata().getName().split("-", -1)[0], 1, Integer::sum);
            cluster.kubelets.evict(pod);
        } else if (!jobs.isEmpty()) {
            store.edit(jobs.get(time.random().nextInt(jobs.size())), job -> {
                cancelled.add(job.getSpec().displayName());
                job.setSpec(ObjectStore.withFields(job.getSpec(), "cancel: true"));
                job.getMetadata().setGeneration(job.getMetadata().getGeneration() + 1);
            });
        }
    }
}
