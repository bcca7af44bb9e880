package dev.berth.operator.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.berth.api.Berth;
import dev.berth.api.Checkpoint;
import dev.berth.api.Job;
import dev.berth.api.JobStatus;
import io.fabric8.kubernetes.api.model.Binding;
import io.fabric8.kubernetes.api.model.BindingBuilder;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the operator's requests through Fabric8, and signs those that only the leader may make. */
public final class Fabric8ApiServerClient implements ApiServerClient {
    private final KubernetesClient client;
    private final Map<String, String> signature;

    public Fabric8ApiServerClient(KubernetesClient client, String replica) {
        this.client = client;
        this.signature = Map.of(Berth.LEADER_ANNOTATION, replica);
    }

    @Override
    public <T extends HasMetadata> T create(T object) {
        return UnreadFields.drop(client.resource(signed(object))
                .fieldValidation(Validation.STRICT)
                .create());
    }

    @Override
    public <T extends HasMetadata> T update(T object) {
        return client.resource(signed(object)).update();
    }

    @Override
    public boolean delete(HasMetadata object, @Nullable Long graceSeconds) {
        var options = new DeleteOptionsBuilder()
                .withPropagationPolicy("Background")
                .withGracePeriodSeconds(graceSeconds)
                .withNewPreconditions()
                .withUid(object.getMetadata().getUid())
                // A Job that has just been requeued, or given more time, must not expire.
                .withResourceVersion(
                        object instanceof Job ? object.getMetadata().getResourceVersion() : null)
                .endPreconditions()
                .build();
        try {
            // The typed client has no way to give a precondition on the UID.
            return client.raw(path(object), "DELETE", options) != null;
        } catch (KubernetesClientException error) {
            if (error.getCode() == HttpURLConnection.HTTP_NOT_FOUND
                    || error.getCode() == HttpURLConnection.HTTP_CONFLICT) {
                return false;
            }
            throw error;
        }
    }

    @Override
    public Optional<Checkpoint> checkpoint() {
        return Optional.ofNullable(
                client.resources(Checkpoint.class).withName(Checkpoint.NAME).get());
    }

    @Override
    public Job writeStatus(Job job, JobStatus status) {
        // The server keeps the stored spec, so none is sent.
        Job update = new Job();
        update.setMetadata(identity(job)
                .withResourceVersion(job.getMetadata().getResourceVersion())
                .build());
        update.setStatus(status);
        return UnreadFields.drop(client.resource(update).updateStatus());
    }

    @Override
    public Binding bind(Pod pod, String node, ObjectMeta labelsAndAnnotations) {
        Binding binding = new BindingBuilder()
                .withMetadata(identity(pod)
                        .withLabels(labelsAndAnnotations.getLabels())
                        .withAnnotations(labelsAndAnnotations.getAnnotations())
                        .addToAnnotations(signature)
                        .build())
                .withNewTarget()
                .withKind("Node")
                .withName(node)
                .endTarget()
                .build();
        client.raw(path(pod) + "/binding", "POST", binding);
        return binding;
    }

    @Override
    public <T extends HasMetadata> T patch(T object, ObjectNode patch) {
        ObjectNode sent = patch.deepCopy();
        sent.withObject("/metadata").put("uid", object.getMetadata().getUid());
        if (object instanceof Pod) {
            signature.forEach(sent.withObject("/metadata/annotations")::put);
        }
        return UnreadFields.drop(client.resource(object).patch(PatchContext.of(PatchType.JSON_MERGE), sent.toString()));
    }

    @Override
    public Pod ungate(Pod pod, String gate) {
        return patch(pod, signature, Map.of("schedulingGates", List.of(Map.of("name", gate, "$patch", "delete"))));
    }

    @Override
    public Pod nominate(Pod pod, String node) {
        Map<String, Object> patch = Map.of(
                "metadata", Map.of("uid", pod.getMetadata().getUid()), "status", Map.of("nominatedNodeName", node));
        return client.resource(pod)
                .subresource("status")
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        client.getKubernetesSerialization().asJson(patch));
    }

    @Override
    public Pod expire(Pod pod) {
        return patch(pod, Map.of(), Map.of("activeDeadlineSeconds", 1));
    }

    @Override
    public Pod annotate(Pod pod, Map<String, String> annotations) {
        return patch(pod, annotations, Map.of());
    }

    private <T extends HasMetadata> T signed(T object) {
        if (object instanceof Pod || object instanceof Checkpoint) {
            object.setMetadata(
                    object.getMetadata().edit().addToAnnotations(signature).build());
        }
        return object;
    }

    private Pod patch(Pod pod, Map<String, String> annotations, Map<String, Object> spec) {
        Map<String, Object> patch =
                Map.of("metadata", Map.of("uid", pod.getMetadata().getUid(), "annotations", annotations), "spec", spec);
        return UnreadFields.drop(client.resource(pod)
                .patch(
                        PatchContext.of(PatchType.STRATEGIC_MERGE),
                        client.getKubernetesSerialization().asJson(patch)));
    }

    private static ObjectMetaBuilder identity(HasMetadata object) {
        ObjectMeta metadata = object.getMetadata();
        return new ObjectMetaBuilder()
                .withNamespace(metadata.getNamespace())
                .withName(metadata.getName())
                .withUid(metadata.getUid());
    }

    private static String path(HasMetadata object) {
        String root = object.getApiVersion().contains("/") ? "apis" : "api";
        ObjectMeta metadata = object.getMetadata();
        return String.join(
                "/",
                "",
                root,
                object.getApiVersion(),
                "namespaces",
                metadata.getNamespace(),
                object.getPlural(),
                metadata.getName());
    }
}
