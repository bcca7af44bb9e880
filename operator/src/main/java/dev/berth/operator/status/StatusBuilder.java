package dev.berth.operator.status;

import static java.util.Objects.requireNonNullElse;

import dev.berth.api.ActionRequest;
import dev.berth.api.ArrayStatus;
import dev.berth.api.ArrayTaskTable;
import dev.berth.api.AttemptRecord;
import dev.berth.api.Condition;
import dev.berth.api.EndReason;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import dev.berth.api.Outcome;
import dev.berth.api.StoredProgress;
import dev.berth.api.WaitRecord;
import dev.berth.mapping.AllocationMapping;
import dev.berth.mapping.PolicyMapping;
import dev.berth.operator.attempts.Attempt;
import dev.berth.operator.config.Settings;
import dev.berth.operator.pods.JobAssociation;
import dev.berth.operator.progress.JobProgress;
import dev.berth.operator.queueing.JobQueueing;
import dev.berth.operator.queueing.JobRequestFactory;
import dev.berth.scheduler.Allocation;
import dev.berth.scheduler.JobEstimate;
import dev.berth.scheduler.Reason;
import dev.berth.scheduler.Resources;
import dev.berth.scheduler.TimeLimit;
import dev.berth.slurm.IndexRanges;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a Job's status from what the operator knows of it at one moment. */
public final class StatusBuilder {
    private static final int LONGEST_MESSAGE = 2000;
    private static final int LONGEST_INDEX_LIST = 1000;

    /** What the status says first, and the attempt that it is about. */
    private record Headline(Outcome says, @Nullable Instant expectedStart, Optional<AttemptRecord> attempt) {}

    private final long id;
    private final Job job;
    private final JobProgress progress;
    private final List<Attempt> live;
    private final JobQueueing.Summary queueing;
    private final @Nullable String partitions;
    private final Settings settings;

    public StatusBuilder(
            long id,
            Job job,
            JobProgress progress,
            List<Attempt> live,
            JobQueueing.Summary queueing,
            @Nullable String partitions,
            Settings settings) {
        this.id = id;
        this.job = job;
        this.progress = progress;
        this.live = live;
        this.queueing = queueing;
        this.partitions = partitions;
        this.settings = settings;
    }

    /** Empty while the engine has yet to say why a new job waits. */
    public Optional<JobStatus> build(@Nullable List<ActionRequest.Receipt> receipts, Instant now) {
        return progress.ending()
                .map(this::finished)
                .or(this::unfinished)
                .map(headline -> status(headline, receipts, now));
    }

    private Headline finished(JobProgress.Ending ending) {
        // A job that was cancelled while it waited for a second try did not end with its first.
        Optional<AttemptRecord> last = attempts()
                .reduce((earlier, later) -> later)
                .filter(attempt -> !progress.tasks().isArray()
                        && attempt.outcome() != null
                        && attempt.outcome().state() == ending.outcome().state());
        return new Headline(ending.outcome(), null, last);
    }

    /** An array is Running while any task runs, and its reason is that of the tasks that wait. */
    private Optional<Headline> unfinished() {

        JobState state = live.stream()
                        .map(Attempt::record)
                        .anyMatch(attempt -> attempt.startedAt() != null && attempt.endedAt() == null)
                ? JobState.RUNNING
                : JobState.PENDING;
        Optional<Headline> waiting = queueing.reason()
                .map(why -> new Headline(
                        Outcome.of(state, why.reason().word(), why.message()), why.expectedStart(), Optional.empty()));
        if (!progress.tasks().isArray()) {
            return live.stream()
                    .findFirst()
                    .map(attempt -> new Headline(progressOf(attempt, state), null, Optional.of(attempt.record())))
                    .or(() -> waiting);
        }
        Optional<Attempt> telling = live.stream()
                .max(Comparator.comparing(attempt -> attempt.obstacle().isPresent()));
        Optional<Headline> active = telling.map(attempt -> attempt.obstacle().isPresent() || state == JobState.PENDING
                        ? progressOf(attempt, state)
                        : Outcome.of(state, null, null))
                .map(says -> new Headline(says, null, Optional.empty()));
        return telling.flatMap(Attempt::obstacle).isPresent() ? active : waiting.or(() -> active);
    }

