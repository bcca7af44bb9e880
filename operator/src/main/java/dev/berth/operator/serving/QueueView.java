package dev.berth.operator.serving;

import static java.util.Objects.requireNonNullElse;

import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import dev.berth.api.PartitionSpec;
import dev.berth.query.JobExplanation;
import dev.berth.query.JobExplanation.Alternative;
import dev.berth.query.JobFilter;
import dev.berth.query.JobId;
import dev.berth.query.JobRow;
import dev.berth.query.State;
import dev.berth.reports.JobRows;
import dev.berth.scheduler.QueuePosition;
import jakarta.inject.Singleton;
import jakarta.ws.rs.NotFoundException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The jobs whose objects exist. */
@Singleton
class QueueView {
    private static final Logger LOG = Logger.getLogger(QueueView.class);
    private static final int MOST_AHEAD = 10;

    /** Job objects are replaced and never changed, so they can be read off the loop. */
    private record Snapshot(List<Job> jobs, Map<String, PartitionSpec> partitions) {}

    private final LoopQuery loopQuery;
    private final PendingJobDetails outlooks;

    QueueView(LoopQuery loopQuery, PendingJobDetails outlooks) {
        this.loopQuery = loopQuery;
        this.outlooks = outlooks;
    }

    List<JobRow> jobs(JobFilter filter) {
        boolean finishedToo =
                filter.states().isEmpty() || filter.states().stream().anyMatch(State::finished);
        return outlooks.add(rows(job -> mayMatch(job, filter)
                        && (finishedToo || !job.getStatus().state().finished()))
                .filter(filter::matches)
                .sorted(Comparator.comparingLong(JobRow::id))
                .toList());
    }

    /** The rows of at least the jobs that a filter names, as their statuses have them. */
    List<JobRow> stored(JobFilter filter) {
        // History has the finished ones, and needs them only to answer for IDs while its database is down.
        boolean onlyFinished =
                !filter.states().isEmpty() && filter.states().stream().allMatch(State::finished);
        return rows(job -> mayMatch(job, filter)
                        && (!filter.ids().isEmpty()
                                || (JobStatusQueries.unfinished(job)
                                        && (!onlyFinished || mayHaveRecords(job.getStatus())))))
                .toList();
    }

    /** A live row hides the records of its earlier attempts, and one that has none hides nothing. */
    private static boolean mayHaveRecords(JobStatus status) {
        return status.array() != null
                || requireNonNullElse(status.restarts(), 0) > 0
                || (status.progress() != null
                        && status.progress().launches() > (status.state() == JobState.RUNNING ? 1 : 0));
    }

    JobExplanation explain(JobId id) {
        Optional<JobId> task = loopQuery.ask(view -> view.jobs().objects()).stream()
                .flatMap(job ->
                        JobStatusQueries.taskIndex(job, id)
                                .map(index -> new JobId(job.getStatus().id(), index))
                                .stream())
                .findFirst();
        JobRow row = jobs(withIds(List.of(task.orElse(id)))).stream()
                .map(found -> task.map(JobId::index)
                        .filter(index -> found.index() == null)
                        .map(found::forIndex)
                        .orElse(found))
                // An array has succeeded only if all of its tasks have.
                .min(Comparator.comparing((JobRow part) -> part.state() == State.COMPLETED)
                        .thenComparing(JobRow::state))
                .orElseThrow(() -> new NotFoundException("Job " + id + " is not in the queue."));
        List<JobExplanation.Looser> looser = row.state() != State.PENDING
                ? List.of()
                : loopQuery.ask(view -> view.scheduler().looserRequests(row.jobId(), view.now())).compute().stream()
                        .map(gain -> new JobExplanation.Looser(
                                gain.change(), gain.start(), gain.secondsSooner(), gain.domains(), gain.level()))
                        .toList();
        if (row.outlook() == null || row.outlook().priority() == 0) {
            return new JobExplanation(row, 0, List.of(), List.of(), looser, null);
        }
        QueuePosition prospect = loopQuery.ask(view -> view.scheduler().prospect(row.jobId(), view.now()));
        List<Long> first = prospect.ahead().stream().limit(MOST_AHEAD).toList();
        List<JobRow> ahead = first.isEmpty()
                ? List.of()
                : jobs(withIds(first.stream().map(JobId::of).toList())).stream()
                        .filter(other ->
                                other.outlook() != null && other.outlook().priority() > 0)
                        .sorted(Comparator.comparing(other -> first.indexOf(other.jobId())))
                        .toList();
        return new JobExplanation(
                row,
                prospect.ahead().size(),
                ahead,
                prospect.wouldStartNow().stream().map(QueueView::alternative).toList(),
                looser,
                shorterLimit(row));
    }

    private JobExplanation.@Nullable ShorterLimit shorterLimit(JobRow row) {
        return loopQuery
                .ask(view -> view.scheduler().shorterLimit(row.jobId(), view.now()))
                .get()
                .map(gain -> new JobExplanation.ShorterLimit(
                        gain.limit().seconds(), gain.longestRunSeconds(), gain.start(), gain.secondsSooner()))
                .orElse(null);
    }

    private Stream<JobRow> rows(Predicate<Job> wanted) {
        Snapshot snapshot = loopQuery.ask(
                view -> new Snapshot(view.jobs().objects(), view.policies().partitions()));
        return snapshot.jobs().stream()
                .filter(job -> job.getStatus() != null && wanted.test(job))
                .flatMap(job -> rowsOf(job, snapshot.partitions()));
    }

    static Stream<JobRow> rowsOf(Job job, Map<String, PartitionSpec> partitions) {
        try {
            return JobRows.of(job, partitions).map(JobRows::live).orElse(List.of()).stream();
        } catch (RuntimeException unreadable) {
            LOG.warnf("Cannot show job %d: %s", job.getStatus().id(), unreadable);
            return Stream.empty();
        }
    }

    /** A quick look that spares making the rows of most other jobs. */
    private static boolean mayMatch(Job job, JobFilter filter) {
        JobStatus status = job.getStatus();
        String namespace = job.getMetadata().getNamespace();
        int tasks = status.array() == null ? 1 : status.array().total();
        return (filter.ids().isEmpty()
                        || filter.ids().stream()
                                .anyMatch(id -> id.id() >= status.id() && id.id() < status.id() + tasks))
                && (filter.namespaces().isEmpty() || filter.namespaces().contains(namespace))
                && (filter.users().isEmpty() || filter.users().contains(requireNonNullElse(status.user(), namespace)));
    }

    private static JobFilter withIds(List<JobId> ids) {
        return JobFilter.builder().ids(ids).build();
    }

    private static Alternative alternative(QueuePosition.Smaller smaller) {
        long amount = smaller.amount();
        return switch (smaller.what()) {
            case SECONDS -> new Alternative(amount, null, null, null, null);
            case NODES -> new Alternative(null, (int) amount, null, null, null);
            case CPUS_PER_TASK -> new Alternative(null, null, (int) amount, null, null);
            case GPUS_PER_NODE -> new Alternative(null, null, null, (int) amount, null);
            case MEBIBYTES_PER_NODE -> new Alternative(null, null, null, null, amount << 20);
        };
    }
}
