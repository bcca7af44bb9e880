package dev.berth.operator.attempts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.berth.api.ActionRequest;
import dev.berth.api.AttemptRecord;
import dev.berth.api.JobState;
import dev.berth.api.Outcome;
import dev.berth.mapping.AllocationMapping;
import dev.berth.mapping.PolicyMapping;
import dev.berth.operator.engine.SchedulerBridge;
import dev.berth.operator.loop.Loop;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.scheduler.Allocation;
import dev.berth.scheduler.TimeLimit;
import dev.berth.slurm.Signal;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One try at running a job. Each kind says how its pods get to their nodes, and how they are stopped.
 *
 * <pre>
 * placed -(recorded)-> launching -> running -> decided -(recorded)-> stopping -> ended
 *    |                     |                    ^  |                              ^
 *    +---------------------+--------------------+  +------- nothing runs ---------+
 * </pre>
 *
 * It acts on the cluster only as far as the job's stored status has come, so a crash at any point loses nothing.
 */
public abstract class Attempt {

    /** An array's status holds the outcomes of many tasks at once. */
    private static final int LONGEST_TASK_MESSAGE = 250;

    protected final SchedulerBridge scheduler;
    protected final ReconcileTrigger trigger;

    /** When this operator took it on. */
    protected final Instant adoptedAt;

    private final Loop loop;
    private final Consumer<Attempt> listener;
    private AttemptRecord record;
    private @Nullable AttemptRecord stored;
    private @Nullable Outcome wholeOutcome;
    private @Nullable Duration imposedGrace;
    private boolean abandoned;

    /** The listener hears whenever the attempt's record, or what holds up its start, has changed. */
    protected Attempt(AttemptContext context, AttemptRecord record, Consumer<Attempt> listener) {
        this.loop = context.loop();
        this.scheduler = context.scheduler();
        this.record = record;
        this.listener = listener;
        this.trigger = new ReconcileTrigger(loop, this::reconcile);
        this.adoptedAt = now();
    }

    /** Whether any of the job's work may have been done. */
    public abstract boolean ran();

    /** What holds up its start. */
    public abstract Optional<Outcome> obstacle();

    /** Takes the next step of the launch or the run, and gives the outcome once there is one. */
    protected abstract Optional<Outcome> advance();

    /** How the pods have ended by themselves, if they have. */
    protected abstract Optional<Outcome> observedOutcome();

    protected abstract Duration podGrace();

    /** Takes the next step towards stopping the pods, and calls {@link #end} when that is done. */
    protected abstract void windDown(Outcome outcome);

    /** Whether the status has room for the outcome's message before the attempt ends. */
    protected boolean hasRoomForMessage() {
        return true;
    }

    /** Marks it as that of an earlier operator. Its pods must be shown to it before the loop's timers run. */
    public void resume(Instant unwatchedSince) {
        stored(record);
    }

    public final AttemptRecord record() {
        return record;
    }

    public final Allocation allocation() {
        return AllocationMapping.allocation(record);
    }

    /** The pods that the Job owns, which Berth keeps for their logs and then deletes. */
    public List<Pod> pods() {
        return List.of();
    }

    /** Takes the watch event of a pod that the Job owns, and says whether it is one of this attempt's. */
    public boolean saw(Pod pod, boolean deleted) {
        return false;
    }

    public Optional<AdmissionAdditions> mutation() {
        return Optional.empty();
    }

    /** Gives the attempt up if it does not run by then, as it would delay a job that is ahead of it. */
    public abstract void mustStartBy(Instant latest);

    /** Says whether there is an agent at work to take the signal. */
    public boolean signal(Signal signal, ActionRequest.Target target) {
        return false;
    }

    /** The longest limit that the pods' own deadline allows, if they have one and are not being stopped. */
    public Optional<TimeLimit> maxTimeLimit() {
        return Optional.empty();
    }

    /** Whether it is being stopped with an outcome that {@link #stop} does not overrule. */
    public final boolean windingDown() {
        Outcome decided = record.outcome();
        return decided != null && record.endedAt() == null && decided.state().finished() && !decided.interruption();
    }

    public final boolean everStored() {
        return stored != null;
    }

    public final boolean fullyStored() {
        return record.equals(stored);
    }

    /** The job's status has reached the API server with this record. */
    public final void stored(AttemptRecord inStatus) {
        if (inStatus.number() == record.number() && !inStatus.equals(stored)) {
            stored = inStatus;
            trigger.wake();
        }
    }

    public final void wake() {
        trigger.wake();
    }

