package dev.berth.operator.control;

import dev.berth.operator.config.OperatorConfig;
import io.smallrye.common.net.HostName;
import jakarta.inject.Singleton;
import java.util.UUID;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Who this process is among the replicas. */
@Singleton
class Replica {
    private static final String USUAL_NAMESPACE = "berth-system";

    private final String name;
    private final String namespace;

    Replica(OperatorConfig config, @ConfigProperty(name = "quarkus.http.port") int port) {
        // Only one live process has this port, so one that is started again need not wait for its own Lease.
        // It must wait where a standby is prepared, since that one takes over sooner.
        name = HostName.getQualifiedHostName() + "_" + (port > 0 && !config.replicated() ? port : UUID.randomUUID());
        namespace = config.namespace().orElse(USUAL_NAMESPACE);
    }

    String name() {
        return name;
    }

    /** Where the Lease is. An operator that is run by hand meets an installed one there. */
    String namespace() {
        return namespace;
    }
}
