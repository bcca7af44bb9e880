package dev.berth.operator.cluster;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.berth.api.Berth;
import dev.berth.api.Job;
import dev.berth.operator.pods.PodStates;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Changes one of Berth's own objects and changes it back. A watch that has brought this has brought all that came before.
 *
 * <p>No read can show that. A resource version counts the changes of all kinds, so the watch on a quiet kind never reaches
 * the present one, and bookmarks do so only on recent versions of Kubernetes and etcd.
 */
record MarkerWrite(KubernetesClient client) {
    private static final Logger LOG = Logger.getLogger(MarkerWrite.class);
    private static final String ANNOTATION = Berth.LABEL_PREFIX + "takeover";
    private static final int MOST_TRIES = 3;

    /** The resource version of the change, unless none of the objects may be changed. */
    OptionalLong toOneOf(Stream<? extends HasMetadata> objects) {
        for (HasMetadata object :
                objects.filter(MarkerWrite::mayChange).limit(MOST_TRIES).toList()) {
            try {
                HasMetadata before = client.resource(object).require();
                if (mayChange(before) && ResourceVersions.newer(patch(before, change(before)), before)) {
                    return OptionalLong.of(ResourceVersions.of(patch(before, reversal(before))));
                }
            } catch (KubernetesClientException error) {
                LOG.infof(
                        "Could not write a marker to %s: %s",
                        object.getMetadata().getName(), error.getMessage());
            }
        }
        return OptionalLong.empty();
    }

    private static boolean mayChange(HasMetadata object) {
        if (object instanceof Pod pod) {
            return PodStates.jobUid(pod).isPresent()
                    || pod.getMetadata().getLabels().containsKey(Berth.LEADING_LABEL);
        }
        return object instanceof Job job && job.getStatus() != null;
    }

    /** The operator may write only a Job's status. If the reversal is lost, its reconciler puts this field right. */
    private static ObjectNode change(HasMetadata object) {
        ObjectNode patch = object instanceof Job ? observedGeneration(0L) : annotation("true");
        patch.withObject("/metadata")
                .put("resourceVersion", object.getMetadata().getResourceVersion());
        return patch;
    }

    private static ObjectNode reversal(HasMetadata object) {
        return object instanceof Job job ? observedGeneration(job.getStatus().observedGeneration()) : annotation(null);
    }

    private static ObjectNode observedGeneration(@Nullable Long generation) {
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        patch.withObject("/status").put("observedGeneration", generation);
        return patch;
    }

    private static ObjectNode annotation(@Nullable String value) {
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        patch.withObject("/metadata/annotations").put(ANNOTATION, value);
        return patch;
    }

    private HasMetadata patch(HasMetadata object, ObjectNode patch) {
        patch.withObject("/metadata").put("uid", object.getMetadata().getUid());
        return client.resource(object)
                .subresource("status")
                .patch(PatchContext.of(PatchType.JSON_MERGE), patch.toString());
    }
}
