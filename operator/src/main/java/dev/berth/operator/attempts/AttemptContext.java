package dev.berth.operator.attempts;

import dev.berth.operator.cluster.ApiServerClient;
import dev.berth.operator.config.Settings;
import dev.berth.operator.engine.SchedulerBridge;
import dev.berth.operator.inventory.Nodes;
import dev.berth.operator.loop.Loop;

/**
 * What the attempts of one job work with.
 *
 * @param flow that under which the job's requests take turns with those of others
 */
public record AttemptContext(
        Loop loop,
        ApiServerClient api,
        Settings settings,
        Nodes nodes,
        PodCleaner cleaner,
        SchedulerBridge scheduler,
        String flow) {

    /** Stops and signals must not queue behind the pods that the same user is starting. */
    public String stopFlow() {
        return flow + "/stop";
    }
}
