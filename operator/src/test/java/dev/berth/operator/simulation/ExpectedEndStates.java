package dev.berth.operator.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.ArrayTaskTable;
import dev.berth.api.Berth;
import dev.berth.api.EndReason;
import dev.berth.api.Job;
import dev.berth.api.JobSpec;
import dev.berth.api.JobState;
import dev.berth.operator.pods.PodStates;
import dev.berth.slurm.Durations;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Works out from what the pods really did, and from what was done to them, how each task must have ended. */
final class ExpectedEndStates implements ObjectStore.Watcher {
    /** For so long a crashed operator may leave a time limit unenforced. */
    private static final int SLACK_SECONDS = 20;

    private record Task(String jobUid, int index) {}

    private final Map<Task, TreeMap<Integer, Map<String, Pod>>> attempts = new HashMap<>();
    private final Map<Task, Set<Integer>> interrupted = new HashMap<>();
    private final Set<Task> lostAPod = new HashSet<>();

    @Override
    public void saw(HasMetadata object, boolean deleted) {
        if (object instanceof Pod pod && PodStates.bound(pod)) {
            attempts.computeIfAbsent(taskOf(pod), task -> new TreeMap<>())
                    .computeIfAbsent(attemptOf(pod), number -> new HashMap<>())
                    .put(pod.getMetadata().getName(), pod);
        } else if (object instanceof Job job && job.getStatus() != null) {
            job.getStatus().attempts().stream()
                    .filter(attempt -> attempt.outcome() != null
                            && (attempt.outcome().is(EndReason.PREEMPTED)
                                    || attempt.outcome().is(EndReason.BACKFILL_MISSED)
                                    || attempt.outcome().unplaced()))
                    .forEach(attempt -> interrupt(
                            new Task(
                                    job.getMetadata().getUid(),
                                    Objects.requireNonNullElse(attempt.index(), ArrayTaskTable.NO_INDEX)),
                            attempt.number()));
        }
    }

    void evicted(Pod pod) {
        interrupt(taskOf(pod), attemptOf(pod));
    }

    void deleted(Pod pod) {
        evicted(pod);
        lostAPod.add(taskOf(pod));
    }

    void check(Job job) {
        ArrayTaskTable tasks = ArrayTaskTable.of(job);
        tasks.indexes().forEach(index -> check(job, new Task(job.getMetadata().getUid(), index), tasks.state(index)));
    }

    private void check(Job job, Task task, JobState state) {
        JobSpec spec = job.getSpec();
        TreeMap<Integer, Map<String, Pod>> ran = attempts.getOrDefault(task, new TreeMap<>());
        long whole = ran.keySet().stream()
                .filter(number -> !interrupted.getOrDefault(task, Set.of()).contains(number))
                .count();
        int due = spec.retries() != null && !spec.command().get(1).equals("0")
                ? 1 + spec.retries().limit()
                : 1;

        assertThat(state)
                .as("the end of %s, whose status is %s", task, job.getStatus())
                .isIn(possible(spec, task));
        assertThat(whole).as("the undisturbed runs of %s", job.getStatus()).isLessThanOrEqualTo(due);
        if (state == JobState.FAILED) {
            assertThat(ran).as("the runs of %s", job.getStatus()).hasSizeGreaterThanOrEqualTo(due);
        } else if (state == JobState.COMPLETED) {
            assertThat(ran.lastEntry().getValue().values())
                    .as("the last pods of %s", job.getStatus())
                    .hasSize(Integer.parseInt(spec.nodes()))
                    .allMatch(pod -> "Succeeded".equals(pod.getStatus().getPhase()));
        }
    }

    private Set<JobState> possible(JobSpec spec, Task task) {
        long overrun = spec.timeLimit() == null
                ? Long.MIN_VALUE
                : Long.parseLong(spec.command().get(0))
                        - Durations.parse(spec.timeLimit()).orElseThrow().toSeconds();
        Set<JobState> states = EnumSet.noneOf(JobState.class);
        if (overrun < SLACK_SECONDS) {
            states.add(spec.command().get(1).equals("0") ? JobState.COMPLETED : JobState.FAILED);
        }
        if (overrun >= -2) {
            states.add(JobState.TIMEOUT);
        }
        if (spec.cancelled()) {
            states.add(JobState.CANCELLED);
        }
        // Nobody can tell how a pod ended that went while the operator was down.
        if (lostAPod.contains(task)) {
            states.add(JobState.NODE_FAIL);
        }
        return states;
    }

    private void interrupt(Task task, int attempt) {
        interrupted.computeIfAbsent(task, key -> new HashSet<>()).add(attempt);
    }

    private static Task taskOf(Pod pod) {
        String index = pod.getMetadata().getLabels().get(Berth.ARRAY_INDEX_LABEL);
        return new Task(
                PodStates.jobUid(pod).orElseThrow(), index == null ? ArrayTaskTable.NO_INDEX : Integer.parseInt(index));
    }

    private static int attemptOf(Pod pod) {
        return Integer.parseInt(pod.getMetadata().getLabels().get(Berth.ATTEMPT_LABEL));
    }
}
