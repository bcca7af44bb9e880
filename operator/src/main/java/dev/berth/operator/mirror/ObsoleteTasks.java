package dev.berth.operator.mirror;

import static java.util.Objects.requireNonNullElse;

import dev.berth.api.Berth;
import dev.berth.api.JobState;
import dev.berth.api.Outcome;
import dev.berth.operator.attempts.AttemptContext;
import dev.berth.operator.gangs.QueueAnnotations;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.owners.Owner;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the waiting tasks of a mirror whose pods are gone, or now belong to another job. */
final class ObsoleteTasks {

    private static final Outcome SUPERSEDED = Outcome.of(
            JobState.CANCELLED,
            null,
            "Its annotations or its owners have changed, so it is queued again as a new job.");

    private final AttemptContext context;
    private final MirroredPods pods;
    private final PodClaims claims;
    private final ReconcileTrigger trigger;
    private final WorkloadGroup.GangMirror asGangMirror;
    private @Nullable Instant withoutPodsSince;

    ObsoleteTasks(
            AttemptContext context,
            MirroredPods pods,
            PodClaims claims,
            ReconcileTrigger trigger,
            WorkloadGroup.GangMirror asGangMirror) {
        this.context = context;
        this.pods = pods;
        this.claims = claims;
        this.trigger = trigger;
        this.asGangMirror = asGangMirror;
    }

    /** The outcome of a waiting task that has nothing left to wait for. */
    Optional<Outcome> outcomeOf(int index, boolean held) {
        // A new job would not have the hold.
        return (pods.spec().gang() ? ofGang() : ofPod(index)).filter(outcome -> !outcome.equals(SUPERSEDED) || !held);
    }

    private Optional<Outcome> ofGang() {
        if (!pods.group().openGang(asGangMirror)) {
            return Optional.of(Outcome.of(JobState.CANCELLED, null, "Another job stands for its pods."));
        }

        Optional<WaitingGang> gang = pods.gang();
        if (gang.isPresent()) {
            withoutPodsSince = null;
            QueueAnnotations stored = QueueAnnotations.of(pods.spec());
            return gang.filter(found -> found.complete() || stored.fault().isPresent())
                    .filter(found -> !QueueAnnotations.union(WaitingGang.annotationsOf(found.pods()))
                                    .equals(stored)
                            || !WaitingGang.ownerOf(found.pods())
                                    .equals(Optional.ofNullable(pods.spec().owner())))
                    .map(changed -> SUPERSEDED);
        }

        Optional<Owner> owner = pods.owner();
        if (owner.filter(found -> found.stopping()
                        && (found.gone() || !found.annotations().containsKey(Berth.SUSPENDED_BY_ANNOTATION)))
                .isPresent()) {
            return owner.map(GangOutcome::stoppedBy);
        }
        withoutPodsSince = requireNonNullElse(withoutPodsSince, context.loop().now());
        return owner.isEmpty()
                        || trigger.reached(withoutPodsSince.plus(
                                context.settings().workloads().holdTime()))
                ? Optional.of(Outcome.of(JobState.CANCELLED, null, "None of its pods waits any more."))
                : Optional.empty();
    }

    private Optional<Outcome> ofPod(int index) {
        Optional<QueuedPod> pod = pods.podOf(index).filter(found -> claims.holds(found.uid(), trigger));
        // Its last attempt may not have let go of it yet.
        if (pod.filter(found -> found.waits() || (found.slot().isPresent() && found.held() && !found.leaving()))
                .isEmpty()) {
            return Optional.of(Outcome.of(JobState.CANCELLED, null, "Its pod no longer waits."));
        }
        return pod.flatMap(QueuedPod::membership)
                .filter(now -> !now.group().equals(pods.spec().group())
                        || !now.annotations().equals(QueueAnnotations.of(pods.spec())))
                .map(changed -> SUPERSEDED);
    }
}
