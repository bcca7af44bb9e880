package dev.berth.operator.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.berth.api.ArrayTaskTable;
import dev.berth.api.AttemptRecord;
import dev.berth.api.EndReason;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.Outcome;
import dev.berth.api.Retries;
import dev.berth.mapping.AllocationMapping;
import dev.berth.operator.attempts.Attempt;
import dev.berth.operator.engine.SchedulerBridge;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.pods.AttemptNames;
import dev.berth.operator.pods.GangSpec;
import dev.berth.operator.progress.BlockedTasks;
import dev.berth.operator.progress.JobProgress;
import dev.berth.operator.queueing.JobRequestFactory;
import dev.berth.operator.workload.LaunchBackoff;
import dev.berth.operator.workload.Workload;
import dev.berth.scheduler.Hold;
import dev.berth.scheduler.Reason;
import dev.berth.scheduler.SchedulingResult;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A job's attempts that hold nodes: at most one for each task. */
final class JobAttempts {
    private static final Hold COMPLETING = new Hold(Reason.COMPLETING, "Its last attempt is being cleared away.");

    private final long id;

    private final Workload workload;
    private final SchedulerBridge scheduler;
    private final JobRequestFactory requests;
    private final JobProgress progress;
    private final LaunchBackoff backoff;
    private final LeftoverPods leftoverPods;
    private final ReconcileTrigger trigger;
    private final int maxRequeues;
    private final Map<Integer, Attempt> byNumber = new TreeMap<>();
    private final Map<Integer, Attempt> byIndex = new HashMap<>();

    // Each event of a wide array reconciles its job, which must not look at every attempt.
    private final BitSet placed = new BitSet(0);
    private final Map<Integer, Attempt> ended = new TreeMap<>();

    private Job job;

    JobAttempts(
            long id,
            Job job,
            Workload workload,
            SchedulerBridge scheduler,
            JobRequestFactory requests,
            JobProgress progress,
            LaunchBackoff backoff,
            LeftoverPods leftoverPods,
            ReconcileTrigger trigger,
            int maxRequeues) {
        this.id = id;
        this.job = job;

        this.workload = workload;
        this.scheduler = scheduler;
        this.requests = requests;
        this.progress = progress;
        this.backoff = backoff;
        this.leftoverPods = leftoverPods;
        this.trigger = trigger;
        this.maxRequeues = maxRequeues;
    }

    List<Attempt> all() {
        return List.copyOf(byNumber.values());
    }

    boolean isEmpty() {
        return byNumber.isEmpty();
    }

    Optional<Attempt> of(int index) {
        return Optional.ofNullable(byIndex.get(index));
    }

    /** The tasks that an earlier attempt holds back: by a pause, by a pod that may still run, or by its nodes. */
    Stream<BlockedTasks> blocked() {
        BlockedTasks completing = new BlockedTasks(placed, COMPLETING);
        return Stream.of(backoff.resting(), leftoverPods.lingering(), Optional.of(completing))
                .flatMap(Optional::stream);
    }

    boolean awaitsQuota() {
        return backoff.awaitsQuota();
    }

    void start(SchedulingResult.Start start, Instant now) {
        int index = start.task().index();
        scheduler.placed(index);
        AttemptRecord record = AllocationMapping.placed(progress.launch(index), index, start.allocation(), now);
        Attempt attempt;
        try {
            attempt = add(record);
        } catch (RuntimeException error) {
            // Without an attempt, nothing would ever give the nodes back.
            scheduler.finish(record.ended(Outcome.of(JobState.PENDING, null, null), now));
            progress.unplace(index);
            throw error;
        }
        // Its pods may start just as they are given up, which would end a job that cannot be requeued.
        if (start.startBy() != null && !Boolean.FALSE.equals(job.getSpec().requeue())) {
            attempt.mustStartBy(start.startBy());
        }
    }

    /** Carries on from the stored attempts. Those that ended before the given time are charged already. */
    void resume(Instant chargedUntil) {
        for (AttemptRecord record : job.getStatus().attempts()) {
            if (record.endedAt() == null || record.endedAt().isAfter(chargedUntil)) {
                scheduler.resume(requests.running(job, record), record);
            }
            if (record.endedAt() == null) {
                add(record).resume(chargedUntil);
            } else {
                resumePause(record);
            }
        }
    }

