package dev.berth.reports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.berth.api.ArrayTaskTable;
import dev.berth.api.ArrayTaskTable.Column;
import dev.berth.api.AttemptRecord;
import dev.berth.api.AttemptRecord.NodeShare;
import dev.berth.api.EndReason;
import dev.berth.api.Job;
import dev.berth.api.JobSpec;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import dev.berth.api.Outcome;
import dev.berth.api.PartitionSpec;
import dev.berth.api.StoredProgress;
import dev.berth.query.ComponentInfo;
import dev.berth.query.JobDemand;
import dev.berth.query.JobRow;
import dev.berth.query.JobRow.ArrayPart;
import dev.berth.query.JobSettings;
import dev.berth.query.JobTimes;
import dev.berth.query.RunInfo;
import dev.berth.query.State;
import dev.berth.query.Tres;
import dev.berth.slurm.ArraySpec;
import dev.berth.slurm.Durations;
import dev.berth.slurm.IndexRanges;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads rows from a Job's spec and stored status. */
public final class JobRows {
    /** The reason of the tasks that a request holds. */
    public static final String HELD = "JobHeldUser";

    /** Among the amounts of a stored pod, this comes before a type of GPU. */
    private static final String GPU_TYPE = "gpu:";

    private final Job job;
    private final JobStatus status;
    private final Map<String, PartitionSpec> partitions;
    private final ArrayTaskTable tasks;
    private final List<AttemptRecord> attempts;
    private final Map<Integer, Integer> highestAttempts = new HashMap<>();
    private final Set<Integer> ended;
    private final List<JobTimes.Wait> waits;
    private final JobDemand demand;
    private final JobSettings options;
    private final @Nullable Integer maxRunning;
    private final @Nullable Long limitSeconds;
    private final @Nullable Long minSeconds;

    private JobRows(Job job, Map<String, PartitionSpec> partitions) {
        this.job = job;
        this.status = job.getStatus();
        this.partitions = partitions;
        this.tasks = tableOf(job);
        this.attempts = status.attempts();
        attempts.forEach(attempt -> highestAttempts.merge(indexOf(attempt), attempt.number(), Math::max));
        this.ended = attempts.stream()
                .filter(attempt -> attempt.endedAt() != null)
                .map(AttemptRecord::number)
                .collect(Collectors.toSet());
        this.demand = RequestedResources.of(
                job.getSpec(),
                progress().map(StoredProgress::requested).orElse(null),
                partitions.get(partition().split(",", -1)[0]));
        this.waits = progress().map(StoredProgress::waits).orElse(List.of()).stream()
                .map(wait -> new JobTimes.Wait(wait.reason(), wait.message(), wait.seconds(), wait.since()))
                .toList();
        this.options = options(job.getSpec());
        this.limitSeconds = seconds(status.timeLimit());
        this.minSeconds = seconds(job.getSpec().minTime());
        this.maxRunning = tasks.isArray()
                ? ArraySpec.parse(requireNonNull(job.getSpec().array())).maxRunning().stream()
                        .boxed()
                        .findAny()
                        .orElse(null)
                : null;
    }

    /** Empty until the job has an ID. The partitions, by name, give default memory and billing, and may be missing. */
    public static Optional<JobRows> of(Job job, Map<String, PartitionSpec> partitions) {
        return job.getStatus() == null ? Optional.empty() : Optional.of(new JobRows(job, partitions));
    }

    /**
     * The job as it is now. An array has a row for each task that holds nodes or has just ended, and for the others one
     * for each state, with held tasks apart.
     */
    public List<JobRow> live() {
        List<JobRow> rows = new ArrayList<>();
        BitSet shown = new BitSet();
        for (AttemptRecord attempt : attempts) {
            if (standsForTask(attempt)) {
                rows.add(attempt(attempt));
                shown.set(requireNonNullElse(attempt.index(), 0));
            }
        }
        if (!tasks.isArray()) {
            return rows.isEmpty() ? List.of(unplaced(ArrayTaskTable.NO_INDEX)) : rows;
        }
        for (JobState state : JobState.values()) {
            BitSet rest = tasks.indexesIn(state);
            rest.andNot(shown);
            rows.addAll(ranges(state, rest));
        }
        return rows;
    }

