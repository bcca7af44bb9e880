package dev.berth.operator.checkpoint;

import static java.util.Objects.requireNonNullElse;

import dev.berth.api.Checkpoint;
import dev.berth.api.CheckpointSpec;
import dev.berth.operator.cluster.ApiServerClient;
import dev.berth.operator.loop.ApiFailure;
import dev.berth.operator.loop.Loop;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.loop.RetryingCall;
import dev.berth.scheduler.BudgetUse;
import dev.berth.scheduler.Scheduler;
import dev.berth.scheduler.UsageSnapshot;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the job ID counter, past usage and past outcomes in the Checkpoint object. IDs are reserved in blocks by
 * compare-and-swap, so none is used twice, and a restart skips the rest of a block.
 */
public final class CheckpointStore {
    private static final Logger LOG = Logger.getLogger(CheckpointStore.class);
    private static final int BLOCK = 1000;

    /** A job's status covers its run time while the job exists, so this bounds what a crash loses of deleted jobs. */
    private static final Duration AFTER_A_JOB = Duration.ofSeconds(5);

    /** Until their ends are stored, the engine goes on charging attempts that ended while no operator ran. */
    private static final Duration CATCHING_UP = Duration.ofSeconds(5);

    private static final Duration REGULARLY = Duration.ofMinutes(1);

    private final Loop loop;
    private final ApiServerClient api;
    private final Scheduler scheduler;
    private final PastOutcomes outcomes;
    private final Runnable moreIds;
    private final ReconcileTrigger trigger;
    private final RetryingCall call;

    private Optional<Checkpoint> stored = Optional.empty();
    private boolean stale;
    private long nextId = 1;
    private long reservedBelow = 1;
    private int wanted;
    private Instant saveBy = Instant.MAX;
    private Instant caughtUpAt = Instant.MIN;

    public CheckpointStore(
            Loop loop, ApiServerClient api, Scheduler scheduler, PastOutcomes outcomes, Runnable moreIds) {
        this.loop = loop;
        this.api = api;
        this.scheduler = scheduler;
        this.outcomes = outcomes;
        this.moreIds = moreIds;
        this.trigger = new ReconcileTrigger(loop, this::advance);
        this.call = new RetryingCall(loop, trigger, "checkpoint");
    }

    /** The highest ID of any existing job guards against a checkpoint that was lost. */
    public void restore(Optional<Checkpoint> checkpoint, long highestId) {
        stored = checkpoint;
        nextId = highestId + 1;
        reservedBelow = nextId;
        caughtUpAt = loop.now().plus(CATCHING_UP);
        checkpoint.map(Checkpoint::getSpec).map(CheckpointStore::usageOf).ifPresent(scheduler::restoreUsage);
        checkpoint.map(Checkpoint::getSpec).map(CheckpointSpec::outcomes).ifPresent(outcomes::restore);
        trigger.wake();
    }

    /** The time up to which usage is safely stored. */
    public Instant asOf() {
        return stored.map(checkpoint -> checkpoint.getSpec().asOf()).orElse(Instant.EPOCH);
    }

    /** Whether usage and outcomes are stored up to a time. */
    public boolean covers(Instant time) {
        return time.isBefore(asOf());
    }

    /** The first of so many consecutive IDs, or none until more are reserved. */
    public OptionalLong take(int count) {
        boolean enough = reservedBelow - nextId >= count;
        wanted = enough ? 0 : count;
        nextId += enough ? count : 0;
        if (runningLow()) {
            trigger.wake();
        }
        return enough ? OptionalLong.of(nextId - count) : OptionalLong.empty();
    }

    public void usageChanged() {
        saveWithin(AFTER_A_JOB);
    }

    private void saveWithin(Duration delay) {
        saveBy = Collections.min(List.of(saveBy, loop.now().plus(delay)));
        trigger.runBy(saveBy);
    }

    private boolean runningLow() {
        return reservedBelow - nextId < Math.max(wanted, BLOCK / 2);
    }

    private void advance() {
        if (stale) {
            call.run(
                    api::checkpoint,
                    current -> {
                        stored = current;
                        stale = false;
                    },
                    this::failed);
        } else if (call.ready() && (runningLow() || trigger.reached(saveBy))) {
            save();
        }
    }

