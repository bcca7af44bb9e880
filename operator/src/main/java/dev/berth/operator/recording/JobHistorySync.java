package dev.berth.operator.recording;

import dev.berth.api.AttemptRecord;
import dev.berth.api.EndReason;
import dev.berth.api.Job;
import dev.berth.api.JobStatus;
import dev.berth.api.Outcome;
import dev.berth.api.StoredProgress;
import dev.berth.history.HistoryEntry;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.progress.JobProgress;
import dev.berth.query.JobRow;
import dev.berth.query.State;
import dev.berth.reports.JobRows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one job's history up with its stored status. Only what is stored is recorded, as a restarted operator might
 * judge the rest differently. It records the same again then, which changes nothing.
 */
public final class JobHistorySync {
    static final String DELETED = "Its Job was deleted.";

    private static final Logger LOG = Logger.getLogger(JobHistorySync.class);
    private static final Duration WHEN_FULL = Duration.ofSeconds(10);

    private final HistoryFeed historyFeed;
    private final Runnable onComplete;
    private final List<AttemptRecord> abandoned = new ArrayList<>();
    private Job job;
    private TaskCounts tally = TaskCounts.NONE;
    private Set<Integer> offered = Set.of();
    private int unwritten;
    /** The attempts that are in both the status and history. */
    private Set<Integer> recorded = Set.of();

    private @Nullable ReconcileTrigger retry;

    JobHistorySync(HistoryFeed historyFeed, Job job, Runnable onComplete) {
        this.historyFeed = historyFeed;
        this.onComplete = onComplete;
        this.job = job;
        rows().ifPresent(rows -> tally = TaskCounts.of(rows));
        offerAll();
    }

    /** Call with each newer version of the Job, before anybody else can see it. */
    public void follow(Job newer) {
        JobStatus before = job.getStatus();
        job = newer;
        List<AttemptRecord> news =
                ended().filter(attempt -> !offered.contains(attempt.number())).toList();
        if (news.isEmpty() && before != null && finishedTasks(before) == finishedTasks(newer.getStatus())) {
            return;
        }
        rows().ifPresent(rows -> {
            TaskCounts now = TaskCounts.of(rows);
            TaskCounts gain = now.since(tally);
            tally = now;
            historyFeed.count(gain);
            // An array's ends mostly come with their attempts, so all of its tasks get a look only at the last.
            long told = news.stream().filter(rows::standsForTask).count();
            offer(rows, news, gain.finished() > told || (now.all() > 1 && now.finished() == now.all()));
        });
    }

    /** Whether history holds all that the status tells, so that the Job may go. */
    public boolean complete() {
        return unwritten == 0 && retry == null;
    }

    /** Whether the status can do without an attempt. */
    public boolean holds(AttemptRecord attempt) {
        return !counts(attempt) || recorded.contains(attempt.number());
    }

    /** Notes an attempt, if it has ended, whose end cannot be stored as its Job was deleted. */
    public void abandoned(AttemptRecord attempt) {
        if (counts(attempt) && !offered.contains(attempt.number())) {
            abandoned.add(attempt);
        }
    }

    /** The Job was deleted and its attempts have ended. That cancels the tasks that still waited. */
    public void close() {
        Optional.ofNullable(retry).ifPresent(ReconcileTrigger::cancel);
        if (abandoned.isEmpty() && tally.finished() == tally.all()) {
            return;
        }
        rows().ifPresent(rows -> {
            historyFeed.count(new TaskCounts(0, 0, tally.all() - tally.finished(), 0));
            List<JobRow> attempts = abandoned.stream().map(rows::attempt).toList();
            Set<Long> ended = attempts.stream().map(JobRow::id).collect(Collectors.toSet());
            HistoryEntry rest = endings(() -> rows.unfinishedTasks()
                    .filter(task -> !ended.contains(task.id()))
                    .map(task -> task.withState(State.CANCELLED, null, DELETED)));
            send(Stream.concat(attempts.stream().<HistoryEntry>map(HistoryEntry.Attempt::new), Stream.of(rest))
                    .toList());
        });
    }

    private void offerAll() {
        retry = null;
        if (tally.finished() > 0 || ended().findAny().isPresent()) {
            rows().ifPresent(rows -> {
                List<AttemptRecord> attempts = ended().toList();
                offer(
                        rows,
                        attempts,
                        tally.finished()
                                > attempts.stream().filter(rows::standsForTask).count());
            });
        }
    }

    private void offer(JobRows rows, List<AttemptRecord> attempts, boolean untoldEnds) {
        offered = ended().map(AttemptRecord::number).collect(Collectors.toUnmodifiableSet());
        List<HistoryEntry> entries = new ArrayList<>();
        attempts.forEach(attempt -> entries.add(new HistoryEntry.Attempt(rows.attempt(attempt))));
        if (untoldEnds) {
            entries.add(endings(rows::finishedTasks));
        }
        if (!entries.isEmpty() && !send(entries) && retry == null) {
            retry = new ReconcileTrigger(historyFeed.loop, () -> {
                offerAll();
                onComplete.run();
            });
            retry.runWithin(WHEN_FULL);
        }
    }

    private boolean send(List<HistoryEntry> entries) {
        Optional<CompletableFuture<Void>> receipt = historyFeed.sink.offer(entries);
        if (receipt.isPresent()) {
            unwritten++;
            // Entries are written in order, so these come with all that was offered before.
            Set<Integer> covered = retry == null ? offered : recorded;
            var unused = receipt.get().thenRun(() -> historyFeed.loop.post(() -> written(covered)));
        }
        return receipt.isPresent();
    }

    private void written(Set<Integer> covered) {
        recorded = covered;
        unwritten--;
        if (complete()) {
            onComplete.run();
        }
    }

    private HistoryEntry endings(Supplier<Stream<JobRow>> tasks) {
        return new HistoryEntry.Endings(
                StoredProgress.Origin.of(job).uid(),
                progress().map(StoredProgress::launches).orElse(0),
                historyFeed.loop.now(),
                tasks);
    }

    private Stream<AttemptRecord> ended() {
        return JobProgress.attemptsOf(job.getStatus()).filter(JobHistorySync::counts);
    }

    /** A placement that was undone, so that the job simply waits again, is no part of history. */
    private static boolean counts(AttemptRecord attempt) {
        Outcome outcome = attempt.outcome();
        return attempt.endedAt() != null
                && outcome != null
                && (outcome.state().finished() || outcome.is(EndReason.REQUEUED));
    }

    private static int finishedTasks(@Nullable JobStatus status) {
        if (status == null) {
            return 0;
        }
        return status.array() != null
                ? status.array().completed() + status.array().failed()
                : status.state().finished() ? 1 : 0;
    }

    private Optional<StoredProgress> progress() {
        return Optional.ofNullable(job.getStatus()).map(JobStatus::progress);
    }

    private Optional<JobRows> rows() {
        try {
            return JobRows.of(job, historyFeed.partitions.get());
        } catch (RuntimeException unreadable) {
            LOG.warnf(
                    unreadable,
                    "Cannot record job %s/%s",
                    job.getMetadata().getNamespace(),
                    job.getMetadata().getName());
            return Optional.empty();
        }
    }
}
