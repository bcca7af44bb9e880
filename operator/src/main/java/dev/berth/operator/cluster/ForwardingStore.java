package dev.berth.operator.cluster;

import dev.berth.operator.loop.Loop;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import org.jspecify.annotations.Nullable;

/**
 * An informer's store that posts each change to the loop. Event handlers run later on another thread, so with them
 * "synced" would not mean that the loop has heard of every object.
 */
final class ForwardingStore<T extends HasMetadata> extends BasicItemStore<T> {
    private final WatchHandler<T> watchHandler;
    private final Loop loop;
    private boolean replaced;

    ForwardingStore(WatchHandler<T> watchHandler, Loop loop) {
        super(Cache::metaNamespaceKeyFunc);
        this.watchHandler = watchHandler;
        this.loop = loop;
    }

    /** A store for another informer, with the same objects. This one drops what its informer may still deliver. */
    synchronized ForwardingStore<T> replacement() {
        replaced = true;
        var next = new ForwardingStore<>(watchHandler, loop);
        keySet().forEach(key -> next.keep(key, get(key)));
        return next;
    }

    @Override
    public synchronized @Nullable T put(String key, T seen) {
        T before = get(key);
        if (replaced || (before != null && sameVersion(before, seen))) {
            return before;
        }
        T object = UnreadFields.drop(seen);
        keep(key, object);
        if (before != null && !sameObject(before, object)) {
            // It was deleted and made again while the watch was broken.
            loop.post(() -> watchHandler.deleted().accept(before));
        }
        loop.post(() -> watchHandler.changed().accept(object));
        return before;
    }

    @Override
    public synchronized @Nullable T remove(String key) {
        T last = super.remove(key);
        if (last != null && !replaced) {
            loop.post(() -> watchHandler.deleted().accept(last));
        }
        return last;
    }

    private void keep(String key, T object) {
        super.put(key, object);
    }

    private static boolean sameObject(HasMetadata one, HasMetadata other) {
        return one.getMetadata().getUid().equals(other.getMetadata().getUid());
    }

    private static boolean sameVersion(HasMetadata one, HasMetadata other) {
        return sameObject(one, other) && ResourceVersions.of(one) == ResourceVersions.of(other);
    }
}
