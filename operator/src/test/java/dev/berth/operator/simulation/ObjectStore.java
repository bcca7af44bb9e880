package dev.berth.operator.simulation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;

/** An API server's storage: objects with versions, and watchers. Each sighting is a copy, as it would be over a wire. */
final class ObjectStore {
    interface Watcher {
        void saw(HasMetadata object, boolean deleted);
    }

    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    private final VirtualTime time;
    private final Map<String, HasMetadata> objects = new TreeMap<>();
    private final List<Watcher> watchers = new ArrayList<>();
    private final Set<String> forbidden = new HashSet<>();
    private long version;

    ObjectStore(VirtualTime time) {
        this.time = time;
    }

    static <T> T parse(String yaml, Class<T> kind) {
        return JSON.unmarshal(yaml, kind);
    }

    /** A copy with these fields replaced, which are given as the inside of a YAML flow mapping. */
    @SuppressWarnings("unchecked") // The copy is of the original's class.
    static <T> T withFields(T original, String fields) {
        ObjectNode copy = JSON.convertValue(original, ObjectNode.class);
        copy.setAll(parse("---\n{" + fields + "}", ObjectNode.class));
        return (T) JSON.convertValue(copy, original.getClass());
    }

    /** Takes a right from the operator. */
    void forbid(String verb, String kind) {
        forbidden.add(verb + " " + kind);
    }

    void allowAll() {
        forbidden.clear();
    }

    boolean forbids(String verb, String kind) {
        return forbidden.contains(verb + " " + kind);
    }

    void watch(Watcher watcher) {
        watchers.add(watcher);
    }

    /** The stored objects, to be read only. */
    <T> List<T> list(Class<T> kind) {
        return objects.values().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    <T extends HasMetadata> T create(T given) {
        if (forbids("create", given.getKind())) {
            throw new ApiServerError(500, "a webhook does not answer");
        }
        if (objects.containsKey(key(given))) {
            throw new ApiServerError(409, given.getMetadata().getName() + " already exists");
        }
        T object = JSON.clone(given);
        object.getMetadata()
                .setUid(new UUID(time.random().nextLong(), time.random().nextLong()).toString());
        object.getMetadata()
                .setCreationTimestamp(time.now().truncatedTo(ChronoUnit.SECONDS).toString());
        object.getMetadata().setGeneration(1L);
        return save(object);
    }

    /** Changes the stored object of this name and, if it has one, UID. */
    <T extends HasMetadata> T edit(T known, Consumer<T> change) {
        T object = JSON.clone(find(known).orElseThrow(() -> new ApiServerError(404, "not found")));
        change.accept(object);
        return save(object);
    }

    <T extends HasMetadata> T editIfUnchanged(T known, Consumer<T> change) {
        return edit(known, object -> {
            if (!object.getMetadata()
                    .getResourceVersion()
                    .equals(known.getMetadata().getResourceVersion())) {
                throw new ApiServerError(409, "the object has been modified");
            }
            change.accept(object);
        });
    }

    /** Applies a JSON merge patch. A resource version in it is a precondition. */
    @SuppressWarnings("unchecked") // The copy is of the original's class.
    <T extends HasMetadata> T patch(T known, ObjectNode patch) {
        T stored = find(known).orElseThrow(() -> new ApiServerError(404, "not found"));
        String version = stored.getMetadata().getResourceVersion();
        if (!patch.at("/metadata/resourceVersion").asText(version).equals(version)) {
            throw new ApiServerError(409, "the object has been modified");
        }
        return save((T)
                JSON.convertValue(merged(JSON.convertValue(stored, ObjectNode.class), patch), stored.getClass()));
    }

    private static ObjectNode merged(ObjectNode target, ObjectNode patch) {
        patch.properties().forEach(field -> {
            if (field.getValue() instanceof ObjectNode inner) {
                merged(target.withObjectProperty(field.getKey()), inner);
            } else if (field.getValue().isNull()) {
                target.remove(field.getKey());
            } else {
                target.set(field.getKey(), field.getValue());
            }
        });
        return target;
    }

    boolean remove(HasMetadata known) {
        Optional<HasMetadata> gone = find(known).map(object -> objects.remove(key(object)));
        gone.ifPresent(object -> tell(object, true));
        return gone.isPresent();
    }

    @SuppressWarnings("unchecked") // The key holds the kind.
    <T extends HasMetadata> Optional<T> find(T known) {
        String uid = known.getMetadata().getUid();
        return Optional.ofNullable((T) objects.get(key(known)))
                .filter(object -> uid == null || uid.equals(object.getMetadata().getUid()));
    }

    private <T extends HasMetadata> T save(T object) {
        object.getMetadata().setResourceVersion(Long.toString(++version));
        objects.put(key(object), object);
        tell(object, false);
        return JSON.clone(object);
    }

    private void tell(HasMetadata object, boolean deleted) {
        List.copyOf(watchers).forEach(watcher -> watcher.saw(object, deleted));
    }

    private static String key(HasMetadata object) {
        return object.getApiVersion() + "/" + object.getKind() + "/"
                + object.getMetadata().getNamespace() + "/"
                + object.getMetadata().getName();
    }
}
