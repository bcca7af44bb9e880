package dev.berth.scheduler.pass;

import dev.berth.scheduler.SchedulingResult.Preemption;
import dev.berth.scheduler.SchedulingResult.Start;
import dev.berth.scheduler.pass.JobPlacer.Fit;
import dev.berth.scheduler.placement.FeasibleNodes;
import dev.berth.scheduler.placement.Placement;
import dev.berth.scheduler.placement.Plan;
import dev.berth.scheduler.queue.EquivalenceClass;
import dev.berth.scheduler.queue.PendingIndex;
import dev.berth.scheduler.queue.QueueIterator;
import dev.berth.scheduler.queue.QueueIterator.Turn;
import dev.berth.scheduler.queue.ReservationHolders;
import dev.berth.scheduler.queue.RunTimeBounds;
import dev.berth.scheduler.queue.ShapeBucket;
import dev.berth.scheduler.queue.WaitingJob;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One walk down the queue. Each job starts if it can without delaying a reservation. Otherwise it preempts if it may,
 * or gets a reservation if it is within the reservation depth. First come first served, EASY and conservative backfill
 * are this loop at different depths.
 */
final class QueueWalk {
    /** The walk starts again over the classes that still have a chance once they are this many times fewer. */
    private static final int WORTH_NARROWING = 4;

    /** Beyond the reservation depth, room is kept for at most so many jobs that wait for the topology they prefer. */
    private static final int MOST_DEFERRED = 64;

    private final PassContext context;
    private final PendingIndex pending;
    private final Plan plan;
    private final BackfillReservations reservations;
    private final JobPlacer placer;
    private final Nominations nominations;
    private final ReservationHolders holders;
    private final PreemptionPlanner preemption;
    private final FairShareReservations fairShareReservations;
    private final ShortJobStarts shortJobs;
    private final Set<ShapeBucket> hopeless = new HashSet<>();

    private final List<Turn> deferredBefore;
    private PendingIndex.Ordering ordering;
    private int deferredBeyondDepth;
    private QueueIterator iterator;
    private @Nullable WaitingJob current;
    private int classesInIterator;
    private int idleTurns;
    private int classesReadWhenCounted;

    QueueWalk(
            PassContext context,
            Nominations nominations,
            ReservationHolders holders,
            List<Turn> deferred,
            List<Start> starts,
            List<Preemption> preemptions) {
        this.context = context;
        this.nominations = nominations;
        this.holders = holders;
        deferredBefore = new ArrayList<>(deferred);
        pending = context.pending();
        plan = new Plan(context.cluster(), context.now());
        reservations = new BackfillReservations(
                context.state().policy().reservationDepth(), context.cluster().size());
        placer = new JobPlacer(context, plan, reservations, starts);
        preemption = new PreemptionPlanner(context, plan, placer, nominations, preemptions);
        nominations.settle(context, plan, placer);
        ordering = pending.ordering(context.now(), holders);
        fairShareReservations = new FairShareReservations(context, ordering, plan, reservations, placer);
        shortJobs = new ShortJobStarts(context, plan, reservations, holders, nominations, starts);
        iterator = ordering.overAll();
        classesInIterator = pending.classCount();
    }

    /** The job whose turn came last. */
    @Nullable
    WaitingJob current() {
        return current;
    }

    BackfillReservations reservations() {
        return reservations;
    }

    /**
     * Returns false if it broke off: because a job started in one partition after reserving in another, because it
     * took up its reservation, which had kept others from being boosted, or because a short or a deferred job started out of turn.
     */
    boolean run() {
        for (Turn turn = iterator.next(); turn != null; turn = iterator.next()) {
            current = turn.job();
            boolean hadReservation = reservations.entryOf(turn.job().id()) != null;
            RunTimeBounds length = lengthIfItMayStart(turn);
            if (length == null) {
                passOver();
            } else if (!nominations.needsNomination(turn.job(), context.state())) {
                iterator.putBackAfter(turn);
            } else if (shortJobs.startAheadOf(turn, ordering)) {
                return false;
            } else if (tryStart(turn, length)) {
                if (holders.remove(turn.job().id()) || hadReservation) {
                    return false;
                }
                iterator.putBack(turn);
                iterator.fairShareChanged();
            } else if (hadReservation) {
                iterator.putBackAfter(turn);
            } else if (!placer.hasDeferred(turn) && preemption.tryPreempt(turn, length)) {
                iterator.putBack(turn);
            } else if (!tryReserve(turn, length)) {
                giveUp(turn);
            } else if (startsDeferred()) {
                return false;
            }
        }
        return true;
    }

