package dev.berth.operator.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.util.OptionalLong;
import org.jboss.logging.Logger;

/** The informer of one kind, which can be made to show that it has missed nothing. */
final class KindInformer<T extends HasMetadata> implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(KindInformer.class);

    private static final Duration POLL = Duration.ofMillis(10);

    private final String what;
    private final FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>, ?> objects;
    private final Watches.Limits limits;
    private ForwardingStore<T> store;
    private volatile SharedIndexInformer<T> informer;

    KindInformer(
            String what,
            FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>, ?> objects,
            ForwardingStore<T> store,
            Watches.Limits limits) {
        this.what = what;
        this.objects = objects;
        this.store = store;
        this.limits = limits;
        this.informer = newInformer();
    }

    /** Returns once every existing object has been posted to the loop. */
    void run() {
        informer.run();
    }

    /**
     * Returns once every change that was made before this call has been posted to the loop.
     *
     * @return whether that took a new list
     */
    boolean catchUp(MarkerWrite marker) throws InterruptedException {
        // A single page is listed as soon as a marker is written.
        if (store.size() >= limits.page() && bringsMarker(marker)) {
            return false;
        }
        informer.close();
        store = store.replacement();
        informer = newInformer();
        run();
        return true;
    }

    @Override
    public void close() {
        informer.close();
    }

    private boolean bringsMarker(MarkerWrite marker) throws InterruptedException {
        long before = position();
        OptionalLong written = marker.toOneOf(store.values());
        // Versions go back when etcd is restored from a backup.
        if (written.isEmpty() || written.getAsLong() <= before) {
            return false;
        }
        long deadline = System.nanoTime() + limits.patience().toNanos();
        while (position() < written.getAsLong()) {
            if (System.nanoTime() - deadline >= 0) {
                LOG.warnf("The watch on %s lags, so they are listed again", what);
                return false;
            }
            Thread.sleep(POLL.toMillis());
        }
        return true;
    }

    /** The informer moves on to a version only after its store has taken the change. */
    private long position() {
        return Long.parseLong(informer.lastSyncResourceVersion());
    }

    private SharedIndexInformer<T> newInformer() {
        return objects.withLimit(limits.page())
                .runnableInformer(0)
                .removeNamespaceIndex()
                .itemStore(store)
                .exceptionHandler((started, error) -> {
                    LOG.warnf("Watching %s failed and will be tried again: %s", what, error);
                    return true;
                });
    }
}
