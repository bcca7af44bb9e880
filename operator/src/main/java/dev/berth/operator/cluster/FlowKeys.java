package dev.berth.operator.cluster;

import dev.berth.api.Job;
import dev.berth.operator.memory.SharedValues;

/** Names the flow under which a request takes turns at the API server: each user of each namespace. */
public final class FlowKeys {
    private FlowKeys() {}

    public static String of(Job job) {
        return SharedValues.of(
                job.getMetadata().getNamespace() + "/" + job.getSpec().user());
    }
}
