package dev.berth.operator.cluster;

import dev.berth.api.Berth;
import dev.berth.api.Job;
import dev.berth.operator.memory.SharedValues;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Drops what the operator never reads from the objects that it keeps. It keeps every pod of the cluster, and each pod
 * of an array has a copy of the Job's command, variables and template. Pods are only ever patched, so nothing is lost.
 */
final class UnreadFields {
    /** Longer ones of a pod are text for people or for the agent. */
    private static final int LONGEST_ANNOTATION = 1024;

    private static final Set<String> COPIES =
            Set.of("kubectl.kubernetes.io/last-applied-configuration", Berth.BRIEF_ANNOTATION);

    private UnreadFields() {}

    /** Use only the result, which may be shared and must not be changed. */
    static <T extends HasMetadata> T drop(T object) {
        object.getMetadata().getAnnotations().keySet().removeAll(COPIES);
        if (object instanceof Pod pod) {
            pod.getMetadata()
                    .getAnnotations()
                    .entrySet()
                    .removeIf(annotation -> !annotation.getKey().startsWith(Berth.LABEL_PREFIX)
                            && annotation.getValue().length() > LONGEST_ANNOTATION);
            drop(pod.getSpec());
        }
        if (object instanceof Job) {
            shareParts(object.getMetadata());
            // Each version arrives twice: as the answer to its write, and from the watch.
            return SharedValues.of(object);
        }
        return object;
    }

    private static void shareParts(ObjectMeta metadata) {
        metadata.setLabels(SharedValues.of(Map.copyOf(metadata.getLabels())));
        metadata.setAnnotations(SharedValues.of(Map.copyOf(metadata.getAnnotations())));
        metadata.setFinalizers(List.copyOf(metadata.getFinalizers()));
        metadata.setOwnerReferences(List.copyOf(metadata.getOwnerReferences()));
        metadata.setManagedFields(List.of());
        metadata.setAdditionalProperties(Map.of());
    }

    private static void drop(PodSpec spec) {
        spec.getInitContainers().forEach(UnreadFields::drop);
        spec.getContainers().forEach(UnreadFields::drop);
    }

    private static void drop(Container container) {
        container.setCommand(new ArrayList<>());
        container.setArgs(new ArrayList<>());
        container.setEnv(new ArrayList<>());
        container.setEnvFrom(new ArrayList<>());
        container.setVolumeMounts(new ArrayList<>());
        container.setLifecycle(null);
        container.setLivenessProbe(null);
        container.setReadinessProbe(null);
        container.setStartupProbe(null);
    }
}
