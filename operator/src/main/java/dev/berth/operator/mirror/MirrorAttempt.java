package dev.berth.operator.mirror;

import static java.util.Objects.requireNonNullElse;

import dev.berth.api.AttemptRecord;
import dev.berth.api.EndReason;
import dev.berth.api.JobState;
import dev.berth.api.Outcome;
import dev.berth.operator.attempts.Attempt;
import dev.berth.operator.attempts.AttemptContext;
import dev.berth.operator.attempts.PodOutcomes;
import dev.berth.operator.attempts.StartDeadline;
import dev.berth.operator.loop.RetryingCall;
import dev.berth.operator.mirror.Slots.Slot;
import dev.berth.operator.owners.Owner;
import dev.berth.operator.pods.PodStates;
import dev.berth.scheduler.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of other controllers' pods. It releases a gang into its slots, all or none. After that, pods that replace others or
 * come late take slots that are free, and a slot that stays free for the hold time is given back.
 */
final class MirrorAttempt extends Attempt {
    /** Pods that fit no slot need this long to join the queue, where they are first in line for the room that is given back. */
    private static final Duration HANDOVER = Duration.ofSeconds(2);

    /** Some owners leave their workers running when they have finished. Others need a moment to remove them. */
    private static final Duration LEFTOVER_PATIENCE = Duration.ofMinutes(1);

    private static final Duration BETWEEN_LOOKS_AT_LOADING = Duration.ofSeconds(1);

    private final AttemptContext context;
    private final QueuedPods registry;
    private final MirroredPods pods;
    private final PodPlacement placement;
    private final String jobUid;
    private final BooleanSupplier wholeJobCancelled;
    private final Duration holdTime;
    private final Slots slots;
    private final WorkloadStop stop;
    private final StartDeadline startDeadline;
    private final Map<QueuedPod, PodRelease> releases = new LinkedHashMap<>();

    private @Nullable Instant ownerFinishedAt;

    private Instant giveBackBy = Instant.MAX;
    private boolean heldRoomWithoutPods;

    private Optional<Outcome> ownEnd = Optional.empty();

    MirrorAttempt(
            AttemptContext context,
            QueuedPods registry,
            MirroredPods pods,
            PodPlacement placement,
            String jobUid,
            BooleanSupplier wholeJobCancelled,
            AttemptRecord record,
            Consumer<Attempt> listener) {
        super(context, record, listener);
        this.context = context;
        this.registry = registry;
        this.pods = pods;
        this.placement = placement;
        this.jobUid = jobUid;
        this.wholeJobCancelled = wholeJobCancelled;
        this.holdTime = context.settings().workloads().holdTime();
        this.slots = new Slots(record, this::wake);
        this.stop =
                new WorkloadStop(context.loop(), context.api(), registry.events(), trigger, context.stopFlow(), jobUid);

        this.startDeadline =
                new StartDeadline(trigger, adoptedAt, context.settings().startDeadline());
        registry.open(key(), slots);
    }

    /** Whether its pods ended it in this state, so that Berth has nothing to stop. */
    boolean endedByItself(JobState state) {
        return ownEnd.filter(own -> own.state() == state).isPresent();
    }

    Stream<QueuedPod> livePods() {
        return slots.livePods();
    }

    @Override
    public boolean ran() {
        return record().startedAt() != null || slots.members().stream().anyMatch(QueuedPod::began);
    }

    @Override
    public Optional<Outcome> obstacle() {
        return startDeadline.obstacle();
    }

    /** Another controller's pods cannot be put back, so they go on. */
    @Override
    public void mustStartBy(Instant latest) {}

    @Override
    public void close() {
        super.close();
        pods.group().setBeyondGang(List.of());
        registry.close(key());
    }

    @Override
    protected Optional<Outcome> advance() {
        if (!everStored()) {
            return Optional.empty();
        }

        if (pods.loading()) {
            trigger.runWithin(BETWEEN_LOOKS_AT_LOADING);
        }
        slots.vacateFinished(now());
        if (slots.members().isEmpty() && record().startedAt() == null) {
            Optional<Outcome> refusal = assignAll();
            if (slots.members().isEmpty()) {
                return refusal;
            }
        }
        if (pods.spec().gang() && !assignLatecomers()) {
            return Optional.of(
                    EndReason.EVICTED.outcome("All of its pods were lost, and its nodes cannot take the new ones."));
        }

        releases.keySet().removeIf(pod -> !pod.held() || pod.done());
        List<Outcome> failures = releases.values().stream()
                .flatMap(release -> release.advance().stream())
                .toList();
        noteStart();
        giveBackIdleRoom();
        return observedOutcome()
                .or(() -> failures.stream().findFirst())
                .or(this::outlivedOwner)
                .or(() -> record().startedAt() == null ? stuckStarting() : pastTimeLimit());
    }

