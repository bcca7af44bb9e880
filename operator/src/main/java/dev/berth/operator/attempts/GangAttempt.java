package dev.berth.operator.attempts;

import dev.berth.api.ActionRequest;
import dev.berth.api.AttemptRecord;
import dev.berth.api.EndReason;
import dev.berth.api.JobState;
import dev.berth.api.Outcome;
import dev.berth.mapping.AllocationMapping;
import dev.berth.mapping.ResourceCounter;
import dev.berth.operator.inventory.Nodes;
import dev.berth.operator.loop.RetryingCall;
import dev.berth.operator.pods.PodStates;
import dev.berth.scheduler.TimeLimit;
import dev.berth.slurm.Signal;
import dev.berth.slurm.WarningSignal;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An attempt whose pods Berth creates. They are one gang, and the first that fails ends it. */
public final class GangAttempt extends Attempt {
    /** The engine counts whole seconds, both for a start and for an end. */
    private static final Duration ROUNDING = Duration.ofSeconds(2);

    private final Nodes nodes;
    private final PodCleaner cleaner;
    private final Duration startAllowance;
    private final PodSource source;
    private final Gang gang;
    private final RetryingCall call;
    private final GangBinder release;
    private final AgentSignaller signaller;
    private final StartDeadline startDeadline;
    private final AttemptThrottle.Steps throttles;
    private @Nullable Instant startBy;
    private @Nullable NodeReclaim reclaim;
    private @Nullable Duration uncheckedAbsence;
    private boolean mayHaveRunUnseen;
    private boolean mayHaveCreated;

    public GangAttempt(
            AttemptContext context,
            AttemptRecord record,
            PodSource source,
            AttemptThrottle.Steps throttles,
            Consumer<Attempt> listener) {
        super(context, record, listener);
        this.nodes = context.nodes();
        this.cleaner = context.cleaner();
        this.startAllowance = context.settings().startDeadline();
        this.source = source;
        this.throttles = throttles;

        Supplier<RetryingCall> calls = () -> new RetryingCall(context.loop(), trigger, context.flow());
        this.call = calls.get();
        this.signaller = new AgentSignaller(
                context.loop(), context.api(), new RetryingCall(context.loop(), trigger, context.stopFlow()));
        this.gang = new Gang(source.podNames(), allocation().podPlaces(), calls);
        this.release = new GangBinder(
                context.api(), nodes, new ResourceCounter(context.settings().gpus()), scheduler, source, gang);
        // Pods that an earlier operator never made get their full time.
        this.startDeadline = new StartDeadline(trigger, adoptedAt, startAllowance);
    }

    @Override
    public void resume(Instant unwatchedSince) {
        uncheckedAbsence = Duration.between(Collections.max(List.of(unwatchedSince, record().placedAt())), adoptedAt);
        mayHaveCreated = true;
        super.resume(unwatchedSince);
    }

    @Override
    public List<Pod> pods() {
        return gang.pods();
    }

    @Override
    public boolean ran() {
        // An agent starts its script only once the whole gang runs.
        return record().startedAt() != null
                || mayHaveRunUnseen
                || (!(source.runsAgent() && gang.size() > 1) && gang.members().anyMatch(GangMember::began));
    }

    @Override
    public Optional<Outcome> obstacle() {
        return startDeadline.obstacle();
    }

    @Override
    public Optional<AdmissionAdditions> mutation() {
        return release.mutation();
    }

    @Override
    public boolean saw(Pod pod, boolean deleted) {
        Optional<GangMember> member = gang.named(pod);
        member.ifPresent(own -> {
            if (deleted) {
                own.lost(pod);
            } else {
                own.saw(pod);
            }
            trigger.wake();
        });
        return member.isPresent();
    }

    @Override
    public void mustStartBy(Instant latest) {
        startBy = latest.plus(ROUNDING);
    }

    @Override
    public boolean signal(Signal signal, ActionRequest.Target target) {
        boolean heard = hasRunningAgent();
        if (heard) {
            signaller.signal(signal, target);
            trigger.wake();
        }
        return heard;
    }

    @Override
    public Optional<TimeLimit> maxTimeLimit() {
        return gang.backstop()
                .filter(deadline -> record().outcome() == null)
                .map(deadline -> TimeLimit.of(deadline.minus(startAllowance).minus(gang.grace())));
    }

    @Override
    public void close() {
        super.close();
        throttles.explaining().leave(this);
        throttles.ending().leave(this);
        if (mayHaveCreated) {
            source.cleanUp();
        }
    }

    @Override
    protected Optional<Outcome> advance() {
        Optional<Outcome> vanished = vanished();
        Optional<Outcome> found = reclaimed()
                .or(gang::observedOutcome)
                .or(() -> vanished)
                .or(this::nodeLost)
                .or(this::launch);
        if (record().startedAt() == null && gang.members().allMatch(GangMember::began)) {
            started(gang.beganAt());
            source.started();
        }

        Optional<Outcome> outcome = found.or(() -> record().startedAt() == null ? stuckStarting() : pastTimeLimit());
        outcome.filter(Outcome::unplaced)
                .ifPresent(cause -> throttles.creating().stopThoseBehind(this, cause));
        if (outcome.isEmpty() && hasRunningAgent()) {
            signaller.deliver(gang, record());
        }
        return outcome;
    }

