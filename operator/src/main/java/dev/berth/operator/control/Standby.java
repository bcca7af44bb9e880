package dev.berth.operator.control;

import dev.berth.api.Job;
import dev.berth.mapping.NodeFilters;
import dev.berth.operator.cluster.ResourceVersions;
import dev.berth.operator.inventory.Nodes;
import dev.berth.operator.inventory.Policies;
import dev.berth.operator.lifecycle.PreparedJobs;
import dev.berth.operator.loop.GuardedLoop;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.scheduler.NodeFilter;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The Jobs until this replica schedules. While another leads, it keeps the engine's queue ready as well. */
final class Standby {
    /** Policy objects are often applied many at a time. */
    private static final Duration AFTER_POLICY_CHANGE = Duration.ofSeconds(1);

    private final GuardedLoop loop;
    private final Nodes nodes;
    private final Policies policies;
    private final PreparedJobs prepared;
    private final ReconcileTrigger preparation;
    private final ReconcileTrigger admission;
    private Map<String, Job> jobs = new HashMap<>();
    private boolean preparing;

    Standby(GuardedLoop loop, Nodes nodes, Policies policies, PreparedJobs prepared) {
        this.loop = loop;
        this.nodes = nodes;
        this.policies = policies;
        this.prepared = prepared;
        this.preparation = new ReconcileTrigger(loop, this::prepare);
        this.admission = new ReconcileTrigger(loop, this::admitNodes);
    }

    Collection<Job> jobs() {
        return jobs.values();
    }

    /** Call when every watch has delivered what exists. */
    void prepare() {
        preparing = true;
        admitNodes();
        jobs.values().stream()
                .filter(job -> job.getStatus() != null)
                .sorted(Comparator.comparingLong(job -> job.getStatus().id()))
                .forEach(job -> loop.run(() -> prepared.changed(job)));
    }

    void changed(Job job) {
        jobs.put(Cache.metaNamespaceKeyFunc(job), job);
        if (preparing) {
            prepared.changed(job);
        }
    }

    /** Takes the answer to a write, unless the watch has brought something newer. */
    void rewritten(Job job) {
        Job seen = jobs.get(Cache.metaNamespaceKeyFunc(job));
        if (seen != null && ResourceVersions.newer(job, seen)) {
            changed(job);
        }
    }

    void deleted(Job job) {
        jobs.remove(Cache.metaNamespaceKeyFunc(job));
        prepared.discard(job);
    }

    /** A job remembers which partitions took it, and one that was prepared before its partition arrived would not. */
    void policyChanged() {
        if (preparing) {
            preparing = false;
            prepared.discardAll();
            preparation.runWithin(AFTER_POLICY_CHANGE);
        }
    }

    void nodesChanged() {
        if (preparing) {
            admission.wake();
        }
    }

    /** Returns the Jobs that were not prepared. */
    List<Job> end() {
        preparing = false;
        preparation.cancel();
        admission.cancel();
        List<Job> rest = prepared.confirm(jobs.values());
        jobs = Map.of();
        return rest;
    }

    /** Only a leader can tell when the node of an elastic partition is free of placeholders. */
    private void admitNodes() {
        List<NodeFilter> elastic = policies.partitions().values().stream()
                .filter(partition -> partition.elastic() != null)
                .map(partition -> NodeFilters.of(partition.nodeSelector()))
                .toList();
        nodes.admitNewcomers(node -> elastic.stream().noneMatch(members -> members.accepts(node)));
    }
}