    /** Ends the tasks that the status shows as running under another Job's ID, as that of a copy does. */
    void endTasksOfTheOriginal(Instant now) {
        ArrayTaskTable tasks = progress.tasks();
        if (tasks.count(JobState.RUNNING) > byIndex.size()) {
            Outcome unknown = EndReason.UNKNOWN.outcome("It is a copy of a Job that was running.");
            tasks.indexes()
                    .filter(index -> tasks.state(index) == JobState.RUNNING && !byIndex.containsKey(index))
                    .forEach(index -> progress.finish(index, unknown, now));
        }
    }

    /** Lets a task that awaited a retry go on waiting. */
    private void resumePause(AttemptRecord last) {
        int index = last.taskIndex();
        Retries retries = job.getSpec().retries();
        int retried = progress.tasks().get(ArrayTaskTable.Column.RETRIES, index);
        Outcome outcome = requireNonNull(last.outcome());
        if (retries != null
                && retried > 0
                && progress.tasks().state(index) == JobState.PENDING
                && RequeueDecision.worthRetrying(outcome, retries)) {
            backoff.rest(
                    index,
                    requireNonNull(last.endedAt()).plus(RequeueDecision.pauseBefore(retried - 1, retries)),
                    outcome);
        }
    }

    void saw(Pod pod, boolean deleted) {
        boolean live = AttemptNames.attemptOf(pod.getMetadata().getName())
                .map(byNumber::get)
                .map(attempt -> attempt.saw(pod, deleted))
                .orElse(false);
        if (!live) {
            leftoverPods.saw(pod, deleted);
            trigger.wake();
        }
    }

    /** Takes a newer version of the Job, whose status tells each attempt how far it may go. */
    void saw(Job newer) {
        job = newer;
        JobProgress.attemptsOf(job.getStatus())
                .forEach(record -> Optional.ofNullable(byNumber.get(record.number()))
                        .ifPresent(attempt -> attempt.stored(record)));
    }

    void deleteLeftoverPods() {
        leftoverPods.deleteAll();
    }

    /** Notes an attempt's changes in the job's progress, so that one write carries both. */
    private void changed(Attempt attempt) {
        trigger.wake();
        AttemptRecord record = attempt.record();
        if (record.endedAt() == null) {
            if (record.startedAt() != null) {
                progress.started(record.startedAt());
                backoff.reset();
            }
            return;
        }
        ended.put(record.number(), attempt);
        int index = record.taskIndex();
        RequeueDecision decision = RequeueDecision.of(attempt, progress.tasks(), job.getSpec(), maxRequeues);
        if (decision instanceof RequeueDecision.Finish finish && recursAfter(finish.outcome())) {
            progress.recur(index);
        } else if (decision instanceof RequeueDecision.Finish finish) {
            progress.finish(index, finish.outcome(), record.endedAt());
        } else if (decision instanceof RequeueDecision.Requeue requeue) {
            Optional.ofNullable(requeue.counter())
                    .ifPresent(counter -> progress.tasks().increase(counter, index));
            if (requeue.counter() == ArrayTaskTable.Column.FAILED_STARTS) {
                progress.unplace(index);
            } else {
                progress.requeue(index);
            }
            backoff.requeued(attempt, requeue.pause());
        } else {
            progress.unplace(index);
            backoff.unplaced(attempt);
        }
    }

    private boolean recursAfter(Outcome outcome) {
        return job.getSpec().schedule() != null
                && outcome.state() != JobState.CANCELLED
                && !outcome.is(EndReason.INTERNAL_ERROR);
    }

    /** Frees the room of ended attempts and hands over their pods, once it is safe to forget how they ended. */
    List<AttemptRecord> settle(Predicate<Attempt> safe) {
        List<AttemptRecord> settled = new ArrayList<>();
        for (Attempt attempt : List.copyOf(ended.values())) {
            AttemptRecord record = attempt.record();
            if (safe.test(attempt)) {
                ended.remove(record.number());
                placed.clear(JobProgress.bit(record.taskIndex()));
                byNumber.remove(record.number());
                byIndex.remove(record.taskIndex());
                attempt.close();
                scheduler.finish(record);
                attempt.pods().forEach(pod -> leftoverPods.saw(pod, false));
                settled.add(record);
            }
        }
        return settled;
    }

    private Attempt add(AttemptRecord record) {
        ArrayTaskTable tasks = progress.tasks();
        int index = record.taskIndex();
        var identity = new GangSpec.Identity(
                id,
                tasks.idOffset(index),
                record.index(),
                requests.association(),
                tasks.get(ArrayTaskTable.Column.RESTARTS, index),
                record.placedAt());
        Attempt attempt = workload.attempt(job, record, identity, this::changed);
        byNumber.put(record.number(), attempt);
        byIndex.put(index, attempt);
        placed.set(JobProgress.bit(index));
        return attempt;
    }
}
