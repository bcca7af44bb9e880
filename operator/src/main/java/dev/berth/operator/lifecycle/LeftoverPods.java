package dev.berth.operator.lifecycle;

import dev.berth.api.Berth;
import dev.berth.operator.attempts.PodCleaner;
import dev.berth.operator.cluster.ResourceVersions;
import dev.berth.operator.inventory.UnmanagedPods;
import dev.berth.operator.loop.Loop;
import dev.berth.operator.pods.MergedPodTemplate;
import dev.berth.operator.pods.PodStates;
import dev.berth.operator.progress.BlockedTasks;
import dev.berth.scheduler.Hold;
import dev.berth.scheduler.Reason;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A job's pods that belong to no live attempt: finished ones kept for their logs, and ones still being stopped. */
final class LeftoverPods {
    private final Loop loop;
    private final UnmanagedPods unmanagedPods;
    private final PodCleaner cleaner;
    private final Map<String, Pod> byUid = new HashMap<>();
    private final Map<String, Pod> runningByUid = new HashMap<>();

    LeftoverPods(Loop loop, UnmanagedPods unmanagedPods, PodCleaner cleaner) {
        this.loop = loop;
        this.unmanagedPods = unmanagedPods;
        this.cleaner = cleaner;
    }

    void saw(Pod pod, boolean deleted) {
        runningByUid.remove(pod.getMetadata().getUid());
        if (deleted) {
            byUid.remove(pod.getMetadata().getUid());
            unmanagedPods.release(pod);
            return;
        }
        Pod latest = byUid.merge(
                pod.getMetadata().getUid(), pod, (known, seen) -> ResourceVersions.newer(seen, known) ? seen : known);
        if (PodStates.bound(latest) && !PodStates.terminal(latest)) {
            runningByUid.put(latest.getMetadata().getUid(), latest);
        }
        unmanagedPods.count(latest, loop.now().plus(MergedPodTemplate.graceOf(latest.getSpec())));
        cleaner.stop(latest);
    }

    /** The tasks with a pod that may still be running. They must not run again beside it. */
    Optional<BlockedTasks> lingering() {
        Collection<Pod> pods = runningByUid.values();
        return pods.stream()
                .findFirst()
                .map(first -> BlockedTasks.of(
                        pods.stream()
                                .map(pod -> pod.getMetadata().getLabels().getOrDefault(Berth.ARRAY_INDEX_LABEL, "0"))
                                .filter(index -> index.matches("[0-9]{1,7}"))
                                .mapToInt(Integer::parseInt),
                        new Hold(
                                Reason.CLEANING,
                                "Pod %s of its last attempt may still be running on node %s."
                                        .formatted(
                                                first.getMetadata().getName(),
                                                first.getSpec().getNodeName()))));
    }

    void deleteAll() {
        byUid.values().forEach(cleaner::delete);
    }
}
