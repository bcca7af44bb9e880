package dev.berth.e2e.scenarios;

import static org.awaitility.Awaitility.await;

import dev.berth.api.Job;
import dev.berth.mapping.GpuNames;
import dev.berth.operator.cluster.Fabric8ApiServerClient;
import dev.berth.operator.cluster.WatchHandler;
import dev.berth.operator.cluster.Watches;
import dev.berth.operator.config.NotificationRoutes;
import dev.berth.operator.config.Settings;
import dev.berth.operator.control.Controller;
import dev.berth.operator.control.LeaderTakeover;
import dev.berth.scheduler.SchedulingPolicy;
import dev.berth.testkit.SimulatedNodes;
import dev.berth.testkit.TestClock;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The operator's logic and simulated nodes on a clock that stands still. Time moves from one event to the next, and only
 * when both have done all that they can, so the machine's speed changes no outcome.
 */
final class SteppedOperator implements AutoCloseable {
    private static final List<Class<? extends HasMetadata>> BUSY_KINDS = List.of(Job.class, Pod.class);

    private final KubernetesClient client;
    private final TestClock clock;
    private final SimulatedNodes nodes;
    private final CountingLoop loop;
    private final Watches watches;

    /** For each kind, the version of each object that the operator has heard of, by UID. */
    private final Map<Class<? extends HasMetadata>, Map<String, String>> heard = new ConcurrentHashMap<>();

    SteppedOperator(
            KubernetesClient client,
            TestClock clock,
            SimulatedNodes nodes,
            SchedulingPolicy policy,
            AccountingLog journal) {
        this.client = client;
        this.clock = clock;
        this.nodes = nodes;
        this.loop = new CountingLoop(clock);
        this.watches = new Watches(client, loop, Watches.Limits.USUAL);
        Settings settings = new Settings(
                Optional.empty(),
                "cluster.local",
                NotificationRoutes.NONE,
                GpuNames.DEFAULT,
                Optional.empty(),
                Optional.empty(),
                Duration.ofMinutes(10),
                5,
                Duration.ofHours(1),
                2000,
                Optional.empty(),
                new Settings.Workloads(Set.of(), Duration.ZERO));
        Controller controller = new Controller(
                loop,
                new Fabric8ApiServerClient(client, "lockstep"),
                watches,
                settings,
                policy,
                journal,
                entries -> Optional.of(CompletableFuture.completedFuture(null)),
                Optional.empty());
        controller.watchHandlers().forEach(watchHandler -> follow(watchHandler, journal));
        loop.post(() -> controller.begin(Optional.empty(), LeaderTakeover.Recovered.NOTHING));
    }

    /** Waits until a change to an object of any kind has had all of its effects. */
    void settle() {
        settle(heard.keySet());
    }

    /** Lets the time pass, or less of it if the condition comes true. */
    void pass(Duration time, BooleanSupplier enough) {
        Instant end = clock.instant().plus(time);
        while (clock.instant().isBefore(end) && !enough.getAsBoolean()) {
            Instant next = Collections.min(List.of(end, loop.ask(loop::nextWork), nodes.nextChange()));
            clock.advance(Duration.between(clock.instant(), next));
            settle(BUSY_KINDS);
        }
    }

    @Override
    public void close() {
        watches.close();
        loop.close();
    }

    private <T extends HasMetadata> void follow(WatchHandler<T> watchHandler, AccountingLog journal) {
        if (watchHandler.kind() == Event.class) {
            // No scenario has a spot interruption, and the operator is meant to miss all other Events.
            return;
        }
        Map<String, String> versions = heard.computeIfAbsent(watchHandler.kind(), kind -> new HashMap<>());
        Consumer<T> changed = object -> {
            versions.put(object.getMetadata().getUid(), object.getMetadata().getResourceVersion());
            if (object instanceof Job job) {
                journal.saw(job);
            }
        };
        Consumer<T> deleted = object -> versions.remove(object.getMetadata().getUid());
        watches.follow(new WatchHandler<>(
                watchHandler.kind(), changed.andThen(watchHandler.changed()), deleted.andThen(watchHandler.deleted())));
    }

    private void settle(Collection<Class<? extends HasMetadata>> kinds) {
        await("the operator and the nodes are at rest")
                .atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> atRest(kinds));
    }

    /** Nobody has work, and what each then knew is still all that there is. */
    private boolean atRest(Collection<Class<? extends HasMetadata>> kinds) {
        Optional<Map<Object, Map<String, String>>> known =
                loop.ask(() -> loop.nextWork().isAfter(clock.instant())
                        ? Optional.of(kinds.stream()
                                .collect(Collectors.toMap(kind -> kind, kind -> Map.copyOf(heard.get(kind)))))
                        : Optional.empty());
        return known.isPresent()
                && client.pods().inAnyNamespace().list().getItems().stream()
                        .allMatch(pod -> pod.getMetadata()
                                        .getResourceVersion()
                                        .equals(known.get()
                                                .get(Pod.class)
                                                .get(pod.getMetadata().getUid()))
                                && nodes.doneWith(pod))
                && kinds.stream()
                        .allMatch(kind -> versions(kind).equals(known.get().get(kind)));
    }

    private Map<String, String> versions(Class<? extends HasMetadata> kind) {
        return client.resources(kind).inAnyNamespace().list().getItems().stream()
                .map(HasMetadata::getMetadata)
                .collect(Collectors.toMap(ObjectMeta::getUid, ObjectMeta::getResourceVersion));
    }
}
