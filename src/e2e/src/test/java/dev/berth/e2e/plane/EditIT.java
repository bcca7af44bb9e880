package dev.berth.e2e.plane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.berth.api.JobSpec;
import dev.berth.api.JobState;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** An edit of a Job takes effect, or is refused. */
@Execution(ExecutionMode.CONCURRENT)
class EditIT {
    private static final List<String> UNTIL_THE_START = List.of(
            "partition: other",
            "qos: other",
            "account: other",
            "reservation: other",
            "dependency: singleton",
            "minTime: 1m",
            "notBefore: '2040-01-01T00:00:00Z'",
            "deadline: '2040-01-01T00:00:00Z'",
            "nice: 5",
            "nodes: 2",
            "tasks: 2",
            "tasksPerNode: 2",
            "cpusPerTask: 2",
            "exclusive: true",
            "constraint: a100",
            "nodeList: other",
            "excludeNodes: other",
            "memoryPerNode: 1Gi",
            "memoryPerCpu: 1Gi",
            "memoryPerGpu: 1Gi",
            "gpus: 1",
            "gpusPerNode: 1, gpus: null",
            "gpusPerTask: 1, gpus: null",
            "gpuType: a100",
            "topology: {segment: 1}");
    private static final List<String> UNTIL_THE_END = List.of(
            "timeLimit: 5m",
            "displayName: other",
            "comment: other",
            "mailType: [End]",
            "mailUser: other",
            "hold: true");
    private static final List<String> ALWAYS = List.of(
            "requeue: false",
            "adminHold: true",
            "requests: [{id: a, action: Release}]",
            "cancel: true",
            "cancelledBy: other");
    private static final List<String> NEVER = List.of("""
            user distribution image command script args output error input appendOutput signal environmentSecret workingDir
            env envFrom template array cancelOnInvalidDependency retries ttlAfterFinished schedule timeZone
            components workload""".split("\\s"));

    @TempDir
    Path folder;

    private TestPartition box;

    @BeforeEach
    void addNode() {
        box = OperatorCluster.shared().newPartition().withNodes(1);
    }

