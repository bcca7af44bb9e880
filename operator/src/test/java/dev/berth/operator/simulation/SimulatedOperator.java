package dev.berth.operator.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.berth.api.AttemptRecord;
import dev.berth.api.Job;
import dev.berth.mapping.GpuNames;
import dev.berth.operator.cluster.KindWatcher;
import dev.berth.operator.cluster.WatchHandler;
import dev.berth.operator.config.NotificationRoutes;
import dev.berth.operator.config.Settings;
import dev.berth.operator.control.Controller;
import dev.berth.operator.control.ControllerListener;
import dev.berth.operator.control.LeaderTakeover;
import dev.berth.operator.output.OutputCopier;
import dev.berth.scheduler.SchedulingPolicy;
import dev.berth.scheduler.SchedulingResult;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One life of the real controller. Its watches lag, each kind by itself but in order. */
final class SimulatedOperator implements ControllerListener {
    private static final Settings SETTINGS = new Settings(
            Optional.empty(),
            "cluster.local",
            NotificationRoutes.NONE,
            GpuNames.DEFAULT,
            Optional.empty(),
            Optional.empty(),
            Duration.ofMinutes(2),
            5,
            Duration.ofSeconds(30),
            20,
            Optional.empty(),
            new Settings.Workloads(Set.of("berth", "scheduler-plugins-scheduler"), Duration.ofMinutes(1)));

    private final VirtualTime time;
    private final FaultyLoop loop;
    private final Runnable onInternalError;
    private final SimulatedApi api;
    private final Controller controller;
    private Instant lastDelivery = Instant.MIN;
    private boolean leading;

    SimulatedOperator(ObjectStore store, VirtualTime time, BooleanSupplier fault) {
        this(store, time, fault, SimulatedOperator::failTest, Optional.empty());
    }

    SimulatedOperator(
            ObjectStore store,
            VirtualTime time,
            BooleanSupplier fault,
            Runnable onInternalError,
            Optional<OutputCopier> output) {
        this(store, time, new FaultyLoop(time, fault), onInternalError, output);
        begin();
    }

    private SimulatedOperator(
            ObjectStore store,
            VirtualTime time,
            FaultyLoop loop,
            Runnable onInternalError,
            Optional<OutputCopier> output) {
        this.onInternalError = onInternalError;
        this.time = time;
        this.loop = loop;
        this.api = new SimulatedApi(store, time);
        this.controller = new Controller(
                loop,
                api,
                (kind, handler) -> followKind(store, kind, handler),
                SETTINGS,
                SchedulingPolicy.builder().halfLife(Duration.ZERO).build(),
                this,
                entries -> {
                    assertThat(leading).as("only the leader writes history").isTrue();
                    return Optional.of(CompletableFuture.completedFuture(null));
                },
                output);

        controller.deviceHandlers().forEach(watchHandler -> follow(store, watchHandler));
        controller.watchHandlers().forEach(watchHandler -> follow(store, watchHandler));
    }

    /** One that fails the test if it makes a request before it takes over. */
    static SimulatedOperator standby(ObjectStore store, VirtualTime time, BooleanSupplier fault) {
        var standby = new SimulatedOperator(
                store, time, new FaultyLoop(time, fault), SimulatedOperator::failTest, Optional.empty());
        standby.loop.allowRequests(false);
        standby.controller.standBy();
        return standby;
    }

    /** Begins once its watches have caught up with this moment. */
    void takeOver() {
        loop.at(lastDelivery, this::begin);
    }

    /** The names of the Jobs that it has taken on. */
    List<String> jobs() {
        return controller.view().jobs().objects().stream()
                .map(job -> job.getMetadata().getName())
                .toList();
    }

    private void begin() {
        leading = true;
        loop.allowRequests(true);
        controller.begin(api.checkpoint(), LeaderTakeover.Recovered.NOTHING);
    }

    private static void failTest() {
        fail("The operator met an internal error; see the log");
    }

    void limitEachFlowToOneRequestIn(Duration interval) {
        loop.limitEachFlowToOneRequestIn(interval);
    }

    void crash() {
        loop.crash();
    }

    private void followKind(
            ObjectStore store, KindWatcher.GroupKind kind, WatchHandler<GenericKubernetesResource> handler) {
        if (store.forbids("list", kind.kind())) {
            throw new ApiServerError(403, "it is forbidden");
        }

        Predicate<HasMetadata> wanted = object -> KindWatcher.GroupKind.of(object.getApiVersion(), object.getKind())
                .equals(kind);
        follow(
                store,
                new WatchHandler<GenericKubernetesResource>(
                        GenericKubernetesResource.class,
                        object -> Optional.of(object).filter(wanted).ifPresent(handler.changed()),
                        object -> Optional.of(object).filter(wanted).ifPresent(handler.deleted())));
    }

    private <T extends HasMetadata> void follow(ObjectStore store, WatchHandler<T> watchHandler) {
        store.list(watchHandler.kind()).forEach(watchHandler.changed());
        Queue<Instant> deliveries = new ArrayDeque<>();
        store.watch((object, deleted) -> {
            if (watchHandler.kind().isInstance(object)) {
                deliveries.add(time.sometimeWithin(loop.delay()));
                lastDelivery = Collections.max(List.of(lastDelivery, Collections.max(deliveries)));
                // News never overtakes what is still on its way.
                loop.at(Collections.max(deliveries), () -> {
                    deliveries.remove();
                    (deleted ? watchHandler.deleted() : watchHandler.changed())
                            .accept(watchHandler.kind().cast(object));
                });
            }
        });
    }

    @Override
    public SchedulingResult around(Supplier<SchedulingResult> pass) {
        return pass.get();
    }

    @Override
    public void attemptEnded(Job job, AttemptRecord attempt) {}

    @Override
    public void statusWriteFailed() {}

    @Override
    public void internalError() {
        onInternalError.run();
    }
}