    @Override
    protected Optional<Outcome> observedOutcome() {
        return gang.observedOutcome();
    }

    @Override
    protected boolean hasRoomForMessage() {
        return throttles.explaining().admits(this);
    }

    @Override
    protected Duration podGrace() {
        return gang.grace();
    }

    @Override
    protected void windDown(Outcome outcome) {
        throttles.creating().leave(this);
        if (call.underWay() || gang.members().anyMatch(member -> member.call.underWay())) {
            return;
        }

        if (abandoned() || gang.members().allMatch(GangMember::quiet)) {
            conclude(outcome);
        } else if (outcomeStored()) {
            gang.pods().stream().filter(pod -> !PodStates.terminal(pod)).forEach(pod -> cleaner.stop(pod, grace()));
            if (graceOver()) {
                conclude(outcome);
            }
        }
    }

    private boolean hasRunningAgent() {
        return record().startedAt() != null && record().outcome() == null && source.runsAgent();
    }

    /** Looks once, after a restart, for pods that went while nobody watched. */
    private Optional<Outcome> vanished() {
        if (uncheckedAbsence == null) {
            return Optional.empty();
        }
        Optional<Outcome> observedOutcome =
                MissingPods.observedOutcome(gang, record(), nodes, uncheckedAbsence, source.runsAgent());
        uncheckedAbsence = null;
        mayHaveRunUnseen = observedOutcome.isPresent();
        return observedOutcome;
    }

    /** A script that ends upon its warning has saved its work and not finished it, so it too runs again. */
    private Optional<Outcome> reclaimed() {
        if (reclaim == null
                && gang.observedOutcome()
                        .filter(observedOutcome -> !observedOutcome.interruption())
                        .isEmpty()) {
            WarningSignal signal =
                    source.warningSignal().filter(any -> hasRunningAgent()).orElse(null);
            reclaim = NodeReclaim.of(gang, nodes, signal, now()).orElse(null);
            Optional.ofNullable(reclaim).ifPresent(announced -> announced.warn(signaller));
        }
        return Optional.ofNullable(reclaim)
                .filter(due -> gang.observedOutcome().or(this::nodeLost).isPresent() || trigger.reached(due.stopAt()))
                .map(NodeReclaim::outcome);
    }

    private Optional<Outcome> nodeLost() {
        return gang.members()
                .filter(member -> member.observedOutcome().isEmpty() && !nodes.exists(member.node))
                .findFirst()
                .map(member -> Outcome.of(JobState.NODE_FAIL, "NodeDown", "Node " + member.node + " was removed."));
    }

    private Optional<Outcome> stuckStarting() {
        Optional<Outcome> obstacle = gang.obstacle()
                .or(() -> release.delay().or(source::delay).map(why -> Outcome.of(JobState.PENDING, "Starting", why)));
        if (startDeadline.note(obstacle, now())) {
            update(record());
        }
        if (startBy != null && gang.members().noneMatch(GangMember::began) && trigger.reached(startBy)) {
            return Optional.of(EndReason.BACKFILL_MISSED.outcome(
                    "Its pods were too slow to start for it to end before a job that is ahead of it."));
        }
        // A queued pod is expected to wait for room.
        return startDeadline
                .unschedulable(() -> !source.queued())
                .or(() -> gang.members()
                        .filter(member -> !member.began())
                        .findFirst()
                        .flatMap(slow -> startDeadline.missedBy(slow.name, slow.node)));
    }

    private Optional<Outcome> launch() {
        if (!everStored() || record().startedAt() != null) {
            return Optional.empty();
        }
        if (!gang.members().allMatch(GangMember::everSeen)) {
            return createPods();
        }
        throttles.creating().leave(this);
        startDeadline.resume(now());
        if (gang.released()) {
            return Optional.empty();
        }
        Optional<Outcome> failure = release.advance(storedRecord().orElseThrow());
        if (record().releasedAt() == null) {
            release.admitted()
                    .ifPresent(admitted ->
                            update(AllocationMapping.resized(record(), admitted).released(now())));
        }
        return failure;
    }

    private Optional<Outcome> createPods() {
        if (!throttles.creating().admitsOrQueues(this)) {
            startDeadline.pause();
            return Optional.empty();
        }
        startDeadline.resume(now());
        mayHaveCreated = true;
        return source.provide(gang.members().toList(), call);
    }

    private void conclude(Outcome decided) {
        if (ran() && !throttles.ending().admitsOrQueues(this)) {
            return;
        }
        // A script that hears of its time limit may use its grace period to requeue itself.
        Outcome outcome = gang.members()
                .flatMap(member -> member.exit().flatMap(PodOutcomes::requeue).stream())
                .findFirst()
                // An end may be seen after the limit, as when the API server was down.
                .or(() -> Optional.ofNullable(record().limitSeconds()).flatMap(gang::successWithin))
                .filter(instead -> decided.state() == JobState.TIMEOUT)
                .orElse(decided);
        Outcome complete = outcome.exitCode() == null
                ? outcome.withExitCode(gang.exitCode().orElse(null))
                : outcome;
        end(StepRecords.addedTo(record(), gang), complete, gang.finishedAt());
    }
}
