package dev.berth.operator.progress;

import static java.util.Objects.requireNonNullElse;

import dev.berth.api.ArrayTaskTable;
import dev.berth.api.ArrayTaskTable.Column;
import dev.berth.api.AttemptRecord;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import dev.berth.api.Outcome;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a job's tasks have been through, and whether the job is over. All of it is stored in the job's status. */
public final class JobProgress {
    /** The most pods whose ended attempts a status carries while they wait to be charged and recorded. */
    private static final int MOST_RECENT_PODS = 1000;

    public record Ending(Outcome outcome, Instant at) {}

    private final ArrayTaskTable tasks;
    private final BitSet pending = new BitSet();
    private final BitSet held = new BitSet(0);
    private final Deque<AttemptRecord> recent = new ArrayDeque<>(1);
    private int launches;
    private int restarts;
    private @Nullable Instant firstStart;
    private @Nullable Ending ending;
    private boolean recurred;

    public JobProgress(ArrayTaskTable tasks, @Nullable JobStatus stored) {
        this.tasks = tasks;
        tasks.indexes().forEach(index -> {
            pending.set(bit(index), tasks.state(index) == JobState.PENDING);
            held.set(bit(index), tasks.get(Column.HELD, index) != 0);
        });
        if (stored == null) {
            return;
        }
        restarts = requireNonNullElse(stored.restarts(), 0);
        firstStart = stored.startTime();
        launches = stored.progress() == null ? 0 : stored.progress().launches();
        attemptsOf(stored).filter(attempt -> attempt.endedAt() != null).forEach(recent::add);
        if (stored.state().finished()) {
            Outcome outcome = Outcome.of(stored.state(), stored.reason(), stored.message())
                    .withExitCode(stored.exitCode());
            ending = new Ending(outcome, requireNonNullElse(stored.endTime(), Instant.EPOCH));
        }
    }

    public static Stream<AttemptRecord> attemptsOf(@Nullable JobStatus status) {
        return status == null ? Stream.empty() : status.attempts().stream();
    }

    /** A task's place in a set of tasks. A job that is no array has place 0. */
    public static int bit(int index) {
        return Math.max(index, 0);
    }

    public int indexOf(int bit) {
        return tasks.isArray() ? bit : ArrayTaskTable.NO_INDEX;
    }

    public ArrayTaskTable tasks() {
        return tasks;
    }

    public BitSet pending() {
        return (BitSet) pending.clone();
    }

    public BitSet held() {
        return (BitSet) held.clone();
    }

    public int launches() {
        return launches;
    }

    public int restarts() {
        return restarts;
    }

    public Optional<Instant> firstStart() {
        return Optional.ofNullable(firstStart);
    }

    /** Attempts that have given up their nodes, oldest first. */
    public Collection<AttemptRecord> recent() {
        return recent;
    }

    public Optional<Ending> ending() {
        return Optional.ofNullable(ending);
    }

    /** Gives the number of the task's new attempt. */
    public int launch(int index) {
        move(index, JobState.RUNNING);
        return launches++;
    }

    public void started(Instant at) {
        firstStart = requireNonNullElse(firstStart, at);
    }

    public void hold(int index, boolean holding) {
        held.set(bit(index), holding);
        tasks.set(Column.HELD, index, holding ? 1 : 0);
    }

    /** Puts a task back as if it had never been placed. */
    public void unplace(int index) {
        move(index, JobState.PENDING);
    }

    public void requeue(int index) {
        move(index, JobState.PENDING);
        tasks.increase(Column.RESTARTS, index);
        restarts++;
        ending = null;
    }

    /** Puts a job with a schedule back for its next time, with its allowance of retries and requeues renewed. */
    public void recur(int index) {
        Stream.of(Column.FAULTS, Column.RETRIES, Column.FAILED_STARTS).forEach(counter -> tasks.set(counter, index, 0));
        requeue(index);
        recurred = true;
    }

    /** Whether it was put back by {@link #recur} since this was last asked. */
    public boolean takeRecurrence() {
        boolean was = recurred;
        recurred = false;
        return was;
    }

    public void finish(int index, Outcome outcome, Instant at) {
        move(index, outcome.state());
        tasks.set(Column.EXIT_CODE, index, requireNonNullElse(outcome.exitCode(), 0));
        if (tasks.allFinished()) {
            ending = new Ending(tasks.isArray() ? sumUp() : outcome, at);
        }
    }

    public void finishWaiting(BitSet bits, Outcome outcome, Instant at) {
        bits.stream().filter(pending::get).forEach(bit -> finish(indexOf(bit), outcome, at));
    }

    /** Keeps attempts that were settled together, and drops older ones that are safely known elsewhere. */
    public void remember(List<AttemptRecord> settled, Predicate<AttemptRecord> keptElsewhere) {
        recent.removeIf(keptElsewhere);
        recent.addAll(settled);
        int pods = settled.get(0).podCount();
        while (recent.size() > Math.max(1, MOST_RECENT_PODS / pods)) {
            recent.remove();
        }
    }

    private void move(int index, JobState state) {
        tasks.setState(index, state);
        pending.set(bit(index), state == JobState.PENDING);
    }

    /** An array that did not wholly succeed takes the state that its other tasks share, or else Failed. */
    private Outcome sumUp() {
        int unsuccessful = tasks.size() - tasks.count(JobState.COMPLETED);
        JobState state = unsuccessful == 0
                ? JobState.COMPLETED
                : Stream.of(JobState.values())
                        .filter(shared -> shared != JobState.COMPLETED && tasks.count(shared) == unsuccessful)
                        .findFirst()
                        .orElse(JobState.FAILED);
        String message = unsuccessful == 0
                ? null
                : "%d of %d tasks did not succeed; see status.array.".formatted(unsuccessful, tasks.size());
        return Outcome.of(state, null, message)
                .withExitCode(tasks.column(Column.EXIT_CODE).max().orElseThrow());
    }
}
