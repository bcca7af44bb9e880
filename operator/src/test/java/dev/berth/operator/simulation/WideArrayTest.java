package dev.berth.operator.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.AttemptRecord;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import dev.berth.api.Outcome;
import dev.berth.operator.pods.PodStates;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Arrays with more running tasks than a status lists one by one. */
class WideArrayTest {

    private static final int TASKS = 1200;

    @Test
    void keepsItsStatusSmallAndItsTasksAcrossARestart() {
        var cluster = new SimulatedCluster(TASKS / 4);
        List<Job> versions = versionsIn(cluster);
        var array = cluster.submit("sweep", 120, "array: 1-" + TASKS);
        JobStatus running = array.awaitStatus(status -> status.attempts().stream()
                        .filter(attempt -> attempt.startedAt() != null)
                        .count()
                == TASKS);

        cluster.stopOperator();
        cluster.run(180);
        cluster.startOperator();

        assertThat(array.awaitState(JobState.COMPLETED).array().completed()).isEqualTo(TASKS);
        assertThat(array.status().progress().launches()).isEqualTo(TASKS);
        assertThat(new KubernetesSerialization().asJson(running)).hasSizeLessThan(15_000);
        assertThat(versions.stream()
                        .mapToInt(job -> job.getStatus().array().completed())
                        .distinct())
                .as("tasks that have completed, as each write tells")
                .containsExactly(0, 1000, TASKS);
    }

    @Test
    void runsItsFirstTasksBeforeTheLastHavePodsAndGivesEachTheWholeStartDeadline() {
        var cluster = new SimulatedCluster(100);
        cluster.limitEachFlowToOneRequestIn(Duration.ofMillis(250));
        var array = cluster.submit("sweep", 10, "array: 1-400");

        cluster.run(50);
        assertThat(array.status().array().completed()).isPositive();
        assertThat(array.pods()).hasSizeLessThan(200);

        cluster.run(200);
        assertThat(array.status().state()).isEqualTo(JobState.COMPLETED);
        assertThat(array.status().progress().launches()).isEqualTo(400);
    }

    @Test
    void givesAllOfItsNodesBackAfterOneStartDeadlineIfNoPodCanBeCreated() {
        var cluster = new SimulatedCluster(50);
        List<Job> versions = versionsIn(cluster);
        cluster.store.forbid("create", "Pod");
        var array = cluster.submit("sweep", 10, "array: 1-200");

        cluster.run(150);
        assertThat(versions.get(versions.size() - 1).getStatus().attempts())
                .noneMatch(attempt -> attempt.endedAt() == null && attempt.number() < 200);

        cluster.store.allowAll();
        assertThat(array.awaitState(JobState.COMPLETED).array().completed()).isEqualTo(200);
    }

    @Test
    void storesTheMessagesOfManyTasksOnlyWithTheirEnds() {
        var cluster = new SimulatedCluster(50);
        List<Job> versions = versionsIn(cluster);
        var array = cluster.submit("sweep", "array: 1-200, timeLimit: 10s");

        array.awaitStatus(status -> status.state().finished());

        List<AttemptRecord> stored = versions.stream()
                .flatMap(job -> job.getStatus().attempts().stream())
                .toList();
        assertThat(stored)
                .filteredOn(attempt ->
                        attempt.outcome() != null && attempt.outcome().message() == null)
                .allMatch(attempt -> attempt.endedAt() == null)
                .map(AttemptRecord::number)
                .hasSizeGreaterThanOrEqualTo(100);
        assertThat(stored)
                .filteredOn(attempt -> attempt.endedAt() != null)
                .map(AttemptRecord::outcome)
                .map(Outcome::message)
                .containsOnly("It reached its time limit of 00:00:10.");
    }

    @Test
    void keepsAStoppedPodForItsLogHoweverLongItsStopHasQueued() {
        var cluster = new SimulatedCluster(1);
        var array = cluster.submit("sweep", "array: 1-2");
        cluster.run(10);

        cluster.limitEachFlowToOneRequestIn(Duration.ofSeconds(50));
        cluster.edit(cluster.get(Job.class, "sweep"), "cancel: true");
        cluster.run(5);
        cluster.limitEachFlowToOneRequestIn(Duration.ZERO);
        cluster.run(55);

        assertThat(array.pods()).singleElement().matches(PodStates::terminal);
    }

    private static List<Job> versionsIn(SimulatedCluster cluster) {
        List<Job> versions = new ArrayList<>();
        cluster.store.watch((object, deleted) -> {
            if (object instanceof Job job && job.getStatus() != null) {
                versions.add(job);
            }
        });
        return versions;
    }
}
