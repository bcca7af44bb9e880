package dev.berth.operator.cluster;

import dev.berth.operator.cluster.KindWatcher.GroupKind;
import dev.berth.operator.loop.Loop;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Informers that feed the loop. */
public final class Watches implements KindWatcher, AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Watches.class);
    private static final long PAGE = 500;

    private final KubernetesClient client;
    private final Loop loop;
    private final List<SharedIndexInformer<?>> informers = new CopyOnWriteArrayList<>();

    public Watches(KubernetesClient client, Loop loop) {
        this.client = client;
        this.loop = loop;
    }

    /** Whether the cluster has this kind, in this version. */
    public boolean serves(Class<? extends HasMetadata> kind) {
        return ClosedConnections.retrying(() -> client.supports(kind));
    }

    /** Returns once every existing object of the kind has been posted to the loop. */
    public <T extends HasMetadata> void follow(WatchHandler<T> watchHandler) {
        var all = client.resources(watchHandler.kind());
        String namespace = watchHandler.scope().namespace();
        SharedIndexInformer<T> informer = (namespace == null ? all.inAnyNamespace() : all.inNamespace(namespace))
                .withFields(watchHandler.scope().fields())
                .withLimit(PAGE)
                .runnableInformer(0);
        run(informer, HasMetadata.getPlural(watchHandler.kind()), watchHandler);
    }

    @Override
    public void follow(GroupKind kind, WatchHandler<GenericKubernetesResource> handler) {
        var all = client.genericKubernetesResources(servedVersion(kind)).inAnyNamespace();
        // An informer would try for ever, and the caller must hear of a refusal.
        all.list(new ListOptionsBuilder().withLimit(1L).build());
        run(all.withLimit(PAGE).runnableInformer(0), kind.toString(), handler);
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
            SharedIndexInformer<T> informer, String what, WatchHandler<T> watchHandler) {
        informers.add(informer);
        informer.exceptionHandler((started, error) -> {
            LOG.warnf("Watching %s failed and will be tried again: %s", what, error);
            return true;
        });
        informer.itemStore(new ForwardingStore<>(watchHandler, loop));
        informer.run();
    }

    @Override
    public void close() {
        informers.forEach(SharedIndexInformer::close);
    }
}
