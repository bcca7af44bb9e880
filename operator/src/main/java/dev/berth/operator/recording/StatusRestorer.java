package dev.berth.operator.recording;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.berth.api.ActionRequest;
import dev.berth.api.ArrayStatus;
import dev.berth.api.ArrayTaskTable;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import dev.berth.api.StoredProgress;
import dev.berth.query.JobRow;
import dev.berth.query.RunInfo;
import dev.berth.query.State;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Rebuilds from history the status that a Job lost, as in a restore from backup, so that its work is not done twice. */
public final class StatusRestorer {
    private StatusRestorer() {}

    /**
     * Empty if history knows of no task that ended.
     *
     * @param records the last record of each task that has any
     */
    public static Optional<JobStatus> of(Job job, List<JobRow> records) {
        List<JobRow> ended = records.stream()
                .filter(row -> row.state() != State.REQUEUED)
                // A Job that has been restored takes up the tasks that its deletion cancelled.
                .filter(row -> !JobHistorySync.DELETED.equals(row.message()))
                .toList();
        if (ended.isEmpty()) {
            return Optional.empty();
        }
        JobRow known = ended.get(0);
        int knownIndex = requireNonNullElse(known.index(), ArrayTaskTable.NO_INDEX);
        ArrayTaskTable tasks = ArrayTaskTable.of(
                job, known.jobId() + ArrayTaskTable.of(job, 0).idOffset(knownIndex) == known.id() ? 0 : 1);
        for (JobRow row : ended) {
            int index = requireNonNullElse(row.index(), ArrayTaskTable.NO_INDEX);
            tasks.setState(index, JobState.valueOf(row.state().name()));
            tasks.set(ArrayTaskTable.Column.EXIT_CODE, index, exitCode(row).orElse(0));
            tasks.set(ArrayTaskTable.Column.RESTARTS, index, row.restarts());
        }
        // The last failure speaks for an array, if there was one.
        JobRow telling = ended.stream()
                .max(Comparator.comparing((JobRow row) -> row.state() != State.COMPLETED)
                        .thenComparing(row -> requireNonNull(row.times().end())))
                .orElseThrow();
        int launches = records.stream()
                .map(JobRow::run)
                .filter(Objects::nonNull)
                .mapToInt(run -> run.attempt() + 1)
                .max()
                .orElse(0);
        boolean over = tasks.allFinished();
        return Optional.of(new JobStatus(
                telling.jobId(),
                over ? JobState.valueOf(telling.state().name()) : JobState.PENDING,
                over ? telling.reason() : null,
                "Its status was lost, and has been rebuilt from history.",
                telling.partition(),
                telling.qos(),
                telling.account(),
                telling.user(),
                null,
                null,
                null,
                null,
                over ? requireNonNull(telling.times().end()).truncatedTo(ChronoUnit.SECONDS) : null,
                null,
                over ? exitCode(telling).orElse(null) : null,
                ended.stream().mapToInt(JobRow::restarts).sum(),
                tasks.isArray() ? counts(tasks) : null,
                receipts(job),
                new StoredProgress(
                        launches,
                        null,
                        tasks.packed(),
                        tasks.storedFirstIdOffset(),
                        null,
                        null,
                        null,
                        null,
                        StoredProgress.Origin.of(job),
                        null),
                null,
                null));
    }

    /** The operator adds the lists of indexes with its next write. */
    private static ArrayStatus counts(ArrayTaskTable tasks) {
        int pending = tasks.count(JobState.PENDING);
        int completed = tasks.count(JobState.COMPLETED);
        return new ArrayStatus(tasks.size(), pending, 0, completed, tasks.size() - pending - completed, Map.of());
    }

    /** Without these, an old request to requeue would be carried out again. */
    private static List<ActionRequest.Receipt> receipts(Job job) {
        return requireNonNullElse(job.getSpec().requests(), List.<ActionRequest>of()).stream()
                .map(request -> new ActionRequest.Receipt(request.id(), "Taken as done, since the status was lost."))
                .toList();
    }

    private static Optional<Integer> exitCode(JobRow row) {
        return Optional.ofNullable(row.run()).map(RunInfo::exitCode);
    }
}