    private static Outcome progressOf(Attempt attempt, JobState state) {
        Outcome outcome = attempt.record().outcome();
        if (outcome != null) {
            return Outcome.of(
                    state,
                    Reason.COMPLETING.word(),
                    "Its pods are being stopped. " + requireNonNullElse(outcome.message(), ""));
        }
        if (attempt.record().startedAt() != null) {
            return Outcome.of(state, null, null);
        }
        return attempt.obstacle()
                .map(cause -> Outcome.of(state, cause.reason(), cause.message()))
                .orElse(Outcome.of(state, Reason.STARTING.word(), "It has its nodes, and its pods are starting."));
    }

    private JobStatus status(Headline headline, @Nullable List<ActionRequest.Receipt> receipts, Instant now) {
        Outcome says = headline.says();
        JobAssociation association = queueing.association();
        Optional<Allocation> allocation = headline.attempt().map(AllocationMapping::allocation);
        Optional<TimeLimit> limit = allocation
                .map(Allocation::timeLimit)
                .or(() -> PolicyMapping.timeLimit(job.getSpec().timeLimit()))
                .or(this::defaultLimit);
        Optional<Instant> start = progress.tasks().isArray()
                ? progress.firstStart()
                : headline.attempt().map(AttemptRecord::startedAt);
        String message = says.message() == null
                ? null
                : says.message()
                        .substring(0, Math.min(says.message().length(), LONGEST_MESSAGE))
                        .strip();
        return new JobStatus(
                id,
                says.state(),
                reason(says),
                message,
                allocation.map(Allocation::partition).orElse(partitions),
                association.qos(),
                association.account().isEmpty() ? null : association.account(),
                association.shownUser(),
                limit.map(PolicyMapping::format).orElse(null),
                live.stream()
                        .flatMap(attempt -> attempt.maxTimeLimit().stream())
                        .map(TimeLimit::seconds)
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                seconds(headline.expectedStart()),
                seconds(start.orElse(null)),
                seconds(progress.ending().map(JobProgress.Ending::at).orElse(null)),
                allocation.map(Allocation::nodes).orElse(null),
                says.exitCode(),
                progress.restarts(),
                progress.tasks().isArray() ? array() : null,
                receipts,
                progress(now),
                conditions(says, message, now),
                job.getMetadata().getGeneration());
    }

    /** As in Slurm, preemption has no reason beside its state, and a hold shows also on a running or cancelled job. */
    private @Nullable String reason(Outcome says) {
        if (says.is(EndReason.PREEMPTED) || says.is(EndReason.PREEMPTED_AND_CANCELLED)) {
            return null;
        }
        if (says.reason() == null && (says.state() == JobState.RUNNING || says.state() == JobState.CANCELLED)) {
            return JobRequestFactory.held(job.getSpec())
                    .map(hold -> hold.reason().word())
                    .orElse(null);
        }
        return says.reason();
    }

    private Optional<TimeLimit> defaultLimit() {
        return queueing.estimate()
                .map(JobEstimate::timeLimit)
                .or(() -> Optional.ofNullable(job.getStatus())
                        .flatMap(stored -> PolicyMapping.timeLimit(stored.timeLimit())))
                .filter(limit -> !limit.isUnlimited());
    }

    private Optional<StoredProgress.Requested> requested() {
        String limit = job.getSpec().timeLimit();
        return queueing.estimate()
                .map(estimate ->
                        new StoredProgress.Requested(estimate.nodes(), estimate.billing(), limit, podTotals(estimate)))
                .or(() -> Optional.ofNullable(job.getStatus())
                        .map(JobStatus::progress)
                        .map(StoredProgress::requested)
                        .map(stored ->
                                new StoredProgress.Requested(stored.nodes(), stored.billing(), limit, stored.pods())));
    }

