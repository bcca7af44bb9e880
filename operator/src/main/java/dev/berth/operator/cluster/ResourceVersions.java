package dev.berth.operator.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;

/** Tells which of two versions of an object is newer, as the answer to a write and the watch may overtake each other. */
public final class ResourceVersions {
    private ResourceVersions() {}

    public static boolean newer(HasMetadata seen, HasMetadata known) {
        return of(seen) > of(known);
    }

    static long of(HasMetadata object) {
        return Long.parseLong(object.getMetadata().getResourceVersion());
    }
}