    /** The row of an attempt at this job, which need not be in its status. */
    public JobRow attempt(AttemptRecord attempt) {
        int index = indexOf(attempt);
        Outcome outcome = attempt.outcome();
        State state = stateOf(attempt);
        boolean current = standsForTask(attempt);
        boolean requeued = !current && ended.contains(attempt.number());
        boolean own = outcome != null && (tasks.isArray() || !current);
        return row(
                        index,
                        attempt.partition(),
                        Math.max(0, restarts(index) - (requeued ? 1 : 0)),
                        times(
                                // Pods that never ran still held their nodes.
                                state.finished()
                                        ? requireNonNullElse(attempt.startedAt(), attempt.placedAt())
                                        : attempt.startedAt(),
                                attempt.endedAt(),
                                attempt.limitSeconds()),
                        attempt)
                .withState(
                        state,
                        own ? requireNonNull(outcome).reason() : tasks.isArray() ? null : status.reason(),
                        own ? requireNonNull(outcome).message() : tasks.isArray() ? null : status.message());
    }

    /** A row for each finished task, from the status alone if no attempt records its end. */
    public Stream<JobRow> finishedTasks() {
        return tasks.indexes().filter(index -> stateOf(index).finished()).mapToObj(this::unplaced);
    }

    /** A row for each of the others, without its attempt. */
    public Stream<JobRow> unfinishedTasks() {
        return tasks.indexes().filter(index -> !stateOf(index).finished()).mapToObj(this::unplaced);
    }

    /** How many of its tasks are in a state. */
    public int count(JobState state) {
        return tasks.isArray() ? tasks.count(state) : status.state() == state ? 1 : 0;
    }

    private JobRow unplaced(int index) {
        JobState state = stateOf(index);
        boolean explained = !tasks.isArray() || state == JobState.PENDING || state == status.state();
        JobTimes times = times(null, state.finished() ? status.endTime() : null, limitSeconds);
        return row(
                        index,
                        partition(),
                        restarts(index),
                        state.finished() ? times : times.expecting(status.expectedStart()),
                        null)
                .withState(
                        State.valueOf(state.name()),
                        explained ? status.reason() : null,
                        explained ? status.message() : null);
    }

    private List<JobRow> ranges(JobState state, BitSet indexes) {
        BitSet held = new BitSet();
        if (state == JobState.PENDING) {
            indexes.stream().filter(index -> tasks.get(Column.HELD, index) > 0).forEach(held::set);
            indexes.andNot(held);
        }
        return Stream.concat(
                        range(indexes).stream(),
                        range(held).map(row -> row.withState(State.PENDING, HELD, "A request holds it.")).stream())
                .toList();
    }

    private Optional<JobRow> range(BitSet indexes) {
        return indexes.isEmpty()
                ? Optional.empty()
                : Optional.of(unplaced(indexes.nextSetBit(0)).forIndexes(IndexRanges.format(indexes)));
    }

    private JobRow row(int index, String partition, int restarts, JobTimes times, @Nullable AttemptRecord attempt) {
        ObjectMeta object = job.getMetadata();
        JobSpec spec = job.getSpec();
        List<ComponentInfo> components = ComponentRows.of(spec, partition, partitions, attempt);
        boolean estimated = progress().map(StoredProgress::requested).isPresent();
        return new JobRow(
                status.id() + tasks.idOffset(index),
                tasks.isArray() ? new ArrayPart(status.id(), index, null, maxRunning) : null,
                requireNonNullElse(spec.displayName(), object.getName()),
                new JobRow.Source(
                        object.getNamespace(),
                        object.getName(),
                        StoredProgress.Origin.of(job).uid()),
                status.user(),
                Optional.ofNullable(status.account()).orElse(requireNonNullElse(spec.account(), "")),
                components.isEmpty() ? partition : ComponentRows.partitions(components),
                Optional.ofNullable(status.qos()).orElse(requireNonNullElse(spec.qos(), "")),
                State.PENDING,
                null,
                null,
                restarts,
                components.isEmpty() ? demand : ComponentRows.total(demand, estimated, components),
                options,
                times,
                attempt == null ? null : run(attempt),
                null,
                components);
    }

    /** False for an attempt after which the task was requeued. */
    public boolean standsForTask(AttemptRecord attempt) {
        Outcome outcome = attempt.outcome();
        return attempt.endedAt() == null
                || (outcome != null
                        && outcome.state().finished()
                        && outcome.state() == stateOf(indexOf(attempt))
                        && attempt.number() >= highestAttempts.getOrDefault(indexOf(attempt), 0));
    }

