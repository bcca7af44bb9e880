package dev.berth.scheduler.pass;

import dev.berth.scheduler.cluster.Cluster;
import dev.berth.scheduler.cluster.Occupancy;
import dev.berth.scheduler.placement.Placement;
import dev.berth.scheduler.placement.PlacementQuery;
import dev.berth.scheduler.placement.Plan;
import dev.berth.scheduler.placement.PodSetDemand;
import dev.berth.scheduler.running.RunningJob;
import dev.berth.scheduler.support.EpochSeconds;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/**
 * Runs the queue forward in time. As in a pass, a job fits or not by its time limit, but it ends after its likely run
 * time. The first job that does not fit on some nodes gets a reservation, and the others fill the gaps before that.
 */
final class LikelyRuns {
    private static final long MOST_NODES_SEARCHED = 1_000_000;

    /** What a search costs beside its nodes. */
    private static final int SEARCH_OVERHEAD = 5;

    /** A waiting job, which takes {@code partOfNodes} of the nodes that it can use for each of its tasks. */
    record Waiting(long job, PlacementQuery query, int tasks, int atOnce, long runSeconds, double partOfNodes) {}

    record Claim(int node, Occupancy occupancy) {}

    record Running(long job, long end, List<Claim> claims) {}

    private final Plan plan;
    private final boolean shortestFirst;
    private final boolean backfills;
    private final List<Waiting> queue;
    private final PriorityQueue<Running> running = new PriorityQueue<>(Comparator.comparingLong(Running::end));
    private final Map<Long, Integer> tasksRunning = new HashMap<>();
    private final Map<Long, Integer> tasksStarted = new HashMap<>();
    private final Map<Long, Long> starts = new HashMap<>();
    private long time;
    private long nodesSearched;

    static Running running(RunningJob job, Cluster cluster, long now) {
        var claims = new ArrayList<Claim>();
        job.forEachClaim((node, occupancy) -> claims.add(new Claim(cluster.indexOf(node), occupancy)));
        double end = job.limitFrom()
                + job.charge().payer().runTimes().predict(job.allocation().timeLimit(), now - job.limitFrom());
        return new Running(job.id().job(), Math.max(now + 1, Math.min(job.plannedEnd(), (long) end)), claims);
    }

    /** It uses up the plan. */
    LikelyRuns(Plan plan, List<Running> running, List<Waiting> queue, boolean shortestFirst, boolean backfills) {
        this.backfills = backfills;
        this.plan = plan;
        this.shortestFirst = shortestFirst;
        this.queue = new ArrayList<>(queue);
        running.forEach(this::track);
        time = plan.now();
    }

    /** The start of each job, or of its first waiting task. Those that are too far back to run are estimated. */
    Map<Long, Long> starts() {
        return runUntil(queue::isEmpty);
    }

    /** The same for one job, or {@link EpochSeconds#NEVER}. */
    long startOf(long job) {
        return runUntil(() -> queue.isEmpty() || starts.containsKey(job)).getOrDefault(job, EpochSeconds.NEVER);
    }

    private Map<Long, Long> runUntil(BooleanSupplier done) {
        while (!done.getAsBoolean() && time != EpochSeconds.NEVER && nodesSearched < MOST_NODES_SEARCHED) {
            while (!running.isEmpty() && running.element().end() <= time) {
                Running ended = running.remove();
                ended.claims().forEach(claim -> plan.shorten(claim.node(), claim.occupancy(), time));
                tasksRunning.merge(ended.job(), -1, Integer::sum);
            }
            long reserved = pass();
            time = Math.min(
                    reserved,
                    running.isEmpty() ? EpochSeconds.NEVER : running.element().end());
        }
        if (time != EpochSeconds.NEVER) {
            estimateTheRest();
        }
        return starts;
    }

    /** Returns when the first reservation begins. */
    private long pass() {
        Plan withReservations = plan.copy();
        var awaited = new BitSet();
        var behind = new ArrayList<Waiting>();
        long reserved = EpochSeconds.NEVER;
        for (Waiting job : queue) {
            if (awaited.intersects(job.query().nodes())) {
                behind.add(job);
            } else if (!startAll(job, withReservations)) {

                awaited.or(job.query().nodes());
                count(job);
                Placement reservation = withReservations.fitBetween(job.query(), time, EpochSeconds.NEVER);
                if (reservation != null) {
                    withReservations.add(reservation);
                    reserved = Math.min(reserved, Math.max(time + 1, reservation.start()));
                }
            }
        }
        if (shortestFirst) {
            behind.sort(Comparator.comparingLong(Waiting::runSeconds));
        }
        // Room only shrinks in a pass, so a failure holds for each job of that shape that is no shorter.
        var shortestFailure = new HashMap<List<PodSetDemand>, Long>();
        for (Waiting job : backfills ? behind : List.<Waiting>of()) {
            List<PodSetDemand> shape = job.query().demands();
            nodesSearched++;
            if (nodesSearched < MOST_NODES_SEARCHED
                    && job.query().span() < shortestFailure.getOrDefault(shape, EpochSeconds.NEVER)
                    && !startAll(job, withReservations)) {
                shortestFailure.put(shape, job.query().span());
            }
        }
        queue.removeIf(job -> tasksLeft(job) == 0);
        return reserved;
    }

    /** Starts as many of its tasks as may run, and returns false if one found no room. */
    private boolean startAll(Waiting job, Plan withReservations) {
        while (tasksLeft(job) > 0
                && tasksRunning.getOrDefault(job.job(), 0) < job.atOnce()
                && nodesSearched < MOST_NODES_SEARCHED) {
            count(job);
            Placement placement = withReservations.fitAt(job.query(), time);
            if (placement == null) {
                return false;
            }
            plan.addStart(placement);
            withReservations.addStart(placement);
            var claims = new ArrayList<Claim>();
            placement.forEachClaim((node, occupancy) -> claims.add(new Claim(node, occupancy)));
            track(new Running(job.job(), time + job.runSeconds(), claims));
            tasksStarted.merge(job.job(), 1, Integer::sum);
            starts.putIfAbsent(job.job(), time);
        }
        return true;
    }

    /** Each job delays the next that uses the same nodes by its run time times its part of them. */
    private void estimateTheRest() {
        var clocks = new IdentityHashMap<BitSet, Double>();
        for (Waiting job : queue) {
            double clock = clocks.getOrDefault(job.query().nodes(), (double) time);
            starts.putIfAbsent(job.job(), (long) clock);
            clocks.put(job.query().nodes(), clock + job.partOfNodes() * tasksLeft(job) * job.runSeconds());
        }
    }

    private int tasksLeft(Waiting job) {
        return job.tasks() - tasksStarted.getOrDefault(job.job(), 0);
    }

    private void track(Running run) {
        running.add(run);
        tasksRunning.merge(run.job(), 1, Integer::sum);
    }

    private void count(Waiting job) {
        nodesSearched += job.query().nodes().cardinality() + SEARCH_OVERHEAD;
    }
}
