package dev.berth.operator.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.Job;
import dev.berth.api.JobStatus;
import dev.berth.api.Partition;
import dev.berth.operator.pods.PodStates;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.CustomResource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A cluster in virtual time, with the default partition "all" and the real controller, which meets no faults. */
final class SimulatedCluster {
    private static final Duration PATIENCE = Duration.ofMinutes(6);
    private static final Duration STEP = Duration.ofMillis(100);

    final VirtualTime time;
    final ObjectStore store;
    final SimulatedKubelets kubelets;
    final SimulatedOutput output;
    final SimulatedWorkloads workloads;
    final SimulatedAllocator allocator;
    private SimulatedOperator operator;
    private int internalErrors;
    private int errorsExpected;

    /** Its nodes are n0, n1 and so on, of 4 CPUs and 1 GPU. */
    SimulatedCluster(int nodes) {
        this(nodes, 0);
    }

    /** The seed decides how long each request and each watch event takes. */
    SimulatedCluster(int nodes, long seed) {
        time = new VirtualTime(seed);
        store = new ObjectStore(time);
        kubelets = new SimulatedKubelets(store, time);
        output = new SimulatedOutput(store, time);
        store.watch(kubelets);
        workloads = SimulatedWorkloads.in(store, time);
        allocator = new SimulatedAllocator(store, time);
        store.watch(allocator);
        store.watch(new SimulatedDefaultScheduler(store, time, allocator));
        IntStream.range(0, nodes).forEach(node -> addNode("n" + node, "", "nvidia.com/gpu: 1"));
        create(Partition.class, "all", "default: true, defaultImage: work, defaultMemoryPerCpu: 1Gi");
        startOperator();
    }

    void startOperator() {
        operator = new SimulatedOperator(store, time, () -> false, () -> internalErrors++, Optional.of(output));
    }

    void limitEachFlowToOneRequestIn(Duration interval) {
        operator.limitEachFlowToOneRequestIn(interval);
    }

    void stopOperator() {
        operator.crash();
    }

    void expectInternalErrors(int count) {
        errorsExpected = count;
    }

    <T extends HasMetadata> T create(Class<T> kind, String yaml) {
        return store.create(ObjectStore.parse(yaml, kind));
    }

    /** Creates a cluster-scoped object. Here and below, fields are given as the inside of a YAML flow mapping. */
    <T extends HasMetadata> T create(Class<T> kind, String name, String spec) {
        return create(kind, "metadata: {name: %s}\nspec: {%s}".formatted(name, spec));
    }

    /** Adds a ready node with 4 CPUs, 16 GiB and these further resources. */
    Node addNode(String name, String spec, String resources) {
        return create(Node.class, """
                metadata: {name: %1$s, labels: {kubernetes.io/hostname: %1$s}}
                spec: {%2$s}
                status:
                  allocatable: {cpu: 4, memory: 16Gi, pods: 110, %3$s}
                  conditions: [{type: Ready, status: 'True'}]""".formatted(name, spec, resources));
    }

    void label(String node, String key, String value) {
        store.edit(get(Node.class, node), live -> live.getMetadata().getLabels().put(key, value));
    }

    /** Replaces these fields of an object's spec. */
    <S> void edit(CustomResource<S, ?> object, String fields) {
        store.edit(object, live -> {
            live.setSpec(ObjectStore.withFields(live.getSpec(), fields));
            live.getMetadata().setGeneration(live.getMetadata().getGeneration() + 1);
        });
    }

    void editPartition(String fields) {
        edit(get(Partition.class, "all"), fields);
    }

    /** Submits a job that runs for an hour. */
    SimulatedJob submit(String name, String spec) {
        return submit(name, 3600, spec);
    }

    SimulatedJob submit(String name, int runSeconds, String spec) {
        return submitIn("team", name, runSeconds, 0, spec);
    }

    /** Submits a job that exits with this code after a second. */
    SimulatedJob submitFailing(String name, int exitCode, String spec) {
        return submitIn("team", name, 1, exitCode, spec);
    }

    SimulatedJob submitIn(String namespace, String name, int runSeconds, int exitCode, String spec) {
        String yaml = "metadata: {name: %s, namespace: %s}\nspec: {command: ['%d', '%d'], %s}";
        return new SimulatedJob(this, create(Job.class, yaml.formatted(name, namespace, runSeconds, exitCode, spec)));
    }

    /** Waits for the first mirror that is shown under this name. */
    SimulatedJob mirror(String name) {
        return mirror(name, 0);
    }

    SimulatedJob mirror(String name, int earlier) {
        return new SimulatedJob(
                this,
                runUntil(() -> workloads.mirrors(name), found -> found.size() > earlier)
                        .get(earlier));
    }

    void run(int seconds) {
        run(Duration.ofSeconds(seconds));
    }

    void run(Duration span) {
        time.run(span, () -> {});
        assertThat(internalErrors).as("internal errors").isEqualTo(errorsExpected);
    }

    /** Lets time pass until the value meets the condition, and fails if six minutes do not suffice. */
    <T> T runUntil(Supplier<T> value, Predicate<T> condition) {
        Instant deadline = time.now().plus(PATIENCE);
        while (!condition.test(value.get()) && time.now().isBefore(deadline)) {
            run(STEP);
        }
        assertThat(value.get()).matches(condition);
        return value.get();
    }

    <T extends HasMetadata> T get(Class<T> kind, String name) {
        return store.list(kind).stream()
                .filter(object -> object.getMetadata().getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    JobStatus status(String job) {
        return get(Job.class, job).getStatus();
    }

    /** The job's pods that have not ended. */
    List<Pod> pods(String job) {
        return new SimulatedJob(this, get(Job.class, job))
                .pods().stream().filter(pod -> !PodStates.terminal(pod)).toList();
    }
}
