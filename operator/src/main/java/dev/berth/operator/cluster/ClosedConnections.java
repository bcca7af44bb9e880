package dev.berth.operator.cluster;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.vertx.core.http.HttpClosedException;
import java.util.function.Supplier;

/**
 * Fabric8 repeats a request after an I/O error, but not when a connection from its pool is closed under it
 * (fabric8io/kubernetes-client#7450). This is for requests off the loop, which nothing else would make again.
 */
public final class ClosedConnections {
    private static final int TRIES = 5;

    private ClosedConnections() {}

    /** The request must be safe to make twice. Each try has another connection, so there is no pause. */
    public static <T> T retrying(Supplier<T> request) {
        for (int tried = 1; ; tried++) {
            try {
                return request.get();
            } catch (KubernetesClientException error) {
                if (tried == TRIES || !closed(error)) {
                    throw error;
                }
            }
        }
    }

    private static boolean closed(Throwable error) {
        return error instanceof HttpClosedException || (error.getCause() != null && closed(error.getCause()));
    }
}
