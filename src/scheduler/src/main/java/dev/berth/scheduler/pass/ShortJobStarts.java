package dev.berth.scheduler.pass;

import dev.berth.scheduler.SchedulingResult.Start;
import dev.berth.scheduler.placement.FeasibleNodes;
import dev.berth.scheduler.placement.Placement;
import dev.berth.scheduler.placement.Plan;
import dev.berth.scheduler.queue.PendingIndex;
import dev.berth.scheduler.queue.QueueIterator;
import dev.berth.scheduler.queue.QueueIterator.Turn;
import dev.berth.scheduler.queue.ReservationHolders;
import dev.berth.scheduler.queue.ReservationHolders.Holder;
import dev.berth.scheduler.queue.RunTimeBounds;
import dev.berth.scheduler.queue.ShapeBucket;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Starts short jobs that fit now ahead of the first job in the queue, if they keep every reservation's promised start.
 * Most jobs end early, so room is usually free before that. A short, wide job that uses it spares the cluster from
 * being emptied a second time.
 */
final class ShortJobStarts {
    /** Each promise costs a search, and with many of them there is hardly room to spare. */
    private static final int MOST_HOLDERS = 16;

    private static final int MOST_TURNS_IN_VAIN = 64;

    private final PassContext context;
    private final Plan plan;
    private final BackfillReservations reserved;
    private final ReservationHolders holders;
    private final Nominations nominations;
    private final List<Start> starts;
    private final BitSet offered = new BitSet();

    ShortJobStarts(
            PassContext context,
            Plan plan,
            BackfillReservations reserved,
            ReservationHolders holders,
            Nominations nominations,
            List<Start> starts) {
        this.context = context;
        this.plan = plan;
        this.reserved = reserved;
        this.holders = holders;
        this.nominations = nominations;
        this.starts = starts;
    }

    /** Returns whether any started. The walk's plan does not have them, so it must then begin again. */
    boolean startAheadOf(Turn first, PendingIndex.Ordering ordering) {
        BitSet nodes = first.feasible().usable();
        // A job that has no promise yet could be delayed without a bound.
        if (!holders.has(first.job().id()) || offered.intersects(nodes)) {
            return false;
        }
        offered.or(nodes);
        if (context.state().policy().reservationDepth() == 0
                || holders.all().size() > MOST_HOLDERS
                || !ordering.letsShortJobsPass(first)) {
            return false;
        }
        List<ShapeBucket> buckets = bucketsWithRoomOn(nodes);
        JobPlacer placer = buckets.isEmpty() ? null : placerAroundPromises();
        return placer != null && startAheadOf(first, ordering, buckets, placer);
    }

    private boolean startAheadOf(
            Turn first, PendingIndex.Ordering ordering, List<ShapeBucket> buckets, JobPlacer placer) {
        int before = starts.size();
        // The first job stays in, since those that are no shorter than it must not pass it.
        QueueIterator iterator = ordering.overShortJobs(
                Stream.concat(Stream.of(first.bucket()), buckets.stream().filter(placer::mayStartAny))
                        .distinct()
                        .map(ShapeBucket::jobClasses)
                        .toList());
        for (int inVain = 0; inVain < MOST_TURNS_IN_VAIN; ) {
            Turn turn = iterator.next();
            if (turn == null || turn.job().equals(first.job()) || !turn.isLevelWithOrAbove(first)) {
                break;
            }
            if (tryStart(turn, placer)) {
                iterator.putBack(turn);
            } else {
                inVain++;
            }
        }
        return starts.size() > before;
    }

    private boolean tryStart(Turn turn, JobPlacer placer) {
        RunTimeBounds length = context.lengthWithinLimits(turn.terms());
        return length != null
                && !holders.has(turn.job().id())
                && !turn.job().request().topology().hasPreference()
                && nominations.needsNomination(turn.job(), context.state())
                && placer.tryStart(turn, length);
    }

    private List<ShapeBucket> bucketsWithRoomOn(BitSet nodes) {
        var buckets = new ArrayList<ShapeBucket>();
        for (ShapeBucket bucket : context.pending().buckets()) {
            FeasibleNodes feasible = bucket.feasible();
            if (feasible != null
                    && feasible.obstacle() == null
                    && feasible.fitsNow()
                    && feasible.free().intersects(nodes)) {
                buckets.add(bucket);
            }
        }
        return buckets;
    }

    /** Null if some promise cannot be planned, or a topology that is waited for could be lost. */
    private @Nullable JobPlacer placerAroundPromises() {
        Plan promises = plan.copy();
        var reservations = new BackfillReservations(1, context.cluster().size());
        for (Holder holder : holders.all()) {
            Turn turn = holder.turn();
            if (reserved.entryOf(turn.job().id()) != null) {
                // The walk's plan has its room already.
                continue;
            }
            long start = Math.max(context.now(), holder.promisedStart());
            RunTimeBounds length = context.length(turn.terms());
            Placement placement = length == null
                            || turn.job().request().topology().hasPreference()
                            || !context.couldStartAt(turn.terms(), start)
                    ? null
                    : promises.fitAt(context.query(turn, turn.feasible().usable(), length.span()), start);
            if (placement == null) {
                return null;
            }
            promises.add(placement);
            reservations.add(turn.job().id(), turn.jobClass(), turn.feasible().usable(), placement);
        }
        return new JobPlacer(context, promises, reservations, starts);
    }
}