    private void save() {
        long first = Math.max(
                reservedBelow,
                stored.map(checkpoint -> checkpoint.getSpec().nextJobId()).orElse(1L));
        long limit = runningLow() ? first + BLOCK + wanted : first;
        Checkpoint next = new Checkpoint();
        next.setMetadata(stored.map(Checkpoint::getMetadata)
                .orElseGet(
                        () -> new ObjectMetaBuilder().withName(Checkpoint.NAME).build()));
        boolean catchingUp = loop.now().isBefore(caughtUpAt);
        UsageSnapshot usage = stored.filter(checkpoint -> catchingUp)
                .map(checkpoint -> usageOf(checkpoint.getSpec()))
                .orElseGet(() -> scheduler.usage(loop.now()));
        next.setSpec(new CheckpointSpec(
                limit,
                usage.asOf(),
                usage.entries().stream().map(CheckpointStore::store).toList(),
                outcomes.checkpoint(),
                usage.meanRun() == null ? null : store(usage.meanRun())));
        boolean exists = stored.isPresent();
        saveBy = catchingUp ? caughtUpAt : loop.now().plus(REGULARLY);
        call.run(
                () -> exists ? api.update(next) : api.create(next),
                saved -> {
                    stored = Optional.of(saved);
                    // Whatever lies between the two blocks may have been handed out by someone else.
                    nextId = first == reservedBelow ? nextId : first;
                    reservedBelow = limit;
                    moreIds.run();
                },
                this::failed);
    }

    private void failed(ApiFailure failure) {
        LOG.warnf("Could not save the checkpoint: %s", failure.message());
        stale = true;
        saveWithin(Duration.ZERO);
    }

    private static CheckpointSpec.Usage store(UsageSnapshot.Entry entry) {
        return new CheckpointSpec.Usage(
                entry.account(),
                entry.user(),
                entry.usage(),
                entry.recentUsage() < 1 ? null : Math.round(entry.recentUsage()),
                entry.waitingSince(),
                store(entry.month()),
                store(entry.quarter()),
                entry.runTimes() == null ? null : store(entry.runTimes()));
    }

    private static CheckpointSpec.Spent store(BudgetUse spent) {
        return new CheckpointSpec.Spent(
                spent.billingSeconds(),
                spent.gpuSeconds(),
                spent.gpuTypeSeconds().isEmpty() ? null : new TreeMap<>(spent.gpuTypeSeconds()));
    }

    private static UsageSnapshot usageOf(CheckpointSpec spec) {
        return new UsageSnapshot(
                spec.asOf(),
                Stream.ofNullable(spec.usage())
                        .flatMap(List::stream)
                        .map(usage -> new UsageSnapshot.Entry(
                                usage.account(),
                                usage.user(),
                                usage.billingSeconds(),
                                (double) requireNonNullElse(usage.recentBillingSeconds(), 0L),
                                usage.waitingSince(),
                                read(usage.month()),
                                read(usage.quarter()),
                                usage.runTimes() == null ? null : read(usage.runTimes())))
                        .toList(),
                spec.meanRun() == null ? null : read(spec.meanRun()));
    }

    private static CheckpointSpec.MeanRun store(UsageSnapshot.MeanRun mean) {
        return new CheckpointSpec.MeanRun(mean.seconds(), mean.weight(), mean.jobs());
    }

    private static UsageSnapshot.MeanRun read(CheckpointSpec.MeanRun mean) {
        return new UsageSnapshot.MeanRun(mean.seconds(), mean.billingSeconds(), mean.jobs());
    }

    private static CheckpointSpec.RunTimes store(UsageSnapshot.RunTimes runTimes) {
        return new CheckpointSpec.RunTimes(
                runTimes.ofAnyLimit(),
                store(runTimes.byLimit()),
                runTimes.longestByLimit().isEmpty() ? null : store(runTimes.longestByLimit()));
    }

    private static Map<String, Long> store(Map<Long, Long> byLimit) {
        Map<String, Long> stored = new TreeMap<>();
        byLimit.forEach((limit, seconds) -> stored.put(limit.toString(), seconds));
        return stored;
    }

    private static UsageSnapshot.RunTimes read(CheckpointSpec.RunTimes runTimes) {
        return new UsageSnapshot.RunTimes(
                runTimes.seconds(), read(runTimes.byLimit()), read(runTimes.longestByLimit()));
    }

    /** A prediction is not worth failing for, so a limit that was edited into nonsense is left out. */
    private static Map<Long, Long> read(@Nullable Map<String, Long> stored) {
        Map<Long, Long> byLimit = new TreeMap<>();
        requireNonNullElse(stored, Map.<String, Long>of()).forEach((limit, seconds) -> {
            if (limit.matches("[1-9][0-9]{0,17}")) {
                byLimit.put(Long.valueOf(limit), seconds);
            }
        });
        return byLimit;
    }

    private static BudgetUse read(CheckpointSpec.@Nullable Spent spent) {
        return spent == null
                ? BudgetUse.NOTHING
                : new BudgetUse(
                        spent.billingSeconds(),
                        spent.gpuSeconds(),
                        requireNonNullElse(spent.gpuTypeSeconds(), Map.of()));
    }
}
