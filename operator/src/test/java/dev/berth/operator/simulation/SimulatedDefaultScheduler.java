package dev.berth.operator.simulation;

import dev.berth.operator.pods.PodStates;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;

/** Binds a pod that was pinned and ungated, unless pods of others wait for the default scheduler too. */
record SimulatedDefaultScheduler(ObjectStore store, VirtualTime time, SimulatedAllocator allocator)
        implements ObjectStore.Watcher {

    @Override
    public void saw(HasMetadata object, boolean deleted) {
        if (object instanceof Pod pod
                && !deleted
                && !PodStates.bound(pod)
                && pod.getSpec().getAffinity() != null
                && pod.getSpec().getSchedulingGates().isEmpty()
                && !"berth".equals(pod.getSpec().getSchedulerName())
                && store.list(Pod.class).stream()
                        .allMatch(other -> PodStates.bound(other)
                                || PodStates.jobUid(other).isPresent()
                                || other.getSpec().getSchedulerName() != null)) {
            String node = pod.getSpec()
                    .getAffinity()
                    .getNodeAffinity()
                    .getRequiredDuringSchedulingIgnoredDuringExecution()
                    .getNodeSelectorTerms()
                    .get(0)
                    .getMatchFields()
                    .get(0)
                    .getValues()
                    .get(0);
            time.within(
                    20,
                    () -> store.find(pod)
                            .filter(live -> !PodStates.bound(live) && allocator.allocate(live, node))
                            .ifPresent(live ->
                                    store.edit(live, bound -> bound.getSpec().setNodeName(node))));
        }
    }
}
