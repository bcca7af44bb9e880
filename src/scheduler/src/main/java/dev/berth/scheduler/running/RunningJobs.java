package dev.berth.scheduler.running;

import dev.berth.scheduler.Allocation;
import dev.berth.scheduler.ArrayTaskId;
import dev.berth.scheduler.BudgetUse;
import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.NodeAllocation;
import dev.berth.scheduler.PlannedRun;
import dev.berth.scheduler.Resources;
import dev.berth.scheduler.cluster.Cluster;
import dev.berth.scheduler.fairshare.Association;
import dev.berth.scheduler.fairshare.Charge;
import dev.berth.scheduler.fairshare.DecayedUsage;
import dev.berth.scheduler.limits.JobConsumption;
import dev.berth.scheduler.limits.LimitCounter;
import dev.berth.scheduler.limits.LimitTracker;
import dev.berth.scheduler.policy.SitePolicy;
import dev.berth.scheduler.support.EpochSeconds;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps the nodes' claims, the limits and the owners' usage in step with what runs. */
public final class RunningJobs {

    private final Cluster cluster;
    private final SitePolicy site;
    private final DecayedUsage usage;
    private final LimitTracker limitTracker;
    private final Map<ArrayTaskId, RunningJob> byId = new LinkedHashMap<>();
    private final Map<ArrayTaskId, RunningJob> stopping = new TreeMap<>();
    private final Map<ArrayTaskId, RunningJob> unlimited = new TreeMap<>();
    private final StartLatency startLatency = new StartLatency();
    private final Set<ArrayTaskId> backfilled = new HashSet<>();
    private final Map<Long, Integer> countByJob = new HashMap<>();
    private final Map<String, Integer> countByPartition = new HashMap<>();
    /** By partition. In thousandths, as whole numbers leave nothing behind when they are taken away again. */
    private final Map<String, Map<Association, Long>> billingMillis = new HashMap<>();

    private long backfilledEver;

    public RunningJobs(Cluster cluster, SitePolicy site, DecayedUsage usage, LimitTracker limitTracker) {
        this.site = site;
        this.limitTracker = limitTracker;
        this.cluster = cluster;
        this.usage = usage;
    }

    public @Nullable RunningJob find(ArrayTaskId id) {
        return byId.get(id);
    }

    public Collection<RunningJob> all() {
        return byId.values();
    }

    public List<RunningJob> stopping() {
        return List.copyOf(stopping.values());
    }

    /** The jobs without a time limit that have not been told to stop. */
    public Collection<RunningJob> unlimited() {
        return unlimited.values();
    }

    /** For how many seconds a new job is expected to hold its nodes before it runs. */
    public long startLatency() {
        return startLatency.seconds();
    }

    public void started(ArrayTaskId id, long when) {
        change(id, job -> {
            startLatency.learn(when - job.placedAt());
            return job.startedAt(when);
        });
    }

    public List<PlannedRun> plannedRuns() {
        return byId.values().stream()
                .map(job -> new PlannedRun(
                        job.id(),
                        backfilled.contains(job.id()) ? PlannedRun.Kind.BACKFILLED : PlannedRun.Kind.RUNNING,
                        Instant.ofEpochSecond(job.placedAt()),
                        EpochSeconds.instant(job.plannedEnd()),
                        job.allocation().shares(),
                        job.allocation().wholeNodes()))
                .toList();
    }

    public void noteBackfilled(ArrayTaskId id) {
        backfilled.add(id);
        backfilledEver++;
    }

    public long backfilledEver() {
        return backfilledEver;
    }

    public int countOf(long job) {
        return countByJob.getOrDefault(job, 0);
    }

    public int countIn(String partition) {
        return countByPartition.getOrDefault(partition, 0);
    }

    /** What a second of an owner's running jobs in one partition costs. */
    public double billingOf(Association owner, String partition) {
        return billingMillis.getOrDefault(partition, Map.of()).getOrDefault(owner, 0L) / 1000.0;
    }

    /** The limits that a running job counts against. */
    public List<LimitCounter> countersOf(RunningJob job) {
        return limitTracker.counters(
                job.charge().payer(), job.qos(), job.allocation().partition());
    }

