package dev.berth.scheduler.pass;

import dev.berth.scheduler.ArrayTaskId;
import dev.berth.scheduler.Forecast;
import dev.berth.scheduler.LikelyStart;
import dev.berth.scheduler.PlannedRun;
import dev.berth.scheduler.Resources;
import dev.berth.scheduler.SchedulingPolicy;
import dev.berth.scheduler.cluster.Cluster;
import dev.berth.scheduler.placement.FeasibleNodes;
import dev.berth.scheduler.placement.Placement;
import dev.berth.scheduler.placement.PlacementQuery;
import dev.berth.scheduler.placement.Plan;
import dev.berth.scheduler.placement.PodSetDemand;
import dev.berth.scheduler.queue.PendingIndex;
import dev.berth.scheduler.queue.PolicyVerdict.Terms;
import dev.berth.scheduler.queue.QueueIterator;
import dev.berth.scheduler.queue.QueueIterator.Turn;
import dev.berth.scheduler.queue.RunTimeBounds;
import dev.berth.scheduler.queue.ShapeBucket;
import dev.berth.scheduler.queue.WaitingJob;
import dev.berth.scheduler.support.EpochSeconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Expected starts for the whole queue, if it keeps its order and every job runs to its limit.
 *
 * <p>The first jobs are planned node by node, each around those before it. That costs too much for a long queue, so
 * the rest are estimated: each delays the next that uses the same nodes by its time limit times its part of them.
 */
final class QueueForecast implements Forecast {
    private static final int MOST_PLANNED_STARTS = 2_000;
    private static final long MOST_NODES_SEARCHED = 1_000_000;
    private static final int MOST_PLANNED_OF_AN_ARRAY = 20;
    /** A start further off than this comes of jobs without a limit. */
    private static final long HORIZON = Duration.ofDays(3650).toSeconds();

    /** Nodes that some jobs can use. */
    private record Pool(int id, BitSet nodes, Resources capacity) {}

    private record Item(
            long job, PlacementQuery query, Pool pool, int arrayTasks, int atOnce, long couldStartAt, long likelyRun) {}

    private final Plan snapshot;
    private final boolean shortestFirst;
    private final boolean backfills;
    private final List<LikelyRuns.Running> running = new ArrayList<>();
    private final List<Item> items = new ArrayList<>();
    private final Map<Long, Long> known = new HashMap<>();
    private final Set<Long> reserved = new HashSet<>();
    private final Map<BitSet, Pool> pools = new HashMap<>();

    private QueueForecast(Plan snapshot, SchedulingPolicy policy) {
        shortestFirst = policy.order() == SchedulingPolicy.Order.RESPONSIVE;
        backfills = policy.reservationDepth() > 0;
        this.snapshot = snapshot;
    }

    /** A hypothetical job takes the place of the queued job of its ID. */
    static QueueForecast of(
            PassContext context,
            BackfillReservations reservations,
            Nominations nominations,
            @Nullable WaitingJob hypothetical) {
        return of(context, reservations, nominations, hypothetical, false);
    }

    /** Of only the jobs that would come before a hypothetical one. */
    static QueueForecast aheadOf(
            PassContext context, BackfillReservations reservations, Nominations nominations, WaitingJob hypothetical) {
        return of(context, reservations, nominations, hypothetical, true);
    }

