package dev.berth.operator.workload;

import dev.berth.api.Outcome;
import dev.berth.operator.pods.GangSpec;
import dev.berth.operator.pods.ReleaseMode;
import dev.berth.operator.pods.TaskGpus;
import java.util.List;
import java.util.Optional;

/**
 * The pods that an attempt at a Berth Job is to have.
 *
 * @param obstacle why they cannot be created any longer, as the cluster has changed since the job was placed
 */
record GangPlan(List<GangSpec> podSets, List<TaskGpus> gpusByRank, Optional<Outcome> obstacle) {

    boolean queued() {
        return podSets.stream().anyMatch(set -> set.release() == ReleaseMode.QUEUED);
    }

    boolean drainsWait() {
        return podSets.stream()
                .anyMatch(set -> Boolean.TRUE.equals(set.template().partition().drainsWait()));
    }
}
