package dev.berth.operator.dependencies;

import static java.util.Objects.requireNonNullElse;

import dev.berth.api.ArrayTaskTable;
import dev.berth.api.AttemptRecord;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.operator.checkpoint.PastOutcomes;
import dev.berth.operator.loop.Loop;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.memory.SharedValues;
import dev.berth.operator.progress.JobProgress;
import dev.berth.scheduler.dependency.Dependency;
import dev.berth.scheduler.dependency.DependencyGraph;
import dev.berth.scheduler.dependency.DependencyProgress;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the engine's dependency graph how jobs progress, and wakes those that wait for them. */
public final class DependencyTracker {
    private final DependencyGraph graph = new DependencyGraph();
    private final JobLookup jobs;
    private final PastOutcomes outcomes;
    private final ReconcileTrigger cycleSearch;
    private final Map<String, Set<Long>> awaitingName = new HashMap<>();
    private final NavigableMap<Long, Set<Long>> awaitingId = new TreeMap<>();
    private final Map<Long, Boolean> toldEnded = new HashMap<>();

    public DependencyTracker(Loop loop, JobLookup jobs, PastOutcomes outcomes) {
        this.cycleSearch = new ReconcileTrigger(loop, () -> wake(graph.searchCycles()));
        this.jobs = jobs;
        this.outcomes = outcomes;
    }

    DependencyGraph graph() {
        return graph;
    }

    /** Working out a large array's progress takes a while, so it is done only when someone may care. */
    public void progressed(JobLookup.Entry job) {
        if (job.job().getStatus() != null) {
            wake(requireNonNullElse(awaitingName.remove(Cache.metaNamespaceKeyFunc(job.job())), Set.of()));
        }
        Map<Long, Set<Long>> found =
                awaitingId.subMap(job.id(), job.id() + job.progress().tasks().size());
        found.values().forEach(this::wake);
        found.clear();
        Optional<JobProgress.Ending> ending = job.progress().ending();
        boolean turned = !Objects.equals(toldEnded.put(job.id(), ending.isPresent()), ending.isPresent());
        if (turned || graph.isAwaited(job.id())) {
            tell(job);
        }
        if (turned) {
            ending.ifPresent(end -> outcomes.record(job.id(), end.outcome().state() == JobState.COMPLETED));
        }
        followCycles();
    }

    /** Call when the job has ended and left the index. */
    public void gone(JobLookup.Entry job) {
        toldEnded.remove(job.id());
        if (graph.isAwaited(job.id())) {
            wake(graph.update(job.id(), "", progressOf(job)));
        } else {
            wake(graph.forget(job.id()));
        }
        followCycles();
    }

    void awaitName(long job, String namespace, String name) {
        awaitingName
                .computeIfAbsent(Cache.namespaceKeyFunc(namespace, name), key -> new HashSet<>())
                .add(job);
    }

    void awaitId(long job, long wanted) {
        awaitingId.computeIfAbsent(wanted, key -> new HashSet<>()).add(job);
    }

    boolean knows(long id) {
        return jobs.withId(id).isPresent() || outcomes.of(id).isPresent();
    }

    /** Brings the graph up to date on a job that someone is about to depend on. One that went unseen was cancelled. */
    void introduce(long id) {
        if (!graph.isAwaited(id)) {
            jobs.withId(id)
                    .ifPresentOrElse(
                            this::tell,
                            () -> graph.update(
                                    id,
                                    "",
                                    DependencyProgress.ended(
                                            Instant.EPOCH, outcomes.of(id).orElse(false))));
        }
    }

    void require(long job, @Nullable Dependency dependency, Stream<Long> formerTargets) {
        graph.require(job, dependency);
        formerTargets
                .filter(id -> !graph.isAwaited(id) && jobs.withId(id).isEmpty())
                .forEach(graph::forget);
        followCycles();
    }

    /** The search waits its turn on the loop, so that many changes in a row cost one. */
    private void followCycles() {
        if (graph.cyclesOutdated()) {
            cycleSearch.wake();
        }
    }

    private void wake(Collection<Long> ids) {
        ids.forEach(id -> jobs.withId(id).ifPresent(JobLookup.Entry::wake));
    }

    private void tell(JobLookup.Entry job) {
        DependencyProgress progress = progressOf(job);
        if (!graph.progressOf(job.id()).equals(progress) || !graph.isAwaited(job.id())) {
            wake(graph.update(job.id(), singletonKey(job.job()), progress));
        }
    }

    private static String singletonKey(Job job) {
        return String.join(
                "\n",
                job.getMetadata().getNamespace(),
                requireNonNullElse(job.getSpec().user(), ""),
                requireNonNullElse(
                        job.getSpec().displayName(), job.getMetadata().getName()));
    }

    private static DependencyProgress progressOf(JobLookup.Entry job) {
        ArrayTaskTable tasks = job.progress().tasks();
        BitSet all = new BitSet();
        BitSet succeeded = new BitSet();
        BitSet failed = new BitSet();
        tasks.indexes().forEach(index -> {
            JobState state = tasks.state(index);
            all.set(JobProgress.bit(index));
            if (state.finished()) {
                (state == JobState.COMPLETED ? succeeded : failed).set(JobProgress.bit(index));
            }
        });
        BitSet started = new BitSet();
        job.liveAttempts()
                .filter(attempt -> attempt.startedAt() != null)
                .forEach(attempt -> started.set(JobProgress.bit(attempt.taskIndex())));
        Instant lastStart = Stream.concat(job.liveAttempts(), job.progress().recent().stream())
                .map(AttemptRecord::startedAt)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .or(() -> job.progress().ending().map(JobProgress.Ending::at))
                .orElse(null);
        var progress = new DependencyProgress(tasks.isArray(), all, started, succeeded, failed, lastStart);
        return lastStart == null ? SharedValues.of(progress) : progress;
    }
}