    private static QueueForecast of(
            PassContext context,
            BackfillReservations reservations,
            Nominations nominations,
            @Nullable WaitingJob hypothetical,
            boolean onlyAhead) {
        SchedulerState state = context.state();
        var forecast = new QueueForecast(Plan.snapshot(state.cluster(), context.now()), state.policy());
        var poolOfBucket = new HashMap<ShapeBucket, Optional<Pool>>();
        var seen = new HashSet<Long>();
        PendingIndex.Ordering ordering = state.queue().pending().ordering(context.now());
        QueueIterator iterator = hypothetical == null ? ordering.overAll() : ordering.overAllAnd(hypothetical);
        for (Turn turn = iterator.next(); turn != null; turn = iterator.next()) {
            if (onlyAhead && turn.job().equals(hypothetical)) {
                break;
            }
            Terms terms = turn.terms();
            Optional<Pool> pool = poolOfBucket.computeIfAbsent(
                    turn.bucket(), bucket -> forecast.poolOf(terms.feasible(), state.cluster()));
            RunTimeBounds length = context.lengthWithinLimits(terms);
            if (pool.isEmpty() || length == null || reservations.limitOn(turn.jobClass()) != null) {

                continue;
            }
            WaitingJob job = turn.job();
            boolean replaced = hypothetical != null && job.id() == hypothetical.id() && !job.equals(hypothetical);
            if (!replaced && seen.add(job.id())) {
                forecast.items.add(new Item(
                        job.id(),
                        context.queryForRoom(terms, pool.get().nodes(), length.span()),
                        pool.get(),
                        job.arrayTaskCount(),
                        job.throttle(),
                        job.couldStartAt(),
                        (long) Math.max(
                                1,
                                Math.min(
                                        (double) length.span(),
                                        turn.jobClass().owner().runTimes().predict(length.limit())))));
            }
            iterator.putBackAfter(turn);
        }
        for (long job : nominations.jobs()) {
            if (hypothetical == null || job != hypothetical.id()) {
                forecast.known.put(
                        job, Math.max(context.now(), nominations.to(job).get(0).due));
            }
        }
        state.running()
                .all()
                .forEach(job -> forecast.running.add(LikelyRuns.running(job, state.cluster(), context.now())));
        forecast.reserved.addAll(nominations.jobs());
        forecast.reserved.addAll(reservations.jobs());
        return forecast;
    }

    private Optional<Pool> poolOf(FeasibleNodes feasible, Cluster cluster) {
        if (feasible.obstacle() != null || !feasible.fitsEventually()) {
            return Optional.empty();
        }
        return Optional.of(pools.computeIfAbsent(
                (BitSet) feasible.usable().clone(), nodes -> new Pool(pools.size(), nodes, cluster.capacityOf(nodes))));
    }

    @Override
    public Map<Long, LikelyStart> likely(Map<Long, Instant> expected) {
        long now = snapshot.now();
        var likely = new HashMap<Long, LikelyStart>();
        likelyRuns(Item::query).starts().forEach((job, start) -> {
            Instant byLimits = expected.get(job);
            if (byLimits != null || start - now < HORIZON) {
                long latest = EpochSeconds.seconds(byLimits, start);
                likely.put(
                        job,
                        LikelyStart.of(
                                now,
                                start - now < HORIZON ? start : latest,
                                latest,
                                byLimits != null && backfills && reserved.contains(job)));
            }
        });
        return likely;
    }

    /** The likely start of one job if it needed its nodes for so many seconds, or {@link EpochSeconds#NEVER}. */
    long likelyStart(long job, long span) {
        long start = likelyRuns(item -> item.job() == job ? item.query().lasting(span) : item.query())
                .startOf(job);
        return start - snapshot.now() < HORIZON ? start : EpochSeconds.NEVER;
    }

    private LikelyRuns likelyRuns(Function<Item, PlacementQuery> query) {
        List<LikelyRuns.Waiting> queue = items.stream()
                .map(item -> new LikelyRuns.Waiting(
                        item.job(),
                        query.apply(item),
                        item.arrayTasks(),
                        item.atOnce(),
                        item.likelyRun(),
                        partOfPool(item)))
                .toList();
        return new LikelyRuns(snapshot.copy(), running, queue, shortestFirst, backfills);
    }

    /** The plan with all of its jobs in it, or null if they are too many to plan node by node. */
    @Nullable
    Plan planOfAll() {
        if (plannedTasks().size() < items.size()) {
            return null;
        }
        Plan plan = snapshot.copy();
        compute(plan, run -> {});
        return plan;
    }

