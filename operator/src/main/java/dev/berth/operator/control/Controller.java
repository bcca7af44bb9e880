package dev.berth.operator.control;

import dev.berth.api.Checkpoint;
import dev.berth.api.Job;
import dev.berth.operator.attempts.PodCleaner;
import dev.berth.operator.checkpoint.CheckpointStore;
import dev.berth.operator.checkpoint.PastOutcomes;
import dev.berth.operator.cluster.ApiServerClient;
import dev.berth.operator.cluster.KindWatcher;
import dev.berth.operator.cluster.WatchHandler;
import dev.berth.operator.config.Settings;
import dev.berth.operator.dependencies.DependencyTracker;
import dev.berth.operator.devices.Devices;
import dev.berth.operator.elastic.ElasticScaler;
import dev.berth.operator.inventory.Inventory;
import dev.berth.operator.inventory.NodeQuarantine;
import dev.berth.operator.inventory.Nodes;
import dev.berth.operator.inventory.PodProfiles;
import dev.berth.operator.inventory.Policies;
import dev.berth.operator.inventory.ResourceQuotas;
import dev.berth.operator.inventory.UnmanagedPods;
import dev.berth.operator.inventory.Volumes;
import dev.berth.operator.lifecycle.JobController;
import dev.berth.operator.lifecycle.JobIndex;
import dev.berth.operator.lifecycle.JobReconcilerFactory;
import dev.berth.operator.lifecycle.PreparedJobs;
import dev.berth.operator.loop.GuardedLoop;
import dev.berth.operator.loop.Loop;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.mirror.QueuedPods;
import dev.berth.operator.output.OutputCollector;
import dev.berth.operator.output.OutputCopier;
import dev.berth.operator.queueing.ReasonRefresher;
import dev.berth.operator.recording.HistoryFeed;
import dev.berth.operator.status.StatusWriteQueue;
import dev.berth.scheduler.Scheduler;
import dev.berth.scheduler.SchedulingPolicy;
import dev.berth.scheduler.SchedulingResult;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The operator's logic, whole, with no framework around it.
 *
 * <pre>
 * watches -> inventory and JobController -> engine -> attempts -> API server
 * </pre>
 *
 * Until {@link #begin}, it writes nothing and runs no pass: it must know every job and pod before it judges any.
 */
public final class Controller {
    private static final Logger LOG = Logger.getLogger(Controller.class);

    private final GuardedLoop loop;
    private final ControllerListener listener;
    private final Scheduler scheduler;
    private final ReconcileTrigger pass;
    private final Nodes nodes;

    private final Policies policies;
    private final Volumes volumes = new Volumes();
    private final PodProfiles profiles = new PodProfiles();
    private final ResourceQuotas quotas = new ResourceQuotas();

    private final ReasonRefresher refresher;
    private final CheckpointStore checkpoints;
    private final HistoryFeed historyFeed;
    private final JobController jobs;
    private final ElasticScaler scaler;

    private final Standby standby;
    private final Map<String, Pod> earlyPods = new HashMap<>();
    private @Nullable PolicyStatuses statuses;
    private boolean begun;

    @SuppressWarnings("NullAway.Init") // The parts call back into each other, but only once all exist.
    public Controller(
            Loop unguarded,
            ApiServerClient api,
            KindWatcher watcher,
            Settings settings,
            SchedulingPolicy policy,
            ControllerListener listener,
            HistoryFeed.Sink history,
            Optional<OutputCopier> outputCopier) {
        this.loop = new GuardedLoop(unguarded, this::failed);
        this.listener = listener;
        this.scheduler = new Scheduler(policy);
        this.pass = new ReconcileTrigger(loop, this::schedule);
        this.nodes =
                new Nodes(scheduler, settings.gpus(), new Devices(scheduler, settings.gpus(), new DeviceChanges()));

        this.policies = new Policies(scheduler, settings.gpus());
        this.refresher = new ReasonRefresher(loop);
        PastOutcomes outcomes = new PastOutcomes();
        this.checkpoints = new CheckpointStore(loop, api, scheduler, outcomes, this::idsReserved);
        this.scaler = new ElasticScaler(loop, api, settings, scheduler, nodes, policies, this::requestPass);
        this.historyFeed = new HistoryFeed(loop, history, policies::partitions);

        var output = new OutputCollector(loop, outputCopier);
        var cleaner = new PodCleaner(loop, api, settings, output::awaits, this::podVanished);
        var unmanagedPods = new UnmanagedPods(
                loop,
                scheduler,
                policies,
                settings.gpus(),
                profiles,
                nodes.devices().claims(),
                this::requestPass);
        var queuedPods = new QueuedPods(loop, api, watcher, settings, unmanagedPods);

        var index = new JobIndex();
        var inventory = new Inventory(nodes, policies, volumes, quotas, profiles, unmanagedPods);
        var quarantine = new NodeQuarantine(loop, nodes, this::requestPass);
        var dependencies = new DependencyTracker(loop, index, outcomes);
        var statusQueue = new StatusWriteQueue(loop);
        Runnable requestPass = this::requestPass;
        Function<Loop, JobReconcilerFactory> reconcilersOn = jobsLoop -> new JobReconcilerFactory(
                jobsLoop,
                api,
                settings,
                scheduler,
                requestPass,
                inventory,
                quarantine,
                cleaner,
                queuedPods,
                index,
                dependencies,
                refresher,
                statusQueue,
                checkpoints,
                historyFeed,
                output,
                listener);
        this.jobs = new JobController(
                reconcilersOn.apply(loop),
                loop,
                index,
                checkpoints,
                cleaner,
                unmanagedPods,
                queuedPods,
                refresher,
                listener);
        this.standby = new Standby(loop, nodes, policies, new PreparedJobs(loop, reconcilersOn, index, dependencies));
    }

    public List<WatchHandler<?>> watchHandlers() {
        List<WatchHandler<?>> watchHandlers = new ArrayList<>();
        watchHandlers.add(nodes.watchHandler(this::nodesChanged, jobs::nodeLost));
        watchHandlers.add(nodes.interruptionHandler(jobs::nodeLost));
        watchHandlers.addAll(policies.watchHandlers(() -> {
            statuses = null;
            standby.policyChanged();
            jobs.policyChanged();
            requestPass();
        }));
        watchHandlers.addAll(volumes.watchHandlers(jobs::volumesChanged));
        watchHandlers.add(profiles.watchHandler(jobs::namespaceRelabelled));
        watchHandlers.add(quotas.watchHandler(jobs::quotasChanged));
        watchHandlers.add(onceBegun(
                new WatchHandler<>(Job.class, jobs::changed, jobs::deleted),
                new WatchHandler<>(Job.class, standby::changed, standby::deleted)));
        watchHandlers.add(nodes.devices()
                .claims()
                .tap(scaler.tap(onceBegun(
                        new WatchHandler<>(Pod.class, jobs::podChanged, jobs::podDeleted),
                        WatchHandler.into(Pod.class, earlyPods, () -> {})))));
        return watchHandlers.stream().<WatchHandler<?>>map(this::guarded).toList();
    }

    /** The further handlers for a cluster that serves dynamic resource allocation. */
    public List<WatchHandler<?>> deviceHandlers() {
        return nodes.devices().watchHandlers().stream()
                .<WatchHandler<?>>map(this::guarded)
                .toList();
    }

    /** The Jobs that have been gathered and that, by their status, have yet to end. */
    public List<Job> unfinished() {
        return standby.jobs().stream()
                .filter(job ->
                        job.getStatus() == null || !job.getStatus().state().finished())
                .toList();
    }

    /** Call on the loop while another replica leads, when every watch has delivered what exists. */
    public void standBy() {
        // The engine can tell no job why it waits until the first pass.
        refresher.beforePass();
        standby.prepare();
    }

    /** Call on the loop, when every watch has delivered all that happened before the Checkpoint was signed. */
    public void begin(Optional<Checkpoint> checkpoint, LeaderTakeover.Recovered recovered) {
        // The watch may not yet have brought them.
        recovered.jobs().forEach(standby::rewritten);
        long highestId = standby.jobs().stream()
                .map(Job::getStatus)
                .filter(Objects::nonNull)
                .mapToLong(status -> status.id()
                        + (status.array() == null ? 0 : status.array().total() - 1))
                .max()
                .orElse(0);
        List<Job> unprepared = standby.end();
        scaler.beforePass();
        checkpoints.restore(checkpoint, Math.max(highestId, recovered.highestId()));
        jobs.resume(unprepared, earlyPods.values(), checkpoints.asOf());
        earlyPods.clear();
        begun = true;
        requestPass();
    }

    /** One view serves many objects, as walking the account tree for each would take long. */
    public PolicyStatuses statuses() {
        if (statuses == null || statuses.asOf().plusSeconds(1).isBefore(loop.now())) {
            statuses = new PolicyStatuses(scheduler, policies, scaler, loop.now());
        }
        return statuses;
    }

    public LoopState view() {
        return new LoopState(scheduler, jobs, policies, nodes, historyFeed, loop.now());
    }

    private void requestPass() {
        if (begun) {
            refresher.beforePass();
            pass.wake();
        }
    }

    private void nodesChanged() {
        standby.nodesChanged();
        requestPass();
    }

    private void schedule() {
        scaler.beforePass();
        SchedulingResult decisions = listener.around(() -> scheduler.schedule(loop.now()));
        jobs.carryOut(decisions);
        scaler.afterPass();
        Optional.ofNullable(decisions.wakeAt()).ifPresent(pass::runBy);
    }

    private void failed(RuntimeException error) {
        LOG.error("The operator met an internal error", error);
        listener.internalError();
    }

    private <T extends HasMetadata> WatchHandler<T> guarded(WatchHandler<T> watchHandler) {
        return new WatchHandler<>(
                watchHandler.kind(),
                watchHandler.scope(),
                object -> loop.run(() -> watchHandler.changed().accept(object)),
                object -> loop.run(() -> watchHandler.deleted().accept(object)));
    }

    private void idsReserved() {
        jobs.number();
    }

    private void podVanished(Pod pod) {
        jobs.podDeleted(pod);
    }

    private <T extends HasMetadata> WatchHandler<T> onceBegun(WatchHandler<T> live, WatchHandler<T> gathering) {
        return new WatchHandler<>(
                live.kind(),
                object -> (begun ? live : gathering).changed().accept(object),
                object -> (begun ? live : gathering).deleted().accept(object));
    }

    private final class DeviceChanges implements Devices.Listener {
        @Override
        public void nodeChanged(String node) {
            nodes.offerAgain(node);
            requestPass();
        }

        @Override
        public void needsChanged() {
            jobs.volumesChanged();
        }

        @Override
        public void deviceLost() {
            jobs.nodeLost();
        }

        @Override
        public void roomChanged() {
            requestPass();
        }
    }
}
