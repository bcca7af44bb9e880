package dev.berth.operator.lifecycle;

import dev.berth.api.AttemptRecord;
import dev.berth.api.Cancellation;
import dev.berth.api.EndReason;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import dev.berth.api.Outcome;
import dev.berth.api.StoredProgress;
import dev.berth.mapping.PolicyMapping;
import dev.berth.operator.attempts.Attempt;
import dev.berth.operator.checkpoint.CheckpointStore;
import dev.berth.operator.cluster.ResourceVersions;
import dev.berth.operator.config.Settings;
import dev.berth.operator.dependencies.DependencyTracker;
import dev.berth.operator.dependencies.JobLookup;
import dev.berth.operator.inventory.NodeQuarantine;
import dev.berth.operator.loop.GuardedLoop;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.progress.JobProgress;
import dev.berth.operator.queueing.JobQueueing;
import dev.berth.operator.recording.JobHistorySync;
import dev.berth.operator.status.StatusBuilder;
import dev.berth.operator.status.StatusWriter;
import dev.berth.operator.workload.JobValidation;
import dev.berth.operator.workload.Workload;
import dev.berth.scheduler.PreemptMode;
import dev.berth.scheduler.SchedulingResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Looks after one Job. Whatever happens to it wakes its trigger, and {@link #reconcile} then does what the present state calls
 * for. The state in memory leads, and the stored status follows it.
 */
final class JobReconciler implements JobLookup.Entry {

    private static final Logger LOG = Logger.getLogger(JobReconciler.class);
    private static final Duration PAUSE_AFTER_ERROR = Duration.ofSeconds(10);

    /** After so many failed writes, an attempt that has launched nothing gives its nodes back. */
    private static final int MOST_FAILED_WRITES = 5;

    private final long id;
    private final GuardedLoop loop;
    private final ReconcileTrigger trigger;
    private final Settings settings;
    private final JobProgress progress;
    private final Workload workload;
    private final JobQueueing queueing;
    private final JobAttempts attempts;
    private final StatusWriter status;
    private final JobHistorySync history;
    private final JobExpiry expiry;
    private final JobIndex index;
    private final DependencyTracker dependencies;
    private final CheckpointStore checkpoints;
    private final NodeQuarantine quarantine;
    private final JobListener listener;
    private final ActionRequestHandler requests;
    private final ClientHeartbeat client = new ClientHeartbeat();
    private Job job;
    private Optional<Outcome> refusal = Optional.empty();
    private boolean specValidated;
    private @Nullable Outcome internalError;
    private boolean deleted;

    JobReconciler(
            long id,
            Job job,
            GuardedLoop loop,
            ReconcileTrigger trigger,
            Settings settings,
            JobProgress progress,
            Workload workload,
            JobQueueing queueing,
            JobAttempts attempts,
            StatusWriter status,
            JobHistorySync history,
            JobExpiry expiry,
            JobIndex index,
            DependencyTracker dependencies,
            CheckpointStore checkpoints,
            NodeQuarantine quarantine,
            JobListener listener) {
        this.id = id;
        this.job = job;
        this.loop = loop;
        this.trigger = trigger;
        this.settings = settings;
        this.progress = progress;
        this.workload = workload;
        this.queueing = queueing;
        this.attempts = attempts;
        this.status = status;
        this.history = history;
        this.expiry = expiry;
        this.index = index;
        this.dependencies = dependencies;
        this.checkpoints = checkpoints;
        this.quarantine = quarantine;
        this.listener = listener;
        this.requests = new ActionRequestHandler(progress, attempts, job.getStatus());
    }

    void reconcile() {
        status.cancel();
        if (deleted) {
            leave();
            return;
        }
        settleAttempts(attempt -> attempt.fullyStored()
                || (unlaunched(attempt) && progress.ending().isEmpty()));
        if (internalError == null) {
            followSpec();
        } else {
            cancel(internalError);
        }
        workload.follow(job, false);
        queueing.update(job, attempts::blocked, attempts.isEmpty());
        dependencies.progressed(this);
        if (workload.carryOutEnds() && syncStatus() && attempts.isEmpty() && history.complete()) {
            progress.ending().ifPresent(ending -> expiry.reconcile(job, ending.at()));
        }
    }

    /** Acts on the job so that an exception fails it, and reaches no other job. */
    void guarded(Consumer<JobReconciler> action) {
        loop.run(() -> action.accept(this));
    }

    void fail(RuntimeException error) {
        LOG.errorf(error, "Job %d met an internal error", id);
        listener.internalError();
        trigger.runWithin(internalError == null ? Duration.ZERO : PAUSE_AFTER_ERROR);
        internalError = Objects.requireNonNullElse(
                internalError,
                EndReason.INTERNAL_ERROR.outcome(
                        "The operator met an error of its own; its log has the details: " + error));
    }

    /** Carries on from the stored status. Attempts that ended before the given time are charged already. */
    void resume(Instant chargedUntil) {
        attempts.resume(chargedUntil);
        // The limit may have been edited while the operator was down. Its pods must be known first.
        boolean edited = Optional.ofNullable(job.getStatus().progress())
                .map(StoredProgress::requested)
                .map(before -> !Objects.equals(before.timeLimit(), job.getSpec().timeLimit()))
                .orElse(!Objects.equals(
                        job.getStatus().observedGeneration(), job.getMetadata().getGeneration()));
        if (edited) {
            loop.post(this::applyTimeLimit);
        }
    }

    void saw(Job seen) {
        if (!ResourceVersions.newer(seen, job)) {
            return;
        }
        Job before = job;
        job = seen;
        status.cancel();
        attempts.saw(job);
        history.follow(job);
        listener.stored(before, job);
        if (!Objects.equals(
                before.getMetadata().getGeneration(), job.getMetadata().getGeneration())) {
            specValidated = false;
            // The edit was admitted for a job that waits, and no write that began before it can succeed.
            unplace(attempt -> !attempt.everStored(), "It was changed as it was placed.");
        }
        if (!Objects.equals(before.getSpec().timeLimit(), job.getSpec().timeLimit())) {
            applyTimeLimit();
        }
        wake();
    }

    /** Lets the jobs that depend on this one know of it, before any of them is reconciled. */
    void announce() {
        dependencies.progressed(this);
    }

    void sawDeletion() {
        deleted = true;
        wake();
    }

    void start(SchedulingResult.Start start) {
        status.cancel();
        attempts.start(start, loop.now());
        wake();
    }

    void preempt(SchedulingResult.Preemption order) {
        EndReason reason = order.mode() == PreemptMode.CANCEL ? EndReason.PREEMPTED_AND_CANCELLED : EndReason.PREEMPTED;
        Outcome outcome = reason.outcome("It was preempted for job " + order.preemptor() + ".");
        attempts.of(order.victim().index()).ifPresent(attempt -> attempt.preempt(outcome, order.grace()));
    }

    void stop(SchedulingResult.OverBudget spent) {
        attempts.of(spent.task().index())
                .ifPresent(attempt ->
                        attempt.stop(Outcome.of(JobState.TIMEOUT, spent.reason().word(), spent.message())));
    }

    void missDeadline() {
        endWaiting(Outcome.of(JobState.DEADLINE, "DeadLine", "It could no longer end by its deadline."));
        wake();
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public Job job() {
        return job;
    }

    @Override
    public JobProgress progress() {
        return progress;
    }

    @Override
    public Stream<AttemptRecord> liveAttempts() {
        return attempts.all().stream().map(Attempt::record);
    }

    @Override
    public void wake() {
        trigger.wake();
    }

    JobQueueing queueing() {
        return queueing;
    }

    JobAttempts attempts() {
        return attempts;
    }

    Workload workload() {
        return workload;
    }

    boolean deleted() {
        return deleted;
    }

    private void settleAttempts(Predicate<Attempt> safeToForget) {
        List<AttemptRecord> settled = attempts.settle(safeToForget);
        if (settled.isEmpty()) {
            return;
        }
        progress.remember(
                settled, older -> checkpoints.covers(Objects.requireNonNull(older.endedAt())) && history.holds(older));
        checkpoints.usageChanged();
        for (AttemptRecord ended : settled) {
            quarantine.attemptEnded(job, ended);
            listener.attemptEnded(job, ended);
        }
    }

    private void followSpec() {
        if (!specValidated) {
            refusal = JobValidation.refusal(job, settings);
            specValidated = true;
        }
        requests.carryOut(job.getSpec(), loop.now());
        if (job.getSpec().cancelled() || job.getMetadata().getDeletionTimestamp() != null) {
            cancel(Cancellation.by(job.getSpec().cancelled() ? job.getSpec().cancelledBy() : null));
        }
        if (progress.ending().isEmpty()
                && client.deadline(job, loop).filter(trigger::reached).isPresent()) {
            cancel(ClientHeartbeat.VANISHED);
        }
        // Another controller would answer a refusal with new pods, for ever.
        refusal.or(queueing::denial)
                .filter(any -> job.getSpec().workload() == null)
                .ifPresent(this::endWaiting);
        if (job.getSpec().held() || status.failures() >= MOST_FAILED_WRITES) {
            unplace(this::unlaunched, "Its start was not recorded.");
        }
    }

    /** Writes the status if it is behind, and says whether it is up to date. */
    private boolean syncStatus() {
        if (!status.ready()) {
            return false;
        }
        Optional<JobStatus> due = new StatusBuilder(
                        id, job, progress, attempts.all(), queueing.summary(), workload.partitions(), settings)
                .build(requests.receipts(), loop.now())
                .filter(built -> !built.equals(job.getStatus()));
        due.ifPresent(built -> status.write(
                job, built, !attempts.isEmpty() || progress.ending().isPresent(), this::saw));
        return due.isEmpty();
    }

    private void cancel(Outcome outcome) {
        attempts.all().forEach(attempt -> attempt.stop(outcome));
        endWaiting(outcome);
    }

    private void unplace(Predicate<Attempt> which, String why) {
        attempts.all().stream().filter(which).forEach(attempt -> attempt.stop(Outcome.of(JobState.PENDING, null, why)));
    }

    private boolean unlaunched(Attempt attempt) {
        return !attempt.everStored() && !status.underWay();
    }

    private void endWaiting(Outcome outcome) {
        progress.finishWaiting(progress.pending(), outcome, loop.now());
    }

    private void applyTimeLimit() {
        PolicyMapping.timeLimit(job.getSpec().timeLimit())
                .ifPresent(limit -> attempts.all().forEach(attempt -> attempt.changeLimit(limit)));
    }

    /** The Job is gone. The reconciler follows it once no request for a pod is under way. */
    private void leave() {
        workload.follow(job, true);
        attempts.all().forEach(Attempt::abandon);
        liveAttempts().forEach(history::abandoned);
        settleAttempts(attempt -> true);
        endWaiting(Cancellation.by(null));
        queueing.leave();
        if (attempts.isEmpty() && index.withId(id).isPresent() && workload.carryOutEnds()) {
            workload.close();
            attempts.deleteLeftoverPods();
            history.close();
            dependencies.progressed(this);
            index.remove(this);
            dependencies.gone(this);
        }
    }
}
