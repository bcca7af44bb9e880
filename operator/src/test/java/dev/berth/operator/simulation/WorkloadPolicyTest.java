package dev.berth.operator.simulation;

import static dev.berth.api.JobState.COMPLETED;
import static dev.berth.api.JobState.PENDING;
import static dev.berth.api.JobState.TIMEOUT;
import static dev.berth.operator.simulation.SimulatedWorkloads.BY_NAME;
import static dev.berth.operator.simulation.SimulatedWorkloads.work;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.Account;
import dev.berth.api.Reservation;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;

/** The site's policy holds for other controllers' pods as it does for Jobs. The nodes have 4 CPUs. */
class WorkloadPolicyTest {

    private final SimulatedCluster cluster = new SimulatedCluster(2);
    private final SimulatedWorkloads workloads = cluster.workloads;

    @Test
    void aSpentBudgetEndsAGang() {
        cluster.create(Account.class, "lab", "namespaces: [team], budget: {period: Month, billingHours: 1}");
        var train = workloads.indexed("train", 2, "", BY_NAME + ", " + work(4, 5000));
        SimulatedJob mirror = cluster.mirror("train").running();

        cluster.run(400);
        assertThat(workloads.nodesOf("train")).hasSize(2);
        mirror.awaitState(TIMEOUT);
        assertThat(workloads.field(train, "/status/conditions/0/type")).isEqualTo("Failed");
    }

    @Test
    void aGangsUsagePutsItsAccountBehindAnother() {
        cluster.create(Account.class, "heavy", "namespaces: [team]");
        cluster.create(Account.class, "light", "namespaces: [other]");
        workloads.indexed("first", 2, "berth.dev/time-limit: 1h", BY_NAME + ", " + work(4, 1800));
        cluster.mirror("first").running();
        workloads.indexed("second", 2, "berth.dev/time-limit: 1h", BY_NAME + ", " + work(4, 60));
        SimulatedJob second = cluster.mirror("second");
        var later = cluster.submitIn("other", "later", 60, 0, "nodes: 2, cpusPerTask: 4, timeLimit: 1h");

        cluster.run(1700);
        later.running();
        assertThat(second.status().state()).isEqualTo(PENDING);
    }

    @Test
    void aGangThatWouldRunIntoMaintenanceWaitsForItsEnd() {
        Instant start = cluster.time.now().plusSeconds(60).truncatedTo(ChronoUnit.SECONDS);
        cluster.create(
                Reservation.class,
                "patch",
                "partition: all, maintenance: true, startTime: '%s', duration: 1m".formatted(start));
        workloads.indexed("long", 2, "berth.dev/time-limit: 5m", BY_NAME + ", " + work(1, 10));
        workloads.indexed("short", 2, "berth.dev/time-limit: 20s", BY_NAME + ", " + work(1, 10));

        assertThat(cluster.mirror("short").awaitState(COMPLETED).endTime()).isBefore(start);
        assertThat(cluster.mirror("long").awaitState(COMPLETED).startTime()).isAfterOrEqualTo(start.plusSeconds(60));
    }

    @Test
    void podsStayOffNodesThatAreReservedForOthers() {
        cluster.create(Account.class, "lab", "namespaces: [team]");
        cluster.create(Account.class, "other", "namespaces: [other]");
        cluster.create(
                Reservation.class,
                "course",
                "nodes: n0, accounts: [other], startTime: '%s', duration: 1h"
                        .formatted(cluster.time.now().truncatedTo(ChronoUnit.SECONDS)));
        workloads.batchJob("sweep", "", "completions: 2, parallelism: 2", BY_NAME + ", " + work(4, 60));

        cluster.run(30);
        assertThat(workloads.nodesOf("sweep")).containsExactly("n1");
    }

    @Test
    void anElasticPartitionAsksForTheNodesThatAGangLacks() {
        cluster.editPartition("elastic: {maxNodes: 4, node: {cpus: 4, memory: 16Gi}}");
        workloads.indexed("train", 3, "", BY_NAME + ", " + work(4, 10));

        cluster.runUntil(() -> cluster.store.list(Pod.class), pods -> pods.size() > 3);
        assertThat(workloads.nodesOf("train")).isEmpty();
        cluster.addNode("n2", "", "");
        cluster.mirror("train").awaitState(COMPLETED);
    }
}