    @Test
    void eachFieldChangesOnlyWhileThatTakesEffect() {
        assertThat(Stream.of(UNTIL_THE_START, UNTIL_THE_END, ALWAYS, NEVER)
                        .flatMap(List::stream)
                        .map(EditIT::field))
                .as("a new field needs a place in these lists, and in the policy")
                .containsExactlyInAnyOrderElementsOf(Stream.of(JobSpec.class.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList());
        var finished = box.run("finished", "true", "gpus: 0");
        var running = box.submit("running", "gpus: 0, timeLimit: 1h").running();
        finished.awaitState(JobState.COMPLETED);

        UNTIL_THE_START.forEach(change -> assertRefused(running, change, field(change), "as the job has started"));
        assertRefused(running, "timeLimit: null", "cannot be removed");
        Stream.concat(UNTIL_THE_START.stream(), UNTIL_THE_END.stream())
                .forEach(change -> assertRefused(finished, change, field(change), "as the job has finished"));

        UNTIL_THE_END.forEach(change -> edit(running, change));
        running.awaitStatus(status -> "00:05:00".equals(status.timeLimit()) && "JobHeldUser".equals(status.reason()));
        ALWAYS.forEach(change -> List.of(running, finished).forEach(job -> edit(job, change)));
        running.awaitState(JobState.CANCELLED);
    }

    @Test
    void aFinishedJobTakesANewSizeWithARequeue() {
        var job = box.run("job", "true", "");
        job.awaitState(JobState.COMPLETED);

        edit(job, "cpusPerTask: 2, requests: [{id: again, action: Requeue}]");

        job.awaitStatus(status -> status.state() == JobState.COMPLETED && status.restarts() == 1);
        assertThat(TestPartition.variables(job.lastPod())).containsEntry("SLURM_CPUS_PER_TASK", "2");
        assertRefused(job, "cpusPerTask: 3", "as the job has finished");
        assertRefused(job, "requests: [{id: again, action: Hold}]", "an id of its own");
        assertRefused(job, "requests: [{id: b, action: Hold}, {id: b, action: Requeue}]", "an id of its own");
    }

    @Test
    void anArrayTakesANewSizeForTheTasksThatWait() {
        var array = box.submit("array", "array: 1-2%1").running();

        assertRefused(array, "qos: other", "while tasks of the array run");
        edit(array, "cpusPerTask: 2, requests: [{id: first, action: Cancel, indexes: '1'}]");

        array.awaitStatus(status -> status.array().pending() == 0 && status.state() == JobState.RUNNING);
        TestPartition.until("the second task has its pod", () -> array.pods().size() == 2);
        assertThat(TestPartition.variables(array.lastPod())).containsEntry("SLURM_CPUS_PER_TASK", "2");
        assertRefused(array, "cpusPerTask: 3", "as the job has started");
    }

    @Test
    void aUserWhoWantsMoreTimeIsToldToAskAnAdministrator() {
        box.partition("defaultTime: 3m");
        InProcessCli alice = InProcessCli.submitter(box, folder, "alice");

        for (String options : List.of("-t 3", "-a 1-2")) {
            long job = alice.submit(options);
            alice.await(job, JobState.RUNNING);
            InProcessCli.Result result = alice.run("scontrol update JobId=%d TimeLimit=+30".formatted(job));

            assertThat(result.exitCode()).isOne();
            assertThat(result.err())
                    .startsWith("Access/permission denied for job " + job + "\n")
                    .contains("ask an administrator");
        }
    }

    @Test
    void anArrayWithPackedAttemptsIsJudgedLikeAnyOther() {
        TestPartition wide = OperatorCluster.shared().newPartition();
        wide.with(wide.node(1).cpus(40).memory("1Ti")).partition("defaultTime: 3m");
        InProcessCli alice = InProcessCli.submitter(wide, folder, "alice");
        long array = alice.submit("-a 1-40");
        alice.await(
                array,
                status -> status.array().running() == 40 && status.progress().packedAttempts() != null);

        assertThat(alice.run("scontrol update JobId=%d TimeLimit=30".formatted(array))
                        .err())
                .contains("ask an administrator");
        assertThat(alice.run("scontrol update JobId=%d QOS=other".formatted(array))
                        .exitCode())
                .isOne();
        alice.run("scontrol update JobId=%d TimeLimit=2".formatted(array)).succeeded();
        alice.await(array, status -> status.attempts().stream().allMatch(attempt -> attempt.limitSeconds() == 120));
    }

    @Test
    void aLimitPastThePodsDeadlineIsRefused() {
        box.partition("deadlineBackstop: true");
        InProcessCli alice = InProcessCli.submitter(box, folder, "alice");
        InProcessCli ada = InProcessCli.administrator(box, folder);
        long job = alice.submit("-t 3");
        alice.await(job, JobState.RUNNING);

        for (String limit : List.of("+30", "3:01", "UNLIMITED")) {
            InProcessCli.Result result = ada.run("scontrol update JobId=%d TimeLimit=%s".formatted(job, limit));

            assertThat(result.exitCode()).isOne();
            assertThat(result.err())
                    .contains("at most 180s", "deadlineBackstop")
                    .hasLineCount(1);
        }
        ada.run("scontrol update JobId=%d TimeLimit=2".formatted(job)).succeeded();
        alice.await(job, status -> "00:02:00".equals(status.timeLimit()));
        ada.run("scontrol update JobId=%d TimeLimit=+1".formatted(job)).succeeded();
        alice.await(job, status -> "00:03:00".equals(status.timeLimit()));
    }

    private static String field(String change) {
        return change.split(":", 2)[0];
    }

    private void edit(TestPartition.Handle job, String fields) {
        var json = box.client.getKubernetesSerialization();
        job.edit(json.asJson(json.unmarshal("---\n{" + fields + "}", JsonNode.class)));
    }

    private void assertRefused(TestPartition.Handle job, String fields, String... words) {
        assertThatThrownBy(() -> edit(job, fields), fields).hasMessageContainingAll(words);
    }
}
