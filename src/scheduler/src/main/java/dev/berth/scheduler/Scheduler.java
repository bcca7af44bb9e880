package dev.berth.scheduler;

import dev.berth.scheduler.pass.ClusterSummaries;
import dev.berth.scheduler.pass.JobEstimator;
import dev.berth.scheduler.pass.SchedulerState;
import dev.berth.scheduler.pass.SchedulingPass;
import dev.berth.scheduler.policy.PolicyProblems;
import dev.berth.scheduler.queue.WaitingJob;
import dev.berth.scheduler.running.UnqueuedPods;
import dev.berth.scheduler.support.EpochSeconds;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The engine. Tell it what changed, then call {@link #schedule}. It is for one thread.
 *
 * <pre>
 *              submit             schedule            started
 *   (unknown) --------> waiting -----------> placed ----------> running
 *      ^ ^    withdraw     |                   |                   |
 *      | +-----------------+                   |      finish       |
 *      +---------------------------------------+-------------------+
 * </pre>
 *
 * Things may arrive in any order: what a job lacks is its reason for waiting. A call about a job or key that the engine
 * does not know does nothing. Once placed, each task of an array is a job of its own.
 */
public final class Scheduler {
    private final SchedulerState state;
    private final SchedulingPass pass;
    private final UnqueuedPods unqueued;

    public Scheduler(SchedulingPolicy policy) {
        state = SchedulerState.empty(policy);
        pass = new SchedulingPass(state);
        unqueued = new UnqueuedPods(state.cluster(), state.site(), state.usage(), state.limitTracker());
    }

    public void putNode(Node node) {
        state.cluster().put(node);
    }

    /** Jobs on it keep their allocation until they are finished. */
    public void removeNode(String name) {
        state.cluster().remove(name);
    }

    /**
     * Counts a pod that is outside any allocation, or updates it. It may come before its node, and may overfill it.
     *
     * @param until when it should be gone, or null if that is unknown
     */
    public void occupy(String key, String node, Resources resources, PodProfile pod, @Nullable Instant until) {
        state.cluster().occupy(key, node, resources, pod, EpochSeconds.seconds(until, EpochSeconds.NEVER));
    }

    public void vacate(String key) {
        state.cluster().vacate(key);
    }

    /** Charges an account for a pod that went round the queue, for as long as its node is in a partition. */
    public void chargeUnqueued(String key, String account, String node, Resources resources, Instant from) {
        unqueued.put(key, account, node, resources, EpochSeconds.seconds(from));
    }

    public void endUnqueued(String key, Instant when) {
        unqueued.remove(key, EpochSeconds.seconds(when));
    }

    public void putPartition(Partition partition) {
        state.site().putPartition(partition.name(), partition);
    }

    public void removePartition(String name) {
        state.site().putPartition(name, null);
    }

    public void putQos(Qos qos) {
        state.site().putQos(qos.name(), qos);
    }

    public void removeQos(String name) {
        state.site().putQos(name, null);
    }

    public void putAccount(Account account) {
        state.site().putAccount(account.name(), account);
    }

    public void removeAccount(String name) {
        state.site().putAccount(name, null);
    }

    public void putReservation(AdvanceReservation reservation) {
        state.site().putReservation(reservation.name(), reservation);
    }

    public void removeReservation(String name) {
        state.site().putReservation(name, null);
    }

    /** Adds a waiting job or replaces it. One that is requeued while it still runs waits for {@link #finish}. */
    public void submit(JobRequest request) {
        state.queue().submit(request);
    }

    /** Makes indexes of a submitted array wait. They stay when it is submitted again, and each leaves as it starts. */
    public void addIndexes(long job, BitSet indexes) {
        state.queue().changeIndexes(job, waiting -> waiting.or(indexes));
    }

    public void removeIndexes(long job, BitSet indexes) {
        state.queue().changeIndexes(job, waiting -> waiting.andNot(indexes));
    }

    /** Takes a job out of the queue; what runs of it goes on. An array with no index waiting stays until then. */
    public void withdraw(long job) {
        state.queue().withdraw(job);
    }

    public SchedulingResult schedule(Instant now) {
        unqueued.review(EpochSeconds.seconds(now));
        return pass.schedule(EpochSeconds.seconds(now));
    }

    /** Counts a job that was placed before a restart. Its nodes and its partition need not exist. */
    public void resume(JobRequest request, ArrayTaskId task, Allocation allocation, Instant placedAt) {
        if (state.running().find(task) == null) {
            state.begin(task, request, allocation, EpochSeconds.seconds(placedAt));
        }
    }

    /** All of the job's pods run, and its time limit counts from now. This teaches how long starts take. */
    public void started(ArrayTaskId task, Instant when) {
        state.running().started(task, EpochSeconds.seconds(when));
    }

    public void changeTimeLimit(ArrayTaskId task, TimeLimit limit) {
        state.running().change(task, running -> running.limitedTo(limit));
    }

    /**
     * The job has been told to stop. Its room is planned as free from {@code goneBy}, and is free at {@link #finish}.
     */
    public void stopping(ArrayTaskId task, Instant goneBy) {
        state.running().change(task, running -> running.stoppingBy(EpochSeconds.seconds(goneBy)));
    }

    /** Adds to a pod set's share of a node, unless the node has no room for that now. */
    public boolean enlarge(ArrayTaskId task, int podSet, String node, Resources extra) {
        return state.running().enlarge(task, podSet, node, extra);
    }

    /** Frees the room of all other pods, and charges only for {@link Allocation#keeping these} from {@code when}. */
    public void shrink(ArrayTaskId task, BitSet keptRanks, Instant when) {
        state.running().shrink(task, keptRanks, EpochSeconds.seconds(when));
        state.queue().review(task.job());
    }

    /** Whether all of the job's nodes exist, are available, and are not overfilled in anything that it needs. */
    public boolean stillFits(ArrayTaskId task) {
        return state.running().stillFits(task);
    }

    /** The same for one of its nodes. */
    public boolean stillFits(ArrayTaskId task, String node) {
        return state.running().stillFits(task, node);
    }

    /**
     * Frees the job's room and charges it up to {@code when}. Finishing it at the time of its pass undoes a placement.
     */
    public void finish(ArrayTaskId task, Instant when) {
        finish(task, when, false);
    }

    /** The same. Only runs that succeeded can support a {@link #shorterLimit}. */
    public void finish(ArrayTaskId task, Instant when, boolean succeeded) {
        state.running().finish(task, EpochSeconds.seconds(when), succeeded);
        state.queue().review(task.job());
    }

    /** Usage up to {@code now}, that of running jobs included. */
    public UsageSnapshot usage(Instant now) {
        return state.usage().snapshot(EpochSeconds.seconds(now));
    }

    /**
     * Replaces all usage. Jobs that are resumed afterwards are charged only for the time after the snapshot.
     *
     * @throws IllegalStateException if a job runs already
     */
    public void restoreUsage(UsageSnapshot snapshot) {
        state.usage().restore(snapshot);
    }

    /** Why a job waits, or empty if it does not. Its place in the queue is that of the last pass. */
    public Optional<WaitReason> explain(long job) {
        return Optional.ofNullable(state.queue().find(job))
                .filter(WaitingJob::isWaiting)
                .map(pass::explain);
    }

    /**
     * Why a request would wait if it replaced the queued job of its ID, or joined the queue. It changes nothing. A
     * request that nothing but its turn holds back has a reason of {@link Reason.Kind#TURN}.
     *
     * @param waitingTasks how many tasks of an array would wait; a plain job is one, whatever this says
     * @return empty for an array with no waiting task
     */
    public Optional<WaitReason> explainIfSubmitted(JobRequest request, int waitingTasks) {
        return Optional.of(state.queue().hypothetical(request, waitingTasks))
                .filter(WaitingJob::isWaiting)
                .map(pass::explainIfSubmitted);
    }

    /** When such a request would start. It changes nothing, and costs a whole {@link #forecast}. */
    public Optional<StartForecast> forecastIfSubmitted(JobRequest request, int waitingTasks, Instant now) {
        return Optional.of(state.queue().hypothetical(request, waitingTasks))
                .filter(job -> state.queue().holdIfSubmitted(job) == null)
                .flatMap(job -> pass.forecastOf(job, EpochSeconds.seconds(now)));
    }

    /** What a job would be given in its first partition. Empty if that does not exist. */
    public Optional<JobEstimate> estimate(JobRequest request) {
        return JobEstimator.of(state, request);
    }

    /** Who is ahead of a waiting job, and what would start in its place. It costs a walk down the queue. */
    public QueuePosition prospect(long job, Instant now) {
        WaitingJob found = state.queue().find(job);
        return found == null
                ? new QueuePosition(List.of(), List.of())
                : pass.position(found, EpochSeconds.seconds(now));
    }

    /** Copies what is needed to tell what a waiting job would gain by a looser topology request. */
    public LooserRequests looserRequests(long job, Instant now) {
        WaitingJob found = state.queue().find(job);
        return found == null ? List::of : pass.looserRequests(found, EpochSeconds.seconds(now));
    }

    /** Copies what is needed to tell whether a shorter limit would help a waiting job. Any thread may get the result. */
    public Supplier<Optional<ShorterLimit>> shorterLimit(long job, Instant now) {
        WaitingJob found = state.queue().find(job);
        return found == null ? Optional::empty : pass.shorterLimit(found, EpochSeconds.seconds(now));
    }

    /** The waiting jobs that are overdue, and are not lifted for it because their owners are over their share. */
    public List<Long> heldBackByFairShare(Instant now) {
        return state.queue().pending().heldBackByFairShare(EpochSeconds.seconds(now));
    }

    /** Where the last pass kept room for a job. */
    public List<String> reservedNodes(long job) {
        return pass.reservedNodes(job);
    }

    /** How many jobs and array tasks have started on nodes that a job before them waited for. */
    public long backfilled() {
        return state.running().backfilledEver();
    }

    /** What runs. With the planned runs of a {@link #forecast}, that is the plan. */
    public List<PlannedRun> running() {
        return state.running().plannedRuns();
    }

    /** The nodes that are in a partition. */
    public List<NodeSummary> nodes(Instant now) {
        return ClusterSummaries.nodes(state, EpochSeconds.seconds(now));
    }

    /** What the last pass wants of the nodes of each elastic partition. */
    public List<ScalingTargets> nodeTargets() {
        return state.pools().nodeTargets();
    }

    /** The advance reservations that are not over. */
    public List<ReservationSummary> reservations(Instant now) {
        return ClusterSummaries.reservations(state, EpochSeconds.seconds(now));
    }

    public Optional<PartitionSummary> summary(String partition) {
        return Optional.ofNullable(state.site().partition(partition)).map(found -> ClusterSummaries.of(state, found));
    }

    /** A waiting job's priority in each partition that admits it. Empty while it is held. */
    public List<PriorityFactors> priority(long job, Instant now) {
        WaitingJob found = state.queue().find(job);
        return found == null ? List.of() : state.priorities().factors(found, EpochSeconds.seconds(now));
    }

    /** The account tree, depth first, each account before its users. */
    public List<FairShareRow> shares(Instant now) {
        state.usage().advanceTo(EpochSeconds.seconds(now));
        return state.fairTree().report();
    }

    /** The QOS in which a job runs: the one it names, or its account's default. */
    public String qosOf(JobRequest request) {
        return state.site().qosName(request.account(), request.qos());
    }

    public List<PolicyProblem> problems(Instant now) {
        return PolicyProblems.in(state.site(), state.cluster(), EpochSeconds.seconds(now));
    }

    /** Copies what is needed to forecast the start of every waiting job. */
    public Forecast forecast(Instant now) {
        return pass.forecast(EpochSeconds.seconds(now));
    }
}
