package dev.berth.operator.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.Job;
import dev.berth.api.Partition;
import io.fabric8.kubernetes.api.model.Node;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WideArrayTest {
    @Test
    void recordsTheNewsOfManyTasksInFewWrites() {
        Timeline time = new Timeline(0);
        Store store = new Store(time);
        store.watch(new Kubelets(store, time));
        store.create(Store.parse("""
                metadata: {name: big}
                status: {allocatable: {cpu: 300, memory: 1Ti, pods: 300}, conditions: [{type: Ready, status: 'True'}]}""", Node.class));
        store.create(Store.parse(
                "metadata: {name: all}\nspec: {default: true, defaultImage: work, defaultMemoryPerCpu: 1Gi}",
                Partition.class));
        new SimulatedOperator(store, time, () -> false);
        List<Job> versions = new ArrayList<>();
        store.watch((object, deleted) -> {
            if (object instanceof Job job) {
                versions.add(job);
            }
        });

        store.create(Store.parse(
                "metadata: {name: wide, namespace: team}\nspec: {command: ['5', '0'], array: 1-300}", Job.class));
        time.run(Duration.ofSeconds(20), () -> {});

        assertThat(store.list(Job.class).get(0).getStatus().array().completed()).isEqualTo(300);
        assertThat(versions.size()).as("writes").isLessThan(20);
    }
}