    /**
     * Gives the deferred jobs their turn once the reservation depth of their nodes is used up. The jobs that fill gaps
     * would otherwise take both the room that these let pass and the room that they wait for.
     */
    private boolean startsDeferred() {
        for (Turn turn : List.copyOf(deferredBefore)) {
            if (reservations.isStrict()
                    || reservations.canReserve(turn.feasible().usable())) {
                continue;
            }
            deferredBefore.remove(turn);
            current = turn.job();
            boolean due = turn.job().isDeferred(context.now())
                    && turn.job().jobClasses().contains(turn.jobClass())
                    && reservations.entryOf(turn.job().id()) == null
                    && nominations.needsNomination(turn.job(), context.state())
                    && feasibleIfViable(turn.bucket()) != null;
            RunTimeBounds length = due ? context.lengthWithinLimits(turn.terms()) : null;
            if (length != null && placer.tryStart(turn, length)) {
                holders.remove(turn.job().id());
                return true;
            }
            if (length != null && mayReserve(turn)) {
                reserve(turn, length);
            }
        }
        return false;
    }

    private boolean tryStart(Turn turn, RunTimeBounds length) {
        fairShareReservations.reserveAheadOf(turn, length);
        return placer.tryStart(turn, length);
    }

    private @Nullable RunTimeBounds lengthIfItMayStart(Turn turn) {
        ShapeBucket bucket = turn.bucket();
        boolean chance = hasChance(bucket) || (turn.terms().mayPreempt() && couldPreemptIn(bucket));
        return chance ? context.lengthWithinLimits(turn.terms()) : null;
    }

    private boolean hasChance(ShapeBucket bucket) {
        FeasibleNodes feasible = feasibleIfViable(bucket);
        return feasible != null
                && (reservations.canReserve(feasible.usable()) || (!reservations.isStrict() && feasible.fitsNow()));
    }

    private boolean couldReserveIn(ShapeBucket bucket) {
        FeasibleNodes feasible = feasibleIfViable(bucket);
        return feasible != null && reservations.canReserve(feasible.usable());
    }

    private boolean couldPreemptIn(ShapeBucket bucket) {
        return !preemption.isExhausted() && feasibleIfViable(bucket) != null;
    }

    private @Nullable FeasibleNodes feasibleIfViable(ShapeBucket bucket) {
        FeasibleNodes feasible = bucket.feasible();
        return feasible == null || feasible.obstacle() != null || hopeless.contains(bucket) ? null : feasible;
    }

    private boolean tryReserve(Turn turn, RunTimeBounds length) {
        if (!mayReserve(turn)) {
            return false;
        }
        if (!turn.feasible().fitsEventually()) {
            hopeless.add(turn.bucket());
            return false;
        }
        int open = reservations.openNodes();
        if (!reserve(turn, length)) {
            return false;
        }
        iterator.putBackAfter(turn);
        if (reservations.openNodes() < open) {
            narrow();
        }
        return true;
    }

    private boolean mayReserve(Turn turn) {
        return reservations.limitOn(turn.jobClass()) == null
                && (reservations.canReserve(turn.feasible().usable())
                        || (turn.job().isDeferred(context.now()) && deferredBeyondDepth++ < MOST_DEFERRED));
    }

    private boolean reserve(Turn turn, RunTimeBounds length) {
        Placement reservation = null;
        if (!reservations.isStrict()) {
            Fit fit = placer.fitEarliest(turn, length);
            if (fit == null) {
                return false;
            }
            reservation = placer.preferredTo(fit, turn, length).placement();
            plan.add(reservation);
        }
        reservations.add(turn.job().id(), turn.jobClass(), turn.feasible().usable(), reservation);
        return true;
    }

    /** The rest of the class would fare no better, unless this job's labels were its trouble. */
    private void giveUp(Turn turn) {
        if (plan.podRulesOn(turn.pods()).isEmpty()) {
            passOver();
        } else {
            iterator.putBackAfter(turn);
        }
    }

    /** Counting the classes with a chance costs a look at each bucket, so it waits until the walk has cost as much. */
    private void passOver() {
        if (++idleTurns + iterator.classesRead() - classesReadWhenCounted
                > pending.buckets().size()) {
            narrow();
        }
    }

    /** Drops the classes without a chance. Once no job can get a reservation, the rest are ordered to fill the gaps. */
    private void narrow() {
        idleTurns = 0;
        var kept = new ArrayList<Collection<EquivalenceClass>>();
        int count = 0;
        boolean onlyGapsLeft = true;
        for (ShapeBucket bucket : pending.buckets()) {
            boolean reserves = couldReserveIn(bucket);
            Collection<EquivalenceClass> jobClasses = reserves || (hasChance(bucket) && placer.mayStartAny(bucket))
                    ? bucket.jobClasses()
                    : couldPreemptIn(bucket) ? bucket.preemptors() : List.of();
            kept.add(jobClasses);
            count += jobClasses.size();
            onlyGapsLeft &= !reserves;
        }
        PendingIndex.Ordering next = onlyGapsLeft ? ordering.forGaps() : ordering;
        if (count <= classesInIterator / WORTH_NARROWING || !next.equals(ordering)) {
            ordering = next;
            iterator = ordering.over(kept);
            classesInIterator = count;
        }
        classesReadWhenCounted = iterator.classesRead();
    }
}