    private static int indexOf(AttemptRecord attempt) {
        return requireNonNullElse(attempt.index(), ArrayTaskTable.NO_INDEX);
    }

    private JobState stateOf(int index) {
        return tasks.isArray() ? tasks.state(index) : status.state();
    }

    private static State stateOf(AttemptRecord attempt) {
        Outcome outcome = attempt.outcome();
        if (outcome == null) {
            return attempt.startedAt() == null ? State.CONFIGURING : State.RUNNING;
        }
        if (attempt.endedAt() == null) {
            return State.COMPLETING;
        }
        return outcome.is(EndReason.REQUEUED)
                ? State.REQUEUED
                : State.valueOf(outcome.state().name());
    }

    private int restarts(int index) {
        return tasks.isArray() ? tasks.get(Column.RESTARTS, index) : requireNonNullElse(status.restarts(), 0);
    }

    private RunInfo run(AttemptRecord attempt) {
        List<NodeShare> shares = attempt.shares();
        List<String> nodes = attempt.nodes();
        Tres held = held(shares, nodes.size());
        return new RunInfo(
                attempt.number(),
                nodes,
                (int) sum(shares, NodeShare::tasks),
                attempt.billing() == null
                        ? RequestedResources.billed(held, partitions.get(attempt.partition()))
                        : held.billed(attempt.billing()),
                attempt.outcome() == null ? null : attempt.outcome().exitCode(),
                StepRows.consumed(attempt),
                StepRows.of(attempt, attempt.podNodes()));
    }

    private JobTimes times(@Nullable Instant start, @Nullable Instant end, @Nullable Long limitSeconds) {
        JobSpec spec = job.getSpec();
        Instant submit = StoredProgress.Origin.of(job).submitTime();
        Instant eligible = progress()
                .map(StoredProgress::eligibleTime)
                .orElse(start == null && spec.held() ? null : requireNonNullElse(spec.notBefore(), submit));
        return new JobTimes(submit, eligible, null, start, end, spec.deadline(), limitSeconds, minSeconds, waits);
    }

    private String partition() {
        return Optional.ofNullable(status.partition())
                .orElse(requireNonNullElse(job.getSpec().partition(), ""));
    }

    private Optional<StoredProgress> progress() {
        return Optional.ofNullable(status.progress());
    }

    /** An array that was refused for its indexes has no tasks, and is shown as one job. */
    private static ArrayTaskTable tableOf(Job job) {
        return job.getStatus().array() == null ? ArrayTaskTable.single(job.getStatus()) : ArrayTaskTable.of(job);
    }

    static JobSettings options(JobSpec spec) {
        return new JobSettings(
                spec.dependency(),
                spec.reservation(),
                requireNonNullElse(spec.nice(), 0),
                !Boolean.FALSE.equals(spec.requeue()),
                spec.image(),
                spec.command() == null ? null : spec.command().get(0),
                spec.workingDir(),
                spec.output(),
                spec.error(),
                spec.comment());
    }

    private static Map<String, Long> gpuTypes(List<NodeShare> shares) {
        Map<String, Long> types = new HashMap<>();
        for (NodeShare share : shares) {
            share.pod().forEach((name, count) -> {
                if (name.startsWith(GPU_TYPE)) {
                    types.merge(
                            name.substring(GPU_TYPE.length()),
                            count * share.nodes().size(),
                            Long::sum);
                }
            });
        }
        return types;
    }

    static Tres held(List<NodeShare> shares, int nodes) {
        return new Tres(
                        (sum(shares, NodeShare::cpuMillis) + 999) / 1000,
                        sum(shares, NodeShare::memoryBytes),
                        sum(shares, share -> Math.max(share.gpus(), share.pod().getOrDefault("gpus", 0L))),
                        nodes,
                        0)
                .typed(gpuTypes(shares));
    }

    static long sum(List<NodeShare> shares, ToLongFunction<NodeShare> each) {
        return shares.stream()
                .mapToLong(share -> each.applyAsLong(share) * share.nodes().size())
                .sum();
    }

    private static @Nullable Long seconds(@Nullable String duration) {
        return Optional.ofNullable(duration)
                .flatMap(Durations::parse)
                .map(Duration::toSeconds)
                .orElse(null);
    }
}
