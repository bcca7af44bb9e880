package dev.berth.operator.simulation;

import dev.berth.api.Checkpoint;
import dev.berth.api.CheckpointSpec;
import dev.berth.api.Partition;
import dev.berth.api.Qos;
import io.fabric8.kubernetes.api.model.Node;
import java.time.Duration;
import java.util.stream.IntStream;

/**
 * A cluster in virtual time whose operator meets failed, late and repeated writes, lagging watches and crashes at any
 * step. With odd seeds, a standby takes over after each crash.
 */
final class FaultyCluster {

    static final int CPUS = 4;
    static final Duration FAULTY_TIME = Duration.ofSeconds(90);

    final VirtualTime time;
    final ObjectStore store;
    final SimulatedKubelets kubelets;

    private SimulatedOperator operator;
    private SimulatedOperator standby;
    private boolean faultsOn;

    FaultyCluster(long seed, int nodes) {
        time = new VirtualTime(seed);
        store = new ObjectStore(time);
        kubelets = new SimulatedKubelets(store, time);
        store.watch(kubelets);
        IntStream.range(0, nodes)
                .forEach(node -> store.create(ObjectStore.parse("""
                        metadata: {name: n%d}
                        status: {allocatable: {cpu: %d, memory: 16Gi, pods: 110}, conditions: [{type: Ready, status: 'True'}]}""".formatted(node, CPUS), Node.class)));
        store.create(ObjectStore.parse(
                "metadata: {name: all}\nspec: {default: true, defaultImage: work, defaultMemoryPerCpu: 1Gi}",
                Partition.class));
        store.create(ObjectStore.parse("metadata: {name: high}\nspec: {priority: 10, preempts: [normal]}", Qos.class));
        startOperator();
        standby = seed % 2 == 0 ? null : newStandby();
    }

    /** Runs the time of the faults, and then lets the operator finish without any. */
    void runWithFaultsAndThenWithout() {
        faultsOn = true;
        time.run(FAULTY_TIME, this::maybeCrash);
        faultsOn = false;
        run(Duration.ofMinutes(30));
    }

    void run(Duration span) {
        time.run(span, () -> {});
    }

    void crashOperator() {
        operator.crash();
        operator = null;
    }

    void startOperator() {
        if (standby == null) {
            operator = new SimulatedOperator(store, time, this::faulty);
        } else {
            operator = standby;
            operator.takeOver();
            standby = newStandby();
        }
    }

    /** The billing-seconds in the Checkpoint. */
    double charged() {
        return store.list(Checkpoint.class).get(0).getSpec().usage().stream()
                .mapToDouble(CheckpointSpec.Usage::billingSeconds)
                .sum();
    }

    private SimulatedOperator newStandby() {
        return SimulatedOperator.standby(store, time, this::faulty);
    }

    private boolean faulty() {
        return faultsOn && time.chance(0.1);
    }

    private void maybeCrash() {
        if (operator != null && time.chance(0.003)) {
            crashOperator();
            // No process starts as quickly as the last requests of the dead one arrive.
            time.at(time.sometimeWithin(3000).plusMillis(FaultyLoop.LONGEST_DELAY_MILLIS), this::startOperator);
        }
    }
}
