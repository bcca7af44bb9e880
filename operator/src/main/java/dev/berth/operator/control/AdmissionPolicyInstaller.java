package dev.berth.operator.control;

import dev.berth.operator.cluster.ClosedConnections;
import dev.berth.operator.config.OperatorConfig;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.List;
import java.util.Map;
import org.jboss.logging.Logger;

/** Applies the admission policies for an operator that is run by hand, and so has no chart to bring them. */
final class AdmissionPolicyInstaller {
    private static final Logger LOG = Logger.getLogger(AdmissionPolicyInstaller.class);
    private static final String MANAGER = "berth-operator";
    private static final List<String> POLICIES = List.of("job", "limits", "user", "pod", "secret", "output", "leader");

    private final KubernetesClient client;
    private final OperatorConfig config;

    AdmissionPolicyInstaller(KubernetesClient client, OperatorConfig config) {
        this.client = client;
        this.config = config;
    }

    void applyIfRunByHand() {
        if (config.namespace().isPresent()) {
            return;
        }
        try {
            for (String file : POLICIES) {
                client.load(AdmissionPolicyInstaller.class.getResourceAsStream("/" + file + "-policy.yaml"))
                        .items()
                        .forEach(this::apply);
            }
        } catch (KubernetesClientException error) {
            LOG.warnf(
                    "The admission policy could not be applied, and spec.user is ignored while it is missing: %s",
                    error.getMessage());
        }
    }

    private void apply(HasMetadata object) {
        // By this label, a later helm install knows to replace the object.
        object.getMetadata().setLabels(Map.of("app.kubernetes.io/managed-by", MANAGER));
        ClosedConnections.retrying(() ->
                client.resource(object).fieldManager(MANAGER).forceConflicts().serverSideApply());
    }
}
