package dev.berth.scheduler.pass;

import dev.berth.scheduler.Allocation;
import dev.berth.scheduler.ArrayTaskId;
import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.SchedulingPolicy;
import dev.berth.scheduler.cluster.Cluster;
import dev.berth.scheduler.elastic.NodePools;
import dev.berth.scheduler.fairshare.DecayedUsage;
import dev.berth.scheduler.fairshare.FairTree;
import dev.berth.scheduler.limits.LimitTracker;
import dev.berth.scheduler.limits.SubmitLimits;
import dev.berth.scheduler.policy.SitePolicy;
import dev.berth.scheduler.queue.JobQueue;
import dev.berth.scheduler.queue.PendingIndex;
import dev.berth.scheduler.queue.PolicyCheck;
import dev.berth.scheduler.queue.PriorityCalculator;
import dev.berth.scheduler.running.RunningJobs;

/** All that the engine knows, wired together. */
public record SchedulerState(
        SchedulingPolicy policy,
        Cluster cluster,
        SitePolicy site,
        DecayedUsage usage,
        FairTree fairTree,
        PriorityCalculator priorities,
        LimitTracker limitTracker,
        PolicyCheck policyCheck,
        RunningJobs running,
        JobQueue queue,
        NodePools pools) {
    public static SchedulerState empty(SchedulingPolicy policy) {
        var cluster = new Cluster();
        var site = new SitePolicy();
        var usage = new DecayedUsage(policy.halfLife(), policy.maxAge());
        var fairTree = new FairTree(usage, site);
        var priorities = new PriorityCalculator(policy, site, cluster, fairTree);
        var limitTracker = new LimitTracker(site, usage);
        var running = new RunningJobs(cluster, site, usage, limitTracker);
        var policyCheck = new PolicyCheck(site, priorities, limitTracker);
        var pending = new PendingIndex(cluster, site, usage, fairTree, running, priorities, policyCheck);
        var queue = new JobQueue(pending, running, new SubmitLimits(site, usage, limitTracker));
        return new SchedulerState(
                policy,
                cluster,
                site,
                usage,
                fairTree,
                priorities,
                limitTracker,
                policyCheck,
                running,
                queue,
                new NodePools(cluster, site));
    }

    /** Moves a job or array task from the queue, if it is there, onto its nodes. */
    public void begin(ArrayTaskId task, JobRequest request, Allocation allocation, long placedAt) {
        running.begin(task, request, allocation, placedAt);
        queue.began(task, request);
    }
}