    private StoredProgress.@Nullable PodTotals podTotals(JobEstimate estimate) {
        Resources total = estimate.total();
        return job.getSpec().workload() == null
                ? null
                : new StoredProgress.PodTotals(estimate.tasks(), total.cpuMillis(), total.memoryBytes(), total.gpus());
    }

    private StoredProgress progress(Instant now) {
        boolean waits = progress.ending().isEmpty() && (progress.tasks().isArray() || live.isEmpty());
        List<WaitRecord> waited = WaitRecords.following(
                job.getStatus(),
                queueing.reason().filter(any -> waits).map(why -> why.reason().word()),
                now);

        return new StoredProgress(
                        progress.launches(),
                        queueing.eligibleTime(),
                        progress.tasks().packed(),
                        progress.tasks().storedFirstIdOffset(),
                        requested().orElse(null),
                        queueing.dependencies(),
                        null,
                        null,
                        origin(),
                        waited.isEmpty() ? null : waited)
                .withAttempts(attempts().toList());
    }

    /** A copy of a Job that still exists gets an ID of its own, and is another job. */
    private StoredProgress.Origin origin() {
        return job.getStatus() != null && job.getStatus().id() == id
                ? StoredProgress.Origin.of(job)
                : StoredProgress.Origin.ofObject(job);
    }

    private Stream<AttemptRecord> attempts() {
        return Stream.concat(progress.recent().stream(), live.stream().map(Attempt::record));
    }

    private ArrayStatus array() {
        ArrayTaskTable tasks = progress.tasks();
        Map<String, String> indexes = new TreeMap<>();
        Stream.of(JobState.values())
                .filter(state -> tasks.count(state) > 0)
                .forEach(state -> indexes.put(state.word(), brief(tasks.indexesIn(state))));
        BitSet held = progress.held();
        held.and(progress.pending());
        if (!held.isEmpty()) {
            indexes.put("Held", brief(held));
        }
        int pending = tasks.count(JobState.PENDING);
        int running = tasks.count(JobState.RUNNING);
        int completed = tasks.count(JobState.COMPLETED);
        return new ArrayStatus(
                tasks.size(), pending, running, completed, tasks.size() - pending - running - completed, indexes);
    }

    private static String brief(BitSet indexes) {
        String all = IndexRanges.format(indexes);
        return all.length() <= LONGEST_INDEX_LIST
                ? all
                : all.substring(0, all.lastIndexOf(',', LONGEST_INDEX_LIST)) + ",...";
    }

    private List<Condition> conditions(Outcome says, @Nullable String message, Instant now) {
        JobState state = says.state();
        List<String> holding = switch (state) {
            case PENDING, RUNNING -> List.of("Reconciling");
            case COMPLETED -> List.of("Complete");
            default -> List.of("Failed", "Stalled");
        };
        String cause = state.finished() ? requireNonNullElse(says.reason(), state.word()) : state.word();
        String detail = state.finished() ? message : null;
        List<Condition> earlier =
                job.getStatus() == null ? null : job.getStatus().conditions();
        return Stream.of(
                        Stream.of(Condition.of("Ready", state == JobState.COMPLETED, cause, null, now)),
                        holding.stream().map(type -> Condition.of(type, true, cause, detail, now)),
                        droppedNotifications(now).stream())
                .flatMap(conditions -> conditions)
                .map(condition -> condition.following(earlier))
                .toList();
    }

    private Optional<Condition> droppedNotifications(Instant now) {
        return Optional.ofNullable(job.getSpec().mailType())
                .filter(events -> !events.isEmpty())
                .flatMap(events -> settings.notifications()
                        .dropped(
                                job.getSpec().mailUser(), queueing.association().shownUser(), now));
    }

    private static @Nullable Instant seconds(@Nullable Instant time) {
        return time == null ? null : time.truncatedTo(ChronoUnit.SECONDS);
    }
}
