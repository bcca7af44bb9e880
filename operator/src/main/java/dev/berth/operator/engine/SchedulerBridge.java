package dev.berth.operator.engine;

import static java.util.Objects.requireNonNull;

import dev.berth.api.AttemptRecord;
import dev.berth.api.JobState;
import dev.berth.mapping.AllocationMapping;
import dev.berth.operator.memory.SharedValues;
import dev.berth.scheduler.ArrayTaskId;
import dev.berth.scheduler.JobEstimate;
import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.Resources;
import dev.berth.scheduler.Scheduler;
import dev.berth.scheduler.StartForecast;
import dev.berth.scheduler.TimeLimit;
import dev.berth.scheduler.WaitReason;
import java.time.Instant;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that the engine is told about one job, and asked about it. It passes on only changes, and then asks for a pass. */
public final class SchedulerBridge {
    private final Scheduler scheduler;
    private final long id;
    private final Runnable requestPass;
    private @Nullable JobRequest submitted;
    private BitSet indexes = new BitSet(0);

    public SchedulerBridge(Scheduler scheduler, long id, Runnable requestPass) {
        this.scheduler = scheduler;
        this.id = id;
        this.requestPass = requestPass;
    }

    /** The job's request, while it is in the engine's queue. */
    public Optional<JobRequest> submitted() {
        return Optional.ofNullable(submitted);
    }

    /** The indexes matter only for an array. */
    public void submit(JobRequest request, BitSet waiting) {
        if (!request.equals(submitted)) {
            submitted = SharedRequests.of(request);
            scheduler.submit(submitted);
            requestPass();
        }
        if (request.array() != null && !waiting.equals(indexes)) {
            scheduler.removeIndexes(id, without(indexes, waiting));
            scheduler.addIndexes(id, without(waiting, indexes));
            indexes = waiting;
            requestPass();
        }
    }

    public void withdraw() {
        if (submitted != null) {
            submitted = null;
            indexes = new BitSet();
            scheduler.withdraw(id);
            requestPass();
        }
    }

    /** A pass has placed the task, and so has taken it out of the queue itself. */
    public void placed(int index) {
        if (index == ArrayTaskId.NO_INDEX) {
            submitted = null;
        } else {
            indexes.clear(index);
        }
    }

    /** Counts an attempt of an earlier operator, as far as its record has come. */
    public void resume(JobRequest request, AttemptRecord attempt) {
        scheduler.resume(request, taskOf(attempt), AllocationMapping.allocation(attempt), attempt.placedAt());
        Optional.ofNullable(attempt.startedAt()).ifPresent(start -> started(attempt, start));
        if (attempt.endedAt() != null) {
            finish(attempt);
        } else if (attempt.decidedAt() != null) {
            stopping(attempt, attempt.decidedAt().plus(request.grace()));
        }
    }

    /** Says whether the node had room for what admission added to the pod. */
    public boolean enlarge(AttemptRecord attempt, int podSet, String node, Resources extra) {
        return scheduler.enlarge(taskOf(attempt), podSet, node, extra);
    }

    public boolean stillFits(AttemptRecord attempt) {
        return scheduler.stillFits(taskOf(attempt));
    }

    public boolean stillFits(AttemptRecord attempt, String node) {
        return scheduler.stillFits(taskOf(attempt), node);
    }

    /** Gives back the room of all pods but those of these ranks. */
    public void shrink(AttemptRecord attempt, BitSet keptRanks, Instant when) {
        scheduler.shrink(taskOf(attempt), keptRanks, when);
        requestPass();
    }

    public void started(AttemptRecord attempt, Instant when) {
        scheduler.started(taskOf(attempt), when);
    }

    public void changeTimeLimit(AttemptRecord attempt, TimeLimit limit) {
        scheduler.changeTimeLimit(taskOf(attempt), limit);
        requestPass();
    }

    public void stopping(AttemptRecord attempt, Instant goneBy) {
        scheduler.stopping(taskOf(attempt), goneBy);
    }

    public void finish(AttemptRecord attempt) {
        scheduler.finish(
                taskOf(attempt),
                attempt.chargedUntil(),
                requireNonNull(attempt.outcome()).state() == JobState.COMPLETED);
        requestPass();
    }

    public void requestPass() {
        requestPass.run();
    }

    public Optional<WaitReason> explain() {
        return scheduler.explain(id).map(SharedValues::of);
    }

    public Optional<JobEstimate> estimate(JobRequest request) {
        return scheduler.estimate(request).map(SharedValues::of);
    }

    public Optional<WaitReason> explainIfSubmitted(JobRequest request, int tasks) {
        return scheduler.explainIfSubmitted(request, tasks);
    }

    public Optional<StartForecast> forecastIfSubmitted(JobRequest request, int tasks, Instant now) {
        return scheduler.forecastIfSubmitted(request, tasks, now);
    }

    private ArrayTaskId taskOf(AttemptRecord attempt) {
        return new ArrayTaskId(id, attempt.taskIndex());
    }

    private static BitSet without(BitSet all, BitSet some) {
        BitSet rest = (BitSet) all.clone();
        rest.andNot(some);
        return rest;
    }
}
