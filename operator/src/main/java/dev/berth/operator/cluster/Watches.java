package dev.berth.operator.cluster;

import dev.berth.operator.cluster.KindWatcher.GroupKind;
import dev.berth.operator.loop.Loop;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Informers that feed the loop. */
public final class Watches implements KindWatcher, AutoCloseable {
    /**
     * How the watches list and wait.
     *
     * @param page how many objects a list brings at a time
     * @param patience how long {@link #catchUp} waits for a watch before it lists the kind again
     */
    public record Limits(long page, Duration patience) {
        public static final Limits USUAL = new Limits(500, Duration.ofSeconds(10));
    }

    private final KubernetesClient client;
    private final Loop loop;
    private final Limits limits;
    private final List<KindInformer<?>> informers = new CopyOnWriteArrayList<>();

    public Watches(KubernetesClient client, Loop loop, Limits limits) {
        this.client = client;
        this.loop = loop;
        this.limits = limits;
    }

    /** Whether the cluster has this kind, in this version. */
    public boolean serves(Class<? extends HasMetadata> kind) {
        return ClosedConnections.retrying(() -> client.supports(kind));
    }

    /** Returns once every existing object of the kind has been posted to the loop. */
    public <T extends HasMetadata> void follow(WatchHandler<T> watchHandler) {
        var all = client.resources(watchHandler.kind());
        String namespace = watchHandler.scope().namespace();
        var wanted = (namespace == null ? all.inAnyNamespace() : all.inNamespace(namespace))
                .withFields(watchHandler.scope().fields());
        run(HasMetadata.getPlural(watchHandler.kind()), wanted, watchHandler);
    }

    /**
     * Returns once every change that was made before this call has been posted to the loop. It writes, so only the
     * leader may call it.
     *
     * @return how many kinds had to be listed again
     */
    public int catchUp() throws InterruptedException {
        var marker = new MarkerWrite(client);
        List<Callable<Boolean>> kinds = informers.stream()
                .<Callable<Boolean>>map(informer -> () -> informer.catchUp(marker))
                .toList();
        ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, "berth-catch-up"));
        try {
            int listed = 0;
            for (Future<Boolean> kind : threads.invokeAll(kinds)) {
                listed += kind.get() ? 1 : 0;
            }
            return listed;
        } catch (ExecutionException error) {
            throw KubernetesClientException.launderThrowable(error);
        } finally {
            threads.shutdownNow();
        }
    }

    @Override
    public void follow(GroupKind kind, WatchHandler<GenericKubernetesResource> handler) {
        var all = client.genericKubernetesResources(servedVersion(kind)).inAnyNamespace();
        // An informer would try for ever, and the caller must hear of a refusal.
        all.list(new ListOptionsBuilder().withLimit(1L).build());
        run(kind.toString(), all, handler);
    }

    /** Discovery lists a group's preferred version first, but not every version has every kind. */
    private ResourceDefinitionContext servedVersion(GroupKind kind) {
        return Stream.ofNullable(client.getApiGroup(kind.group()))
                .flatMap(group -> group.getVersions().stream())
                .flatMap(version -> Stream.ofNullable(client.getApiResources(version.getGroupVersion()))
                        .flatMap(list -> list.getResources().stream())
                        .filter(resource -> resource.getKind().equals(kind.kind())
                                && !resource.getName().contains("/"))
                        .map(resource ->
                                ResourceDefinitionContext.fromApiResource(version.getGroupVersion(), resource)))
                .findFirst()
                .orElseThrow(() -> new KubernetesClientException(new StatusBuilder()
                        .withCode(HttpURLConnection.HTTP_NOT_FOUND)
                        .withMessage(kind + " is not served")
                        .build()));
    }

    private <T extends HasMetadata> void run(
            String what,
            FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>, ?> objects,
            WatchHandler<T> watchHandler) {
        var informer = new KindInformer<>(what, objects, new ForwardingStore<>(watchHandler, loop), limits);
        informers.add(informer);
        informer.run();
    }

    @Override
    public void close() {
        informers.forEach(KindInformer::close);
    }
}
