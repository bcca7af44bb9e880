package dev.berth.scheduler.queue;

import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.PartitionChoice;
import dev.berth.scheduler.cluster.Cluster;
import dev.berth.scheduler.fairshare.Association;
import dev.berth.scheduler.fairshare.DecayedUsage;
import dev.berth.scheduler.fairshare.FairTree;
import dev.berth.scheduler.policy.SitePolicy;
import dev.berth.scheduler.queue.PolicyVerdict.Terms;
import dev.berth.scheduler.queue.QueueIterator.Turn;
import dev.berth.scheduler.running.RunningJobs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The jobs that compete for nodes, by equivalence class, bucket and owner. */
public final class PendingIndex {
    private final Cluster cluster;
    private final SitePolicy site;
    private final DecayedUsage usage;
    private final FairTree fairTree;
    private final RunningJobs running;
    private final PriorityCalculator priorities;
    private final PolicyCheck policyCheck;
    private final Map<ShapeBucket.Key, ShapeBucket> buckets = new LinkedHashMap<>();
    private final Map<Association, AssociationQueue> ownerQueues = new LinkedHashMap<>();
    private int classCount;
    private int classesWithPodRules;

    public PendingIndex(
            Cluster cluster,
            SitePolicy site,
            DecayedUsage usage,
            FairTree fairTree,
            RunningJobs running,
            PriorityCalculator priorities,
            PolicyCheck policyCheck) {
        this.fairTree = fairTree;
        this.running = running;
        this.cluster = cluster;
        this.site = site;
        this.usage = usage;
        this.priorities = priorities;
        this.policyCheck = policyCheck;
    }

    public Collection<ShapeBucket> buckets() {
        return buckets.values();
    }

    public int classCount() {
        return classCount;
    }

    public boolean hasPodRules() {
        return classesWithPodRules > 0;
    }

    /** The order of the queue at this moment. */
    public Ordering ordering(long now) {
        return ordering(now, new ReservationHolders());
    }

    public Ordering ordering(long now, ReservationHolders holders) {
        if (!priorities.isResponsive()) {
            return new Ordering(PriorityBoost.NONE, null, now);
        }
        ResponsiveRules rules = rules(now, holders);
        return new Ordering(new PriorityBoost.OverdueFirst(rules), rules, now);
    }

    /** The jobs that are overdue, and are not boosted for it because of their owners' usage. */
    public List<Long> heldBackByFairShare(long now) {
        if (!priorities.isResponsive()) {
            return List.of();
        }
        ResponsiveRules rules = rules(now, new ReservationHolders());
        var jobs = new ArrayList<Long>();
        for (AssociationQueue ownerQueue : ownerQueues.values()) {
            if (rules.allowsOverdue(ownerQueue.owner, 0)) {
                continue;
            }
            for (EquivalenceClass jobClass : ownerQueue.jobClasses) {
                if (jobClass.verdict() instanceof Terms terms) {
                    jobClass.jobs.stream()
                            .filter(job -> rules.isHeldBack(new Turn(jobClass, terms, job)))
                            .forEach(job -> jobs.add(job.id()));
                }
            }
        }
        return jobs;
    }

    private ResponsiveRules rules(long now, ReservationHolders holders) {
        var thresholds = WaitThresholds.of(usage.meanRun(), priorities.maxAge());
        var eligibility = new BoostEligibility(
                ownerQueues.values(), (double) now - thresholds.lastingBacklog(), priorities, fairTree, usage, running);
        return new ResponsiveRules(now, thresholds, eligibility, priorities, holders);
    }

    /** Makes iterators that all follow one order. */
    public final class Ordering {
        private final PriorityBoost boost;
        /** Null in the classic order. */
        private final @Nullable ResponsiveRules rules;

        private final long now;

        private Ordering(PriorityBoost boost, @Nullable ResponsiveRules rules, long now) {
            this.boost = boost;
            this.rules = rules;
            this.now = now;
        }

        /** The order in which to fill the gaps before the reservations; this one, if it is no different. */
        public Ordering forGaps() {
            return boost instanceof PriorityBoost.OverdueFirst overdueFirst
                    ? new Ordering(new PriorityBoost.GapFilling(overdueFirst.rules()), rules, now)
                    : this;
        }

        public boolean hasUsedOverShare(Turn turn) {
            return rules != null
                    && !rules.eligibility().usedWithinShare(turn.jobClass().owner());
        }

        /** Always false in the classic order. */
        public boolean isOverShare(Turn turn) {
            return rules != null
                    && rules.eligibility()
                            .isOverShare(turn.jobClass().owner(), turn.terms().partition());
        }

        public boolean letsShortJobsPass(Turn turn) {
            return rules != null && !rules.isBoostedAsLongOverdue(turn);
        }

