package dev.berth.operator.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Arrays with more running tasks than a status lists one by one. */
class WideArrayTest {

    private static final int TASKS = 1200;

    private final SimulatedCluster cluster = new SimulatedCluster(TASKS / 4);

    @Test
    void keepsItsStatusSmallAndItsTasksAcrossARestart() {
        List<Job> versions = new ArrayList<>();
        cluster.store.watch((object, deleted) -> {
            if (object instanceof Job job && job.getStatus() != null) {
                versions.add(job);
            }
        });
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
        cluster.limitEachFlowToOneRequestIn(Duration.ofMillis(250));
        var array = cluster.submit("sweep", 10, "array: 1-400");

        cluster.run(50);
        assertThat(array.status().array().completed()).isPositive();
        assertThat(array.pods()).hasSizeLessThan(200);

        cluster.run(200);
        assertThat(array.status().state()).isEqualTo(JobState.COMPLETED);
        assertThat(array.status().progress().launches()).isEqualTo(400);
    }
}