    public void begin(ArrayTaskId id, JobRequest request, Allocation allocation, long placedAt) {
        Association owner = usage.association(request.account(), request.user());
        String qos = site.qosName(request.account(), request.qos());
        BudgetUse rate = Charge.rate(allocation, site.partition(allocation.partition()), site.qos(qos));
        Charge charge = Charge.of(owner, rate, allocation.timeLimit());
        add(new RunningJob(
                id, request, qos, allocation, charge, placedAt, placedAt + startLatency(), EpochSeconds.NEVER));
        usage.begin(charge, placedAt);
    }

    public void finish(ArrayTaskId id, long when, boolean succeeded) {
        RunningJob job = byId.get(id);
        if (job != null) {
            remove(job);
            backfilled.remove(id);
            usage.end(job.charge(), Math.max(when, job.placedAt()));
            if (when > job.limitFrom()) {
                job.charge().payer().runTimes().learn(job.allocation().timeLimit(), when - job.limitFrom(), succeeded);
                usage.meanRun()
                        .learn(when - job.limitFrom(), job.charge().rate().billingSeconds(), when);
            }
        }
    }

    public void change(ArrayTaskId id, UnaryOperator<RunningJob> change) {
        RunningJob job = byId.get(id);
        RunningJob changed = job == null ? null : change.apply(job);
        if (job != null && changed != null && !changed.equals(job)) {
            remove(job);
            add(changed);
        }
    }

    public boolean enlarge(ArrayTaskId id, int podSet, String node, Resources extra) {
        RunningJob job = byId.get(id);
        int index = cluster.indexOf(node);
        boolean fits = job != null
                && job.allocation().podSets().get(podSet).shares().stream()
                        .anyMatch(share -> share.node().equals(node))
                && index >= 0
                && cluster.room(index).counted(extra).fitsIn(cluster.room(index).free());
        if (fits) {
            change(id, old -> old.enlarged(podSet, node, extra.floorAtZero()));
        }
        return fits;
    }

    public void shrink(ArrayTaskId id, BitSet keptRanks, long when) {
        change(id, job -> {
            Allocation smaller = job.allocation().keeping(keptRanks);
            BudgetUse rate = Charge.rate(smaller, site.partition(smaller.partition()), site.qos(job.qos()));
            Charge lower = Charge.of(job.charge().payer(), rate, smaller.timeLimit());
            usage.end(job.charge(), Math.max(when, job.placedAt()));
            usage.begin(lower, Math.max(when, job.placedAt()));
            return job.shrunk(smaller, lower);
        });
    }

    public boolean stillFits(ArrayTaskId id) {
        RunningJob job = byId.get(id);
        return job != null && job.allocation().shares().stream().allMatch(this::stillFits);
    }

    public boolean stillFits(ArrayTaskId id, String node) {
        RunningJob job = byId.get(id);
        return job != null
                && job.allocation().shares().stream()
                        .filter(share -> share.node().equals(node))
                        .allMatch(this::stillFits);
    }

    private boolean stillFits(NodeAllocation share) {
        int index = cluster.indexOf(share.node());
        if (index < 0 || !cluster.node(index).available()) {
            return false;
        }
        Resources pod = cluster.room(index).counted(share.pod());
        return pod.fitsIn(cluster.room(index).free().plus(pod));
    }

    private void add(RunningJob job) {
        byId.put(job.id(), job);
        cluster.placedPods().put(job.id(), job.placedPods());
        count(job, 1);
        if (job.isStopping()) {
            stopping.put(job.id(), job);
        } else if (job.allocation().timeLimit().isUnlimited()) {
            unlimited.put(job.id(), job);
        }

        JobConsumption consumption =
                JobConsumption.of(job.allocation(), job.charge().rate(), job.limitFrom());
        limitTracker.add(
                job.id(),
                new LimitTracker.Holder(
                        job.charge().payer(), job.qos(), job.allocation().partition(), consumption));

        job.forEachClaim(cluster::claim);
    }

    private void remove(RunningJob job) {
        byId.remove(job.id());
        cluster.placedPods().remove(job.id());
        count(job, -1);
        stopping.remove(job.id());
        unlimited.remove(job.id());

        limitTracker.remove(job.id());

        job.forEachClaim(cluster::release);
    }

    private void count(RunningJob job, int sign) {
        String partition = job.allocation().partition();
        countByJob.merge(job.id().job(), sign, (had, more) -> had + more == 0 ? null : had + more);
        countByPartition.merge(partition, sign, Integer::sum);
        long millis = Math.round(1000 * job.charge().rate().billingSeconds());
        billingMillis
                .computeIfAbsent(partition, name -> new HashMap<>())
                .merge(job.charge().payer(), sign * millis, Long::sum);
    }
}