    /** Ends the attempt for Berth's own reason, which also overrules a requeue that is under way. */
    public final void stop(Outcome reason) {
        Outcome decided = record.outcome();
        if (record.endedAt() == null && !windingDown()) {
            // Work that ended by itself just now keeps its own outcome.
            decide(observedOutcome()
                    .filter(observed -> decided == null && !observed.interruption())
                    .orElse(reason));
            trigger.wake();
        }
    }

    /** Stops the attempt with a grace period of the site's choosing. */
    public final void preempt(Outcome reason, Duration grace) {
        if (record.outcome() == null) {
            imposedGrace = grace;
            stop(reason);
        }
    }

    /** Lets go of the pods as soon as no request for one is under way, since their job is gone. */
    public final void abandon() {
        stop(Outcome.of(JobState.CANCELLED, null, null));
        abandoned = true;
        trigger.wake();
    }

    public final void changeLimit(TimeLimit wanted) {
        TimeLimit limit = maxTimeLimit().map(wanted::min).orElse(wanted);
        Long seconds = AllocationMapping.seconds(limit);
        if (record.outcome() == null && !Objects.equals(seconds, record.limitSeconds())) {
            scheduler.changeTimeLimit(record, limit);
            update(record.limitedTo(seconds));
            trigger.wake();
        }
    }

    public void close() {
        trigger.cancel();
    }

    /** The attempt as the job's status has it. */
    protected final Optional<AttemptRecord> storedRecord() {
        return Optional.ofNullable(stored);
    }

    protected final boolean outcomeStored() {
        return stored != null && stored.outcome() != null;
    }

    protected final boolean abandoned() {
        return abandoned;
    }

    protected final @Nullable Duration imposedGrace() {
        return imposedGrace;
    }

    protected final Duration grace() {
        return imposedGrace != null ? imposedGrace : podGrace();
    }

    /** A node that does not answer must not keep the others from work. Its pod still counts until it is gone. */
    protected final boolean graceOver() {
        Instant decidedAt = Collections.max(List.of(requireNonNull(record.decidedAt()), adoptedAt));
        return trigger.reached(decidedAt.plus(grace()).plus(PodCleaner.MARGIN));
    }

    protected final Optional<Outcome> pastTimeLimit() {
        Instant start = record.startedAt();
        Long limit = record.limitSeconds();
        return start != null && limit != null && trigger.reached(start.plusSeconds(limit))
                ? Optional.of(Outcome.of(
                        JobState.TIMEOUT,
                        "TimeLimit",
                        "It reached its time limit of " + PolicyMapping.format(new TimeLimit(limit)) + "."))
                : Optional.empty();
    }

    /** Notes the start. The nodes may have reported when the last pod began. */
    protected final void started(Optional<Instant> reported) {
        Instant start = whileAway(reported);
        scheduler.started(record, start);
        update(record.started(start));
    }

    /** Notes the end. The nodes may have reported when the last pod ended. */
    protected final void end(AttemptRecord complete, Outcome outcome, Optional<Instant> reported) {
        // A node's failure to start the pods is counted, as it could repeat for ever.
        boolean failedStart = outcome.state() == JobState.NODE_FAIL && outcome.node() != null;
        // If nothing was done or lost, the task waits on as if it had never been placed.
        boolean unplaced = outcome.interruption() && !ran() && !failedStart;
        update(complete.ended(unplaced ? outcome.withState(JobState.PENDING) : outcome, whileAway(reported)));
    }

    protected final void update(AttemptRecord changed) {
        record = changed;
        listener.accept(this);
    }

    protected final Instant now() {
        return loop.now().truncatedTo(ChronoUnit.MILLIS);
    }

    private void reconcile() {
        if (record.outcome() == null) {
            advance().ifPresent(this::decide);
        }
        if (record.outcome() != null && record.endedAt() == null) {
            windDown(requireNonNullElse(wholeOutcome, record.outcome()));
        }
    }

    private void decide(Outcome outcome) {
        scheduler.stopping(record, now().plus(grace()));
        wholeOutcome = record.index() == null ? outcome : outcome.cutTo(LONGEST_TASK_MESSAGE);
        update(record.decided(hasRoomForMessage() ? wholeOutcome : wholeOutcome.withoutMessage(), now()));
    }

    /** The nodes' clocks are trusted only for what happened while no operator was watching. */
    private Instant whileAway(Optional<Instant> reported) {
        Instant earliest = requireNonNullElse(record.startedAt(), record.placedAt());
        return reported.filter(time -> adoptedAt.isAfter(earliest.plusSeconds(1)) && time.isBefore(adoptedAt))
                .map(time -> time.isBefore(earliest) ? earliest : time)
                .orElse(now());
    }
}
