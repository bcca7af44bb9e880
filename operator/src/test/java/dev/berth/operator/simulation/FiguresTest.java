package dev.berth.operator.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.Account;
import dev.berth.api.ArrayTaskTable;
import dev.berth.api.Checkpoint;
import dev.berth.api.CheckpointSpec;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.Partition;
import dev.berth.operator.pods.PodStates;
import dev.berth.query.JobRow;
import dev.berth.reports.JobRows;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a job's status and its rows say is what the engine worked out. */
class FiguresTest {
    private final SimulatedCluster cluster = new SimulatedCluster(3);

    private List<JobRow> rows(String job) {
        return JobRows.of(cluster.get(Job.class, job), Map.of()).orElseThrow().live();
    }

    @Test
    void theLastTaskHasTheArraysId() {
        cluster.submit("a", 60, "array: 1-4");
        cluster.run(5);

        long id = cluster.status("a").id();
        assertThat(rows("a"))
                .extracting(row -> row.index() + ":" + (row.id() - id))
                .containsExactly("1:1", "2:2", "3:3", "4:0");
    }

    @Test
    void anArrayThatWasStoredWithoutAnOffsetKeepsItsIds() {
        Job stored = ObjectStore.parse(
                "spec: {array: 1-4}\nstatus: {id: 7, state: Running, progress: {launches: 1}}", Job.class);

        assertThat(IntStream.rangeClosed(1, 4).map(ArrayTaskTable.of(stored)::idOffset))
                .containsExactly(0, 1, 2, 3);
    }

    @Test
    void aWaitingJobShowsItsNodesAndItsDefaultLimitAlsoOnceCancelled() {
        cluster.create(Partition.class, "metadata: {name: timed}\nspec: {defaultImage: work, defaultTime: 1h}");
        cluster.submit("a", 60, "partition: timed, hold: true, nodeList: 'n[0-2]'");
        cluster.run(5);
        cluster.store.edit(
                cluster.get(Job.class, "a"),
                job -> job.getMetadata().setDeletionTimestamp(cluster.time.now().toString()));
        cluster.run(5);

        JobRow row = rows("a").get(0);
        assertThat(cluster.status("a").state()).isEqualTo(JobState.CANCELLED);
        assertThat(row.demand().least().nodes()).isEqualTo(3);
        assertThat(row.times().limitSeconds()).isEqualTo(3600);
    }

    @ParameterizedTest
    @CsvSource({
        "cpuUnit: Core, '', 2",
        "cpuUnit: Thread, 'gpus: 1', 4",
        "cpuUnit: Thread, 'template: {spec: {containers: [{name: main}, {name: side, resources: {requests: {cpu: 2}}}]}}', 3"
    })
    void theBillingShownIsTheBillingCharged(String partition, String spec, double billing) {
        cluster.create(
                Partition.class,
                "metadata: {name: p}\nspec: {defaultImage: work, defaultMemoryPerCpu: 1Gi, %s}".formatted(partition));
        cluster.submit("a", 100, "partition: p, " + spec);
        cluster.run(120);

        assertThat(rows("a").get(0).run().allocated().billing()).isEqualTo(billing);
        assertThat(checkpoint().usage().get(0).billingSeconds()).isBetween(100 * billing, 102 * billing);
    }

    @Test
    void whatDecidesWhenAJobIsOverdueSurvivesARestart() {
        cluster.submit("a", 100, "cpusPerTask: 4").awaitState(JobState.COMPLETED);
        cluster.run(10);
        CheckpointSpec.Usage before = checkpoint().usage().get(0);
        cluster.stopOperator();
        cluster.startOperator();
        cluster.submit("b", 100, "cpusPerTask: 4").awaitState(JobState.COMPLETED);
        cluster.run(10);

        assertThat(checkpoint().meanRun().jobs()).isEqualTo(2);
        assertThat(checkpoint().meanRun().seconds()).isBetween(99.0, 103.0);
        assertThat(checkpoint().usage().get(0).recentBillingSeconds())
                .isGreaterThan(before.recentBillingSeconds() * 3 / 2);
    }

    private CheckpointSpec checkpoint() {
        return cluster.store.list(Checkpoint.class).get(0).getSpec();
    }

    @Test
    void aSpentBudgetStopsAJobWithoutALimit() {
        cluster.create(
                Account.class,
                "metadata: {name: lab}\nspec: {namespaces: [team], budget: {period: Month, billingHours: 1}}");
        cluster.submit("a", 5000, "cpusPerTask: 4");
        cluster.run(890);
        assertThat(cluster.status("a").state()).isEqualTo(JobState.RUNNING);
        cluster.run(15);
        assertThat(cluster.status("a").state()).isEqualTo(JobState.TIMEOUT);
    }

    @Test
    void aWideArrayIsRunningWhileMostOfItsPodsAreStillToBeBound() {
        cluster.create(
                Node.class,
                "metadata: {name: big}\nstatus: {allocatable: {cpu: 300, memory: 300Gi, pods: 300}, conditions: [{type: Ready, status: 'True'}]}");
        cluster.limitEachFlowToOneRequestIn(Duration.ofMillis(10));
        cluster.submit("a", "array: 0-9999");

        cluster.runUntil(
                () -> cluster.store.list(Pod.class), pods -> pods.stream().anyMatch(PodStates::mainBegan));
        cluster.run(1);

        assertThat(cluster.status("a").state()).isEqualTo(JobState.RUNNING);
        assertThat(cluster.pods("a")).anyMatch(pod -> !PodStates.bound(pod));
    }
}
