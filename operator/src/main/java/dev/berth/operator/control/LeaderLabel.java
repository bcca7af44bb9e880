package dev.berth.operator.control;

import dev.berth.api.Berth;
import dev.berth.operator.cluster.ClosedConnections;
import dev.berth.operator.config.OperatorConfig;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;

/** Says on this replica's pod whether it leads, so that the web page's Service passes over the standbys. */
record LeaderLabel(KubernetesClient client, OperatorConfig config) {
    void set(boolean leading) {
        String patch = "{\"metadata\": {\"labels\": {\"%s\": \"%s\"}}}".formatted(Berth.LEADING_LABEL, leading);
        config.pod()
                .ifPresent(pod -> ClosedConnections.retrying(() -> client.pods()
                        .inNamespace(config.namespace().orElseThrow())
                        .withName(pod)
                        .patch(PatchContext.of(PatchType.JSON_MERGE), patch)));
    }
}
