package dev.berth.operator.simulation;

import static dev.berth.api.JobState.CANCELLED;
import static dev.berth.api.JobState.COMPLETED;
import static dev.berth.api.JobState.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.JobStatus;
import dev.berth.api.Partition;
import dev.berth.testkit.Referee;
import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A standby prepares the jobs that wait, and takes over as a restarted operator would. It fails a test by writing. */
class StandbyTest {
    private static final String WHOLE = "cpusPerTask: 4, timeLimit: 10m";

    private SimulatedCluster cluster = new SimulatedCluster(1);

    static LongStream seeds() {
        return LongStream.range(0, 8);
    }

    @Test
    void preparesOnlyTheJobsThatHaveNeverRunAndDependOnNone() {
        cluster.submit("done", 1, WHOLE).awaitState(COMPLETED);
        cluster.submit("running", WHOLE).running();
        cluster.submit("before", WHOLE).awaitReason("Resources");
        SimulatedOperator standby = standby();
        cluster.submit("after", WHOLE);
        cluster.run(1);
        cluster.submit("array", WHOLE + ", array: 1-3");
        cluster.submit("dependent", "dependency: 'afterok:before'");
        var deleted = cluster.submit("deleted", WHOLE);
        cluster.run(10);
        deleted.delete();
        cluster.run(10);

        assertThat(standby.jobs()).containsExactly("before", "after", "array");
    }

    @Test
    void takesOverWithWhatChangedSinceItPrepared() {
        cluster.store.watch(new Referee(4)::saw);
        var first = cluster.submit("first", 20, WHOLE).running();
        var second = cluster.submit("second", 60, WHOLE);
        second.awaitReason("Resources");
        var held = cluster.submit("held", 5, WHOLE);
        var cancelled = cluster.submit("cancelled", 5, WHOLE);
        var deleted = cluster.submit("deleted", 5, WHOLE);
        var last = cluster.submit("last", 5, WHOLE);
        var dependent = cluster.submit("dependent", 5, "dependency: 'afterok:last'");
        cluster.run(5);
        long lastId = last.status().id();
        SimulatedOperator standby = standby();
        first.awaitState(COMPLETED);
        second.running();

        cluster.stopOperator();
        held.edit("hold: true");
        cancelled.cancel();
        deleted.delete();
        var newcomer = cluster.submit("newcomer", 5, WHOLE);
        cluster.run(2);
        standby.takeOver();

        assertThat(newcomer.awaitState(COMPLETED).id())
                .isGreaterThan(dependent.status().id());
        assertThat(second.status().progress().launches()).isEqualTo(1);
        assertThat(dependent.awaitState(COMPLETED).startTime())
                .isAfterOrEqualTo(last.status().endTime());
        assertThat(last.status().id()).isEqualTo(lastId);
        assertThat(last.status().startTime()).isAfterOrEqualTo(second.status().endTime());
        assertThat(cancelled.status().state()).isEqualTo(CANCELLED);
        assertThat(held.status().reason()).isEqualTo("JobHeldUser");
        assertThat(held.pods()).isEmpty();
        assertThat(cancelled.pods()).isEmpty();
        assertThat(deleted.pods()).isEmpty();
    }

    @Test
    void ordersPreparedJobsByTheUsageThatTheLeaderSaved() {
        cluster.submitIn("heavy", "past", 200, 0, WHOLE).awaitState(COMPLETED);
        var blocker = cluster.submitIn("other", "blocker", 100, 0, WHOLE).running();
        var heavy = cluster.submitIn("heavy", "heavy", 5, 0, WHOLE);
        cluster.run(2);
        var light = cluster.submitIn("light", "light", 5, 0, WHOLE);
        cluster.run(10);
        SimulatedOperator standby = standby();
        cluster.run(10);

        cluster.stopOperator();
        cluster.run(2);
        standby.takeOver();

        blocker.awaitState(COMPLETED);
        assertThat(heavy.awaitState(COMPLETED).startTime())
                .isAfter(light.status().startTime());
    }

    @Test
    void leavesAStatusThatItWouldChangeUntilItLeads() {
        cluster.submit("running", WHOLE).running();
        var job = cluster.submit("job", WHOLE);
        JobStatus right = job.awaitReason("Resources");
        cluster.stopOperator();
        SimulatedOperator standby = standby();
        cluster.store.edit(job.submitted(), live -> live.setStatus(ObjectStore.withFields(right, "qos: stale")));
        cluster.run(10);

        standby.takeOver();

        assertThat(job.awaitStatus(status -> right.qos().equals(status.qos())).id())
                .isEqualTo(right.id());
    }

    @Test
    void theOlderOfTwoJobsKeepsAnIdThoughTheOtherWasPrepared() {
        var original = cluster.submit("original", WHOLE);
        original.running();
        cluster.run(2);
        var copy = cluster.submit("copy", WHOLE);
        JobStatus waiting = copy.awaitReason("Resources");
        long id = original.status().id();
        cluster.stopOperator();
        cluster.store.edit(copy.submitted(), live -> live.setStatus(ObjectStore.withFields(waiting, "id: " + id)));
        SimulatedOperator standby = standby();
        cluster.run(2);
        assertThat(standby.jobs()).containsExactly("copy");

        standby.takeOver();

        copy.awaitStatus(status -> status.id() != id);
        assertThat(original.status())
                .extracting(JobStatus::id, JobStatus::state)
                .containsExactly(id, RUNNING);
    }

    /** The seed decides whether the standby hears first of the job or of its partition. */
    @ParameterizedTest
    @MethodSource("seeds")
    void aPartitionThatDrainsKeepsAJobThatTheStandbyHeardOfBeforeIt(long seed) {
        cluster = new SimulatedCluster(1, seed);
        cluster.submit("running", 30, WHOLE).running();
        var standby = SimulatedOperator.standby(cluster.store, cluster.time, () -> cluster.time.chance(0.5));
        var late = cluster.create(Partition.class, "late", "defaultImage: work, defaultMemoryPerCpu: 1Gi");
        cluster.run(Duration.ofMillis(50));
        var job = cluster.submit("job", WHOLE + ", partition: late");
        job.awaitReason("Resources");
        cluster.edit(late, "state: Drain");
        cluster.run(5);
        assertThat(standby.jobs()).containsExactly("job");

        cluster.stopOperator();
        cluster.run(2);
        standby.takeOver();

        job.running();
    }

    private SimulatedOperator standby() {
        return SimulatedOperator.standby(cluster.store, cluster.time, () -> false);
    }
}
