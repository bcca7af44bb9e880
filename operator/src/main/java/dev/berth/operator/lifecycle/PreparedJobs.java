package dev.berth.operator.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.berth.api.ArrayTaskTable;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import dev.berth.operator.dependencies.DependencyTracker;
import dev.berth.operator.loop.Loop;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The jobs that a standby takes on before it leads, as that is most of the work of a start with a long queue.
 *
 * <p>Only a job that has never been placed, and that depends on no other, is prepared. Its reconciler is made from the
 * stored Job as after a restart. It never follows a change of the Job, but is thrown away and made anew. One that would
 * write anything is stopped, and its job is left to {@link JobController#resume}.
 */
public final class PreparedJobs {
    private record Prepared(JobReconciler reconciler, ProvisionalLoop loop) {}

    private final Loop loop;
    private final Function<Loop, JobReconcilerFactory> factoryOn;
    private final JobIndex index;
    private final DependencyTracker dependencies;
    private final NavigableMap<Long, Prepared> byId = new TreeMap<>();

    public PreparedJobs(
            Loop loop, Function<Loop, JobReconcilerFactory> factoryOn, JobIndex index, DependencyTracker dependencies) {
        this.loop = loop;
        this.factoryOn = factoryOn;
        this.index = index;
        this.dependencies = dependencies;
    }

    /** Prepares this version of the Job, if it may be, in place of any earlier one. */
    public void changed(Job job) {
        discard(job);
        if (onlyWaits(job) && !sharesAnId(job.getStatus())) {
            var own = new ProvisionalLoop(loop);
            JobReconciler reconciler =
                    factoryOn.apply(own).create(job, job.getStatus().id(), ArrayTaskTable.of(job));
            byId.put(reconciler.id(), new Prepared(reconciler, own));
            reconciler.guarded(resumed -> resumed.resume(Instant.EPOCH));
            index.add(reconciler);
            reconciler.guarded(JobReconciler::announce);
        }
    }

    public void discard(Job job) {
        index.withUid(job.getMetadata().getUid()).map(JobReconciler::id).ifPresent(this::discard);
    }

    public void discardAll() {
        List.copyOf(byId.keySet()).forEach(this::discard);
    }

    /** Lets the prepared jobs act, and returns those of all existing Jobs that are still to be taken on. */
    public List<Job> confirm(Collection<Job> existing) {
        byId.values().stream()
                .filter(prepared -> prepared.loop().stopped())
                .toList()
                .forEach(prepared -> discard(prepared.reconciler().id()));
        // Which of two Jobs keeps an ID is decided in one place, with both at hand.
        for (Job other : unprepared(existing)) {
            JobStatus status = other.getStatus();
            if (status != null) {
                index.withId(status.id()).map(JobReconciler::id).ifPresent(this::discard);
                List.copyOf(withinIdsOf(status).keySet()).forEach(this::discard);
            }
        }
        byId.values().forEach(prepared -> prepared.loop().confirm());
        byId.clear();
        return unprepared(existing);
    }

    private List<Job> unprepared(Collection<Job> existing) {
        return existing.stream()
                .filter(job -> index.withUid(job.getMetadata().getUid()).isEmpty())
                .toList();
    }

    private void discard(long id) {
        Prepared prepared = requireNonNull(byId.remove(id));
        prepared.loop().stop();
        prepared.reconciler().queueing().leave();
        index.remove(prepared.reconciler());
        dependencies.gone(prepared.reconciler());
    }

    private boolean sharesAnId(JobStatus status) {
        return index.withId(status.id()).isPresent() || !withinIdsOf(status).isEmpty();
    }

    private NavigableMap<Long, Prepared> withinIdsOf(JobStatus status) {
        int count = status.array() == null ? 1 : Math.max(1, status.array().total());
        return byId.subMap(status.id(), true, status.id() + count, false);
    }

    /** Whether nothing of the job can be on a node or be due in history, and no other job or pod bears on it. */
    private static boolean onlyWaits(Job job) {
        JobStatus status = job.getStatus();
        return status != null
                && status.state() == JobState.PENDING
                && status.progress() != null
                && status.progress().launches() == 0
                && status.attempts().isEmpty()
                && (status.array() == null
                        || status.array().pending() == status.array().total())
                && Objects.equals(status.observedGeneration(), job.getMetadata().getGeneration())
                && job.getMetadata().getDeletionTimestamp() == null
                && job.getSpec().dependency() == null
                && job.getSpec().workload() == null;
    }
}