    /** How many array tasks are planned node by node, for each of the first items. */
    private List<Integer> plannedTasks() {
        var counts = new ArrayList<Integer>();
        long nodesSearched = 0;
        int planned = 0;
        while (counts.size() < items.size() && planned < MOST_PLANNED_STARTS && nodesSearched < MOST_NODES_SEARCHED) {
            Item item = items.get(counts.size());
            int count = Math.min(MOST_PLANNED_OF_AN_ARRAY, Math.min(item.arrayTasks(), item.atOnce()));
            counts.add(count);
            planned += count;
            nodesSearched += (long) count * item.pool().nodes().cardinality();
        }
        return counts;
    }

    @Override
    public Map<Long, Instant> compute(Consumer<PlannedRun> plannedRuns) {
        return compute(snapshot.copy(), plannedRuns);
    }

    private Map<Long, Instant> compute(Plan plan, Consumer<PlannedRun> plannedRuns) {
        var clocks = new double[pools.size()];
        Arrays.fill(clocks, (double) plan.now());
        var starts = new HashMap<Long, Instant>();
        Iterator<Integer> plannedTasks = plannedTasks().iterator();
        for (Item item : items) {
            int toPlan = plannedTasks.hasNext() ? plannedTasks.next() : 0;
            long start = toPlan > 0
                    ? planStarts(plan, item, toPlan, clocks, plannedRuns)
                    : (long) clocks[item.pool().id()];
            clocks[item.pool().id()] += (item.arrayTasks() - toPlan)
                    * partOfPool(item)
                    * item.query().span();
            start = known.getOrDefault(item.job(), start);
            if (start - plan.now() < HORIZON) {
                starts.put(item.job(), Instant.ofEpochSecond(start));
            }
        }
        return starts;
    }

    /** Returns the start of the first array task, and moves the pool's clock on to that of the last. */
    private long planStarts(Plan plan, Item item, int arrayTasks, double[] clocks, Consumer<PlannedRun> plannedRuns) {
        long first = EpochSeconds.NEVER;
        for (int index = 0; index < arrayTasks; index++) {
            Placement earliest = plan.fitEarliest(item.query());
            if (earliest != null) {
                Placement placement =
                        plan.preferredTo(earliest, item.query(), index == 0 ? item.couldStartAt() : EpochSeconds.NEVER);
                plan.add(placement);
                if (placement.start() - plan.now() < HORIZON) {
                    plannedRuns.accept(plannedRun(item.job(), placement, index == 0 && reserved.contains(item.job())));
                }
                first = Math.min(first, placement.start());
                clocks[item.pool().id()] = Math.max(clocks[item.pool().id()], (double) placement.start());
            }
        }
        return first;
    }

    private static PlannedRun plannedRun(long job, Placement placement, boolean reserved) {
        return new PlannedRun(
                ArrayTaskId.of(job),
                reserved ? PlannedRun.Kind.RESERVED : PlannedRun.Kind.FORECAST,
                Instant.ofEpochSecond(placement.start()),
                placement.span() < HORIZON ? Instant.ofEpochSecond(placement.start() + placement.span()) : null,
                placement.parts().stream().map(Placement.Part::share).toList(),
                placement.wholeNodes());
    }

    private static double partOfPool(Item item) {
        return item.query().demands().stream()
                .mapToDouble(demand -> partOfPool(item, demand))
                .sum();
    }

    private static double partOfPool(Item item, PodSetDemand demand) {
        if (demand.takesWholeNodes()) {
            return (double) demand.distribution().minNodes()
                    / item.pool().nodes().cardinality();
        }
        Resources need = demand.leastTotal();
        Resources all = item.pool().capacity();
        double gpus = need.gpus() == 0 ? 0 : (double) need.gpus() / all.gpus();
        return Math.max(
                gpus,
                Math.max((double) need.cpuMillis() / all.cpuMillis(), (double) need.memoryBytes() / all.memoryBytes()));
    }
}
