package dev.berth.operator.simulation;

import static dev.berth.api.JobState.COMPLETED;
import static dev.berth.api.JobState.FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.Berth;
import dev.berth.api.Job;
import dev.berth.api.JobStatus;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the operator tells {@code sbatch --test-only}. */
class TestOnlyTest {
    private static final String SMALL = "cpusPerTask: 1, timeLimit: 10h";

    private final SimulatedCluster cluster = new SimulatedCluster(1);

    private JobStatus ask() {
        String yaml =
                "metadata: {name: test, namespace: team, annotations: {%s: 'true'}}\nspec: {command: ['1', '0'], hold: true, %s}";
        return new SimulatedJob(cluster, cluster.create(Job.class, yaml.formatted(Berth.TEST_ONLY_ANNOTATION, SMALL)))
                .awaitStatus(status -> status.expectedStart() != null);
    }

    private void leaveAGapOfAnHour() {
        cluster.submitIn("other", "blocker", 3600, 0, "cpusPerTask: 3, timeLimit: 1h")
                .running();
        cluster.submitIn("third", "wide", 3600, 0, "cpusPerTask: 4, timeLimit: 1h")
                .awaitReason("Resources");
    }

    @Test
    void aJobThatWouldStartAtOnceGetsNoRemarks() {
        assertThat(ask().message()).isNullOrEmpty();
    }

    @Test
    void runsThatSucceededSupportAShorterLimitAlsoAfterARestart() {
        var past = IntStream.range(0, 3)
                .mapToObj(run -> cluster.submit("past" + run, 100, SMALL))
                .toList();
        past.forEach(job -> job.awaitState(COMPLETED));
        cluster.run(10);
        cluster.stopOperator();
        past.forEach(SimulatedJob::delete);
        cluster.startOperator();
        leaveAGapOfAnHour();

        assertThat(ask().message().lines())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("By past run times it is likely to start in "),
                        line -> assertThat(line).endsWith("With --time=00:04:00 it is likely to start at once."));
    }

    @Test
    void runsThatFailedSupportNone() {
        IntStream.range(0, 3)
                .forEach(run ->
                        cluster.submitIn("team", "past" + run, 100, 1, SMALL).awaitState(FAILED));
        leaveAGapOfAnHour();

        assertThat(ask().message()).contains("likely to start in ").doesNotContain("--time");
    }
}