        /** Over only the jobs that may pass, the shortest first. */
        public QueueIterator overShortJobs(List<Collection<EquivalenceClass>> jobClasses) {
            return new Ordering(new PriorityBoost.ShortestFirst(Objects.requireNonNull(rules)), rules, now)
                    .over(jobClasses);
        }

        public QueueIterator overAll() {
            var iterator = new QueueIterator(priorities, boost, now);
            for (AssociationQueue ownerQueue : ownerQueues.values()) {
                iterator.add(ownerQueue.owner, ownerQueue.jobClasses, ownerQueue.upperBound(policyCheck.version()));
            }
            return iterator;
        }

        /** Also over a job that is not in the index, but has been {@linkplain #classify classified}. */
        public QueueIterator overAllAnd(WaitingJob job) {
            var own = new AssociationQueue(job.jobClasses().get(0).owner());
            own.jobClasses.addAll(job.jobClasses());
            QueueIterator iterator = overAll();
            iterator.add(own.owner, own.jobClasses, own.upperBound(policyCheck.version()));
            return iterator;
        }

        public QueueIterator over(List<Collection<EquivalenceClass>> jobClasses) {
            var byOwner = new LinkedHashMap<Association, List<EquivalenceClass>>();
            for (Collection<EquivalenceClass> some : jobClasses) {
                some.forEach(jobClass -> byOwner.computeIfAbsent(jobClass.owner(), owner -> new ArrayList<>())
                        .add(jobClass));
            }
            var iterator = new QueueIterator(priorities, boost, now);
            byOwner.forEach((owner, owned) -> iterator.add(
                    owner, owned, Objects.requireNonNull(ownerQueues.get(owner)).upperBound(policyCheck.version())));
            return iterator;
        }
    }

    void enter(WaitingJob job) {
        JobRequest request = job.request();
        Association owner = usage.association(request.account(), request.user());
        AssociationQueue ownerQueue = ownerQueues.computeIfAbsent(owner, AssociationQueue::new);
        owner.waitsFrom(job.eligibleTime());
        var jobClasses = new ArrayList<EquivalenceClass>(request.partitions().size());
        for (PartitionChoice choice : request.partitions()) {
            ShapeBucket bucket = buckets.computeIfAbsent(
                    ShapeBucket.Key.of(request, choice), key -> new ShapeBucket(key, cluster, site));
            EquivalenceClass jobClass = bucket.jobClasses.computeIfAbsent(
                    EquivalenceClass.Key.of(owner, request), key -> new EquivalenceClass(key, bucket, policyCheck));
            if (ownerQueue.jobClasses.add(jobClass)) {
                classCount++;
                classesWithPodRules += bucket.hasPodRules() ? 1 : 0;
                bucket.classesChanged();
            }
            if (jobClass.jobs.add(job)) {
                jobClasses.add(jobClass);
            }
        }
        ownerQueue.changed();
        job.setJobClasses(jobClasses);
    }

    /** Gives a job equivalence classes of its own, and leaves the index as it is. */
    void classify(WaitingJob job) {
        JobRequest request = job.request();
        var classKey = EquivalenceClass.Key.of(usage.peek(request.account(), request.user()), request);
        var jobClasses = new ArrayList<EquivalenceClass>();
        for (PartitionChoice choice : request.partitions()) {
            var key = ShapeBucket.Key.of(request, choice);
            ShapeBucket bucket =
                    Objects.requireNonNullElseGet(buckets.get(key), () -> new ShapeBucket(key, cluster, site));
            var jobClass = new EquivalenceClass(classKey, bucket, policyCheck);
            jobClass.jobs.add(job);
            jobClasses.add(jobClass);
        }
        job.setJobClasses(jobClasses);
    }

    void leave(WaitingJob job) {
        for (EquivalenceClass jobClass : job.jobClasses()) {
            AssociationQueue ownerQueue = Objects.requireNonNull(ownerQueues.get(jobClass.owner()));
            ownerQueue.changed();
            jobClass.jobs.remove(job);
            if (jobClass.jobs.isEmpty()) {
                close(jobClass, ownerQueue);
            }
        }
        job.setJobClasses(List.of());
    }

    private void close(EquivalenceClass jobClass, AssociationQueue ownerQueue) {
        classCount--;
        classesWithPodRules -= jobClass.bucket().hasPodRules() ? 1 : 0;
        ownerQueue.jobClasses.remove(jobClass);
        if (ownerQueue.jobClasses.isEmpty()) {
            ownerQueues.remove(ownerQueue.owner);
            ownerQueue.owner.stopsWaiting(usage.asOf());
        }
        jobClass.bucket().jobClasses.remove(jobClass.key);
        jobClass.bucket().classesChanged();
        if (jobClass.bucket().jobClasses.isEmpty()) {
            buckets.remove(jobClass.bucket().key);
        }
    }
}
