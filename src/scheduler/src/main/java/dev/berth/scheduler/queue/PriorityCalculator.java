package dev.berth.scheduler.queue;

import dev.berth.scheduler.NodeFilter;
import dev.berth.scheduler.Partition;
import dev.berth.scheduler.PriorityFactors;
import dev.berth.scheduler.Qos;
import dev.berth.scheduler.Resources;
import dev.berth.scheduler.SchedulingPolicy;
import dev.berth.scheduler.cluster.Cluster;
import dev.berth.scheduler.fairshare.Association;
import dev.berth.scheduler.fairshare.FairTree;
import dev.berth.scheduler.placement.FeasibleNodes;
import dev.berth.scheduler.policy.SitePolicy;
import dev.berth.scheduler.queue.PolicyVerdict.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parts of a job's priority, which add up. They are apart because each changes at its own pace. */
public final class PriorityCalculator {
    private record Size(int nodes, Resources capacity) {}

    private final SchedulingPolicy policy;
    private final SitePolicy site;
    private final Cluster cluster;
    private final FairTree fairTree;
    private final boolean weighsSize;
    private final Map<NodeFilter, Size> sizes = new HashMap<>();
    private long versionSeen = -1;
    private long nodesSeen = -1;
    private int highestQos;
    private int highestPartition;

    public PriorityCalculator(SchedulingPolicy policy, SitePolicy site, Cluster cluster, FairTree fairTree) {
        this.policy = policy;
        this.site = site;
        this.cluster = cluster;
        this.fairTree = fairTree;
        weighsSize = policy.sizeWeight() != 0
                || policy.cpuWeight() != 0
                || policy.memoryWeight() != 0
                || policy.gpuWeight() != 0;
    }

    /** Whether the order can change with nothing but time passing. */
    public boolean drift() {
        return policy.ageWeight() > 0 || weighsFairShare() || isResponsive();
    }

    boolean isResponsive() {
        return policy.order() == SchedulingPolicy.Order.RESPONSIVE;
    }

    boolean weighsFairShare() {
        return policy.fairShareWeight() > 0;
    }

    double mostFairShare() {
        return (double) policy.fairShareWeight();
    }

    /** The most points that age and fair-share can give. */
    double mostEarned() {
        return (double) policy.ageWeight() + mostFairShare();
    }

    /** What a second of all of the partition's nodes costs. */
    double billingRateOfAll(Partition partition) {
        return partition.leastBilling(sizeOf(partition.members()).capacity());
    }

    /** The least part of its partition that a job takes, by what it is charged. */
    double partOfPartition(FeasibleNodes feasible) {
        double all = billingRateOfAll(feasible.partition());
        return all > 0 ? feasible.leastBilling() / all : 0;
    }

    Duration maxAge() {
        return policy.maxAge();
    }

    public List<PriorityFactors> factors(WaitingJob job, long now) {
        var factors = new ArrayList<PriorityFactors>();
        for (EquivalenceClass jobClass : job.jobClasses()) {
            if (jobClass.verdict() instanceof Terms terms) {
                PriorityFactors fixed =
                        fixed(terms.feasible(), terms.qos(), job.request().nice());
                factors.add(new PriorityFactors(
                        fixed.partitionName(),
                        age(job.eligibleTime(), now),
                        fairShare(jobClass.owner()),
                        fixed.size(),
                        fixed.partition(),
                        fixed.qos(),
                        fixed.resources(),
                        fixed.nice()));
            }
        }
        return factors;
    }

    /** Changes with the site's policy, and with anything else that {@link #fixed} depends on. */
    long version() {
        return site.version() + (weighsSize ? cluster.nodeChanges().position() : 0);
    }

    /** All but age and fair-share. */
    PriorityFactors fixed(FeasibleNodes feasible, Qos qos, int nice) {
        if (versionSeen != version()) {
            versionSeen = version();
            sizes.clear();
            highestQos = site.qoses().stream().mapToInt(Qos::priority).max().orElse(0);
            highestPartition = site.partitions().stream()
                    .mapToInt(Partition::priority)
                    .max()
                    .orElse(0);
        }
        Partition partition = feasible.partition();
        return new PriorityFactors(
                partition.name(),
                0,
                0,
                weighsSize ? size(feasible) : 0,
                policy.partitionWeight() * fraction(partition.priority(), highestPartition),
                policy.qosWeight() * fraction(qos.priority(), highestQos),
                weighsSize ? resources(feasible) : 0,
                nice);
    }

    double age(long eligibleTime, long now) {
        return policy.ageWeight() * fraction(now - eligibleTime, policy.maxAge().toSeconds());
    }

    double fairShare(Association owner) {
        return policy.fairShareWeight() == 0 ? 0 : policy.fairShareWeight() * fairTree.factor(owner);
    }

    private double size(FeasibleNodes feasible) {
        Size all = sizeOf(NodeFilter.ANY);
        double size = (fraction(feasible.fewestNodes(), all.nodes())
                        + fraction(
                                feasible.leastTotal().cpuMillis(),
                                all.capacity().cpuMillis()))
                / 2;
        return policy.sizeWeight() * (policy.favorSmall() ? 1 - size : size);
    }

    private double resources(FeasibleNodes feasible) {
        Resources asked = feasible.leastTotal();
        Resources all = sizeOf(feasible.partition().members()).capacity();
        return policy.cpuWeight() * fraction(asked.cpuMillis(), all.cpuMillis())
                + policy.memoryWeight() * fraction(asked.memoryBytes(), all.memoryBytes())
                + policy.gpuWeight() * fraction(asked.gpus(), all.gpus());
    }

    private Size sizeOf(NodeFilter filter) {
        if (nodesSeen != cluster.nodeChanges().position()) {
            nodesSeen = cluster.nodeChanges().position();
            sizes.clear();
        }
        return sizes.computeIfAbsent(
                filter,
                key -> new Size(cluster.select(filter).cardinality(), cluster.capacityOf(cluster.select(filter))));
    }

    private static double fraction(long part, long whole) {
        return whole <= 0 ? 0 : Math.max(0, Math.min(1, (double) part / whole));
    }
}
