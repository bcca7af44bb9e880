package dev.berth.operator.owners;

import dev.berth.operator.cluster.KindWatcher;
import dev.berth.operator.cluster.KindWatcher.GroupKind;
import dev.berth.operator.cluster.WatchHandler;
import dev.berth.operator.loop.Loop;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.loop.RetryingCall;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The objects of one kind. The watch starts when a pod first needs one, so unused kinds cost nothing. */
final class WatchedKind {
    private final KindWatcher watcher;
    private final GroupKind kind;
    private final ReconcileTrigger trigger;
    private final RetryingCall call;
    private final Map<String, WatchedObject> byKey = new HashMap<>();
    private boolean listed;
    private @Nullable String refusal;

    /** With {@code listed}, the caller supplies the objects. */
    WatchedKind(Loop loop, KindWatcher watcher, GroupKind kind, boolean listed) {
        this.watcher = watcher;
        this.kind = kind;
        this.listed = listed;
        this.trigger = new ReconcileTrigger(loop, this::startWatch);
        this.call = new RetryingCall(loop, trigger, "watches");
    }

    boolean loading() {
        return !listed && refusal == null;
    }

    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    WatchedObject listen(String key, Runnable listener) {
        WatchedObject entry = entry(key);
        entry.listeners.add(listener);
        if (!listed) {
            trigger.wake();
        }
        return entry;
    }

    void stopListening(String key, Runnable listener) {
        entry(key).listeners.remove(listener);
        forgetIfUnused(key);
    }

    void changed(HasMetadata object) {
        entry(Cache.metaNamespaceKeyFunc(object)).saw(object);
    }

    void deleted(HasMetadata object) {
        String key = Cache.metaNamespaceKeyFunc(object);
        entry(key).replace(null);
        forgetIfUnused(key);
    }

    private WatchedObject entry(String key) {
        return byKey.computeIfAbsent(key, unused -> new WatchedObject(this));
    }

    private void forgetIfUnused(String key) {
        byKey.computeIfPresent(
                key, (same, entry) -> entry.object().isEmpty() && entry.listeners.isEmpty() ? null : entry);
    }

    /** A refusal is tried again for as long as a pod asks, as the CRD or the right may yet be applied. */
    private void startWatch() {
        if (listed || byKey.isEmpty()) {
            return;
        }

        var handler = new WatchHandler<GenericKubernetesResource>(
                GenericKubernetesResource.class, this::changed, this::deleted);
        call.run(
                () -> {
                    watcher.follow(kind, handler);
                    return true;
                },
                done -> {
                    listed = true;
                    refusal = null;
                    tellListeners();
                },
                failure -> {
                    if (refusal == null && (failure.notFound() || failure.refusal())) {
                        refusal = failure.notFound()
                                ? "the cluster does not serve " + kind
                                : "Berth may not list " + kind;
                        tellListeners();
                    }
                });
    }

    private void tellListeners() {
        byKey.values().forEach(entry -> entry.listeners.forEach(Runnable::run));
    }
}