    /** Empty while a pod runs, or may yet come. */
    @Override
    protected Optional<Outcome> observedOutcome() {
        if (slots.livePods().findAny().isPresent() || (slots.members().isEmpty() && record().startedAt() == null)) {
            return Optional.empty();
        }

        boolean mayBeReplaced =
                pods.spec().gang() && (slots.vacant().findAny().isPresent() || pods.loading()) && !holdOver();
        ownEnd = GangOutcome.of(pods, slots, mayBeReplaced);
        heldRoomWithoutPods |= ownEnd.isEmpty() && !pods.loading();
        return ownEnd;
    }

    @Override
    protected Duration podGrace() {
        return slots.livePods()
                .map(QueuedPod::grace)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    @Override
    protected void windDown(Outcome outcome) {
        pods.group().setBeyondGang(List.of());
        if (releases.values().stream().anyMatch(PodRelease::underWay)) {
            return;
        }

        // A pod that was never sent to its node simply waits on.
        List<QueuedPod> out = slots.livePods()
                .filter(pod -> !pod.held()
                        || Optional.ofNullable(releases.get(pod))
                                .filter(PodRelease::sent)
                                .isPresent())
                .toList();
        if (out.isEmpty()
                || ((abandoned() || outcomeStored()) && requestStop(out, outcome) && (abandoned() || graceOver()))) {
            // Room that was held past the pods' end is charged too.
            end(
                    record(),
                    outcome,
                    heldRoomWithoutPods
                            ? Optional.empty()
                            : slots.members().stream()
                                    .flatMap(pod -> PodStates.lastFinishedAt(pod.pod()).stream())
                                    .max(Comparator.naturalOrder()));
        }
    }

    private boolean requestStop(List<QueuedPod> out, Outcome outcome) {
        boolean runsAgain = !outcome.state().finished()
                || (outcome.interruption() && !outcome.is(EndReason.PREEMPTED_AND_CANCELLED));
        if (runsAgain) {
            return stop.requeue(pods.owner().filter(any -> pods.spec().gang()), out, outcome, imposedGrace());
        }

        boolean onePodOnly = !pods.spec().gang()
                && (outcome.interruption()
                        || (outcome.state() == JobState.CANCELLED && !wholeJobCancelled.getAsBoolean()));
        return stop.end(onePodOnly ? List.of() : pods.ownersOf(out), out, outcome, imposedGrace());
    }

    /** Gives every pod of the gang its slot, or none of them, and then the reason. */
    private Optional<Outcome> assignAll() {
        List<QueuedPod> gang = pods.spec().gang()
                ? pods.gang()
                        .filter(WaitingGang::complete)
                        .map(WaitingGang::pods)
                        .orElse(List.of())
                : pods.waiting(record().taskIndex());
        if (gang.isEmpty() && pods.loading()) {
            return Optional.empty();
        }
        if (!scheduler.stillFits(record())) {
            return Optional.of(EndReason.NO_ROOM.outcome("A node lost its room before the pods were released."));
        }

        Map<QueuedPod, Slot> found = match(gang, slots.vacant().toList());
        if (gang.isEmpty() || found.size() < gang.size()) {
            return Optional.of(
                    Outcome.of(JobState.PENDING, "PodChanged", "Its pods changed before they were released."));
        }
        found.forEach(this::assign);
        return Optional.empty();
    }

    /** Says no if the gang has to start afresh and its room will not do, so that it must queue again as a whole. */
    private boolean assignLatecomers() {
        List<QueuedPod> waiting = pods.waiting(record().taskIndex());
        if (!waiting.isEmpty()) {
            List<Slot> usable = slots.vacant()
                    .filter(slot -> scheduler.stillFits(record(), slot.node()))
                    .toList();
            Map<QueuedPod, Slot> found = match(waiting, usable);
            boolean allLost = slots.livePods().allMatch(QueuedPod::leaving)
                    && !slots.members().stream().allMatch(QueuedPod::succeeded);
            if (allLost
                    && (usable.size() < slots.vacant().count()
                            || (found.size() < Math.min(waiting.size(), usable.size()))
                            || slots.vacant().findAny().isEmpty())) {
                // Pods that are being deleted may yet free their slots.
                return slots.livePods().findAny().isPresent();
            }
            found.forEach(this::assign);
        }

        // A batch/v1 Job replaces a pod as soon as that is being deleted.
        List<QueuedPod> beyond = waiting.stream()
                .filter(pod -> pod.slot().isEmpty()
                        && (!slots.freesSoon(pod.shape())
                                || trigger.reached(pod.seenAt().plus(holdTime))))
                .toList();
        pods.group().setBeyondGang(beyond);
        if (!beyond.isEmpty() && record().startedAt() != null && giveBackBy.equals(Instant.MAX)) {
            giveBackBy = now().plus(HANDOVER);
        }
        return true;
    }

    /** Pods first take the slots that were planned for their shape, and then any that will do. */
    private Map<QueuedPod, Slot> match(List<QueuedPod> waiting, List<Slot> vacant) {
        Map<QueuedPod, Slot> found = new LinkedHashMap<>();
        Set<Slot> free = new LinkedHashSet<>(vacant);
        List<QueuedPod> ranked = waiting.stream().sorted(QueuedPod.BY_RANK).toList();
        for (boolean ownShapeOnly : List.of(true, false)) {
            for (QueuedPod pod : ranked) {
                if (!found.containsKey(pod) && placement.obstacle(pod).isEmpty()) {
                    free.stream()
                            .filter(slot -> !ownShapeOnly
                                    || slot.podSet().equals(pod.shape().name()))
                            .filter(slot -> placement.accepts(slot, pod.shape(), record().partition()))
                            .findFirst()
                            .ifPresent(slot -> found.put(pod, slot));
                    free.remove(found.get(pod));
                }
            }
        }
        return found;
    }

    private void assign(QueuedPod pod, Slot slot) {
        slots.assign(slot, pod);
        var stamp = new AllocationStamp(jobUid, record().number(), slot.podSet(), slot.node());
        releases.put(
                pod,
                new PodRelease(
                        context.api(),
                        placement,
                        trigger,
                        new RetryingCall(context.loop(), trigger, context.flow()),
                        pod,
                        stamp,
                        record().partition()));
    }

    private void noteStart() {
        if (record().startedAt() == null
                && ran()
                && (slots.vacant().findAny().isEmpty() || !pods.loading())
                && slots.livePods().allMatch(QueuedPod::began)) {
            startDeadline.note(Optional.empty(), now());
            started(slots.members().stream()
                    .flatMap(pod -> PodStates.anyBeganAt(pod.pod()).stream())
                    .max(Comparator.naturalOrder()));
        }
    }

    /** With no pod left, the attempt ends instead. */
    private void giveBackIdleRoom() {
        if (record().startedAt() == null || slots.livePods().findAny().isEmpty() || pods.loading()) {
            return;
        }

        boolean unwanted = !giveBackBy.equals(Instant.MAX) && trigger.reached(giveBackBy);
        // Room that a pod has left is still kept for its replacement.
        Predicate<Slot> due =
                slot -> (unwanted && slot.vacantSince().equals(Instant.EPOCH)) || trigger.reached(heldUntil(slot));
        slots.giveBack(due).ifPresent(kept -> scheduler.shrink(record(), kept, now()));
        giveBackBy = unwanted ? Instant.MAX : giveBackBy;
    }

    private boolean holdOver() {
        return slots.vacant()
                .map(this::heldUntil)
                .max(Comparator.naturalOrder())
                .filter(trigger::reached)
                .isPresent();
    }

    private Instant heldUntil(Slot slot) {
        return Collections.max(List.of(slot.vacantSince(), requireNonNullElse(record().startedAt(), adoptedAt)))
                .plus(holdTime);
    }

    private Optional<Outcome> outlivedOwner() {
        Optional<Outcome> verdict = pods.owner().flatMap(Owner::outcome);
        if (verdict.isEmpty()) {
            return verdict;
        }

        ownerFinishedAt = requireNonNullElse(ownerFinishedAt, now());
        ownEnd = trigger.reached(ownerFinishedAt.plus(LEFTOVER_PATIENCE)) ? verdict : Optional.empty();
        return ownEnd;
    }

    private Optional<Outcome> stuckStarting() {
        if (startDeadline.note(
                slots.livePods().flatMap(pod -> obstacleOf(pod).stream()).findFirst(), now())) {
            update(record());
        }
        // A pinned pod can move only by being deleted, so one that nothing would create again is given all its time.
        return startDeadline
                .unschedulable(() -> slots.livePods()
                        .flatMap(pod -> pod.membership().stream())
                        .noneMatch(member -> member.chain().plain()))
                .or(() -> slots.livePods()
                        .filter(pod -> !pod.began())
                        .findFirst()
                        .flatMap(slow -> startDeadline.missedBy(slow.name(), nodeOf(slow))));
    }

    private Optional<Outcome> obstacleOf(QueuedPod pod) {
        return Optional.ofNullable(releases.get(pod))
                .flatMap(PodRelease::obstacle)
                .or(() -> PodOutcomes.obstacle(pod.pod())
                        .map(cause -> cause.interruption() ? cause.blaming(nodeOf(pod)) : cause))
                .or(() -> placement
                        .inventory()
                        .devices()
                        .claims()
                        .lostBy(pod.pod())
                        .map(why -> Outcome.of(JobState.PENDING, Reason.STARTING.word(), why)));
    }

    private static String nodeOf(QueuedPod pod) {
        return pod.slot().orElseThrow().node();
    }

    private String key() {
        return AllocationStamp.attemptKey(placement.namespace(), jobUid, record().number());
    }
}
