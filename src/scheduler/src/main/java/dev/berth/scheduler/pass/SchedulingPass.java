package dev.berth.scheduler.pass;

import dev.berth.scheduler.Forecast;
import dev.berth.scheduler.LooserRequests;
import dev.berth.scheduler.QueuePosition;
import dev.berth.scheduler.SchedulingPolicy;
import dev.berth.scheduler.SchedulingResult;
import dev.berth.scheduler.SchedulingResult.Failure;
import dev.berth.scheduler.SchedulingResult.OverBudget;
import dev.berth.scheduler.SchedulingResult.Preemption;
import dev.berth.scheduler.SchedulingResult.Start;
import dev.berth.scheduler.ShorterLimit;
import dev.berth.scheduler.StartForecast;
import dev.berth.scheduler.WaitReason;
import dev.berth.scheduler.pass.ScaleUpPlanner.Awaited;
import dev.berth.scheduler.queue.PolicyVerdict.Terms;
import dev.berth.scheduler.queue.QueueIterator.Turn;
import dev.berth.scheduler.queue.ReservationHolders;
import dev.berth.scheduler.queue.WaitingJob;
import dev.berth.scheduler.support.EpochSeconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs passes, and remembers from the last what explains the queue. */
public final class SchedulingPass {
    /** How often a queue is looked at when only age, usage and budgets change. It is Slurm's default for the same. */
    private static final long REVIEW_SECONDS = 300;

    private final SchedulerState state;
    private final Nominations nominations = new Nominations();
    private BackfillReservations reservations = new BackfillReservations(0, 0);
    private ReservationHolders holders = new ReservationHolders();
    private Map<Long, Awaited> awaited = Map.of();
    private PassContext last;

    public SchedulingPass(SchedulerState state) {
        this.state = state;
        last = PassContext.of(state, 0);
    }

    public SchedulingResult schedule(long now) {
        state.usage().advanceTo(now);
        List<Long> missedDeadline = state.queue().advanceTo(now);

        var starts = new ArrayList<Start>();
        var preemptions = new ArrayList<Preemption>();
        var errors = new ArrayList<Failure>();
        long wakeAt = now + 1;
        List<OverBudget> overBudget = List.of();
        try {
            state.pools().prepare(now);
            last = PassContext.of(state, now);
            walk(starts, preemptions, errors);
            var budgets = new BudgetCheck(state, now);
            overBudget = budgets.spent();
            wakeAt = Math.min(Math.min(wakeAt(now), grow(now)), budgets.nextCheck());
            if (!starts.isEmpty() && last.pending().hasPodRules()) {
                // A start can be what a job that had its turn earlier was waiting for.
                wakeAt = now + 1;
            }
        } catch (RuntimeException error) {
            // Jobs that started or missed their deadline have left the queue, so the caller must still hear of them.
            errors.add(new Failure(null, error));
        }
        var reserved = new LinkedHashSet<>(nominations.jobs());
        reserved.addAll(reservations.jobs());
        return new SchedulingResult(
                List.copyOf(starts),
                List.copyOf(preemptions),
                overBudget,
                missedDeadline,
                List.copyOf(reserved),
                List.copyOf(errors),
                EpochSeconds.instant(wakeAt));
    }

    /** Runs walks until one is complete. A job that makes one throw leaves the queue, and the rest go on. */
    private void walk(List<Start> starts, List<Preemption> preemptions, List<Failure> errors) {
        holders = nextHolders();
        for (boolean complete = false; !complete; ) {
            QueueWalk walk = null;
            try {
                walk = new QueueWalk(last, nominations, holders, deferred(), starts, preemptions);
                complete = walk.run();
                if (complete) {
                    reservations = walk.reservations();
                }

            } catch (RuntimeException error) {
                Optional<WaitingJob> current = Optional.ofNullable(walk)
                        .map(QueueWalk::current)
                        .filter(job -> state.queue().find(job.id()) != null);
                long failing = ExceptionCauseSearch.find(last)
                        .or(() -> current)
                        .orElseThrow(() -> error)
                        .id();
                state.queue().withdraw(failing);
                holders.remove(failing);
                errors.add(new Failure(failing, error));
            }
        }
    }

    public WaitReason explain(WaitingJob job) {
        return new WaitExplainer(last, reservations, nominations, awaited).explain(job);
    }

    public WaitReason explainIfSubmitted(WaitingJob job) {
        return new WaitExplainer(last, reservations, nominations, awaited).explainIfSubmitted(job);
    }

    public QueuePosition position(WaitingJob job, long now) {
        return new QueuePositionFinder(PassContext.of(state, now), reservations, nominations).of(job);
    }

    public LooserRequests looserRequests(WaitingJob job, long now) {
        return LooserForecast.of(PassContext.of(state, now), reservations, nominations, job);
    }

    public List<String> reservedNodes(long job) {
        BackfillReservations.Entry entry = reservations.entryOf(job);
        return entry == null ? List.of() : entry.nodes();
    }

    public Forecast forecast(long now) {
        return QueueForecast.of(PassContext.of(state, now), reservations, nominations, null);
    }

    public Optional<StartForecast> forecastOf(WaitingJob hypothetical, long now) {
        PassContext context = PassContext.of(state, now);
        QueueForecast forecast = QueueForecast.of(context, reservations, nominations, hypothetical);
        Map<Long, Instant> expected = forecast.compute();
        return Optional.ofNullable(expected.get(hypothetical.id()))
                .map(start -> new StartForecast(
                        start,
                        forecast.likely(expected).get(hypothetical.id()),
                        SupportedLimit.of(context, hypothetical)
                                .flatMap(limit -> limit.gainIn(forecast))
                                .orElse(null)));
    }

    public Supplier<Optional<ShorterLimit>> shorterLimit(WaitingJob job, long now) {
        PassContext context = PassContext.of(state, now);
        SupportedLimit limit = SupportedLimit.of(context, job).orElse(null);
        if (limit == null) {
            return Optional::empty;
        }
        QueueForecast forecast = QueueForecast.of(context, reservations, nominations, null);
        return () -> limit.gainIn(forecast);
    }

    /** The jobs for which the last walk kept room while they wait for the topology that they prefer. */
    private List<Turn> deferred() {
        var turns = new ArrayList<Turn>();
        for (BackfillReservations.Entry entry : reservations.entries()) {
            WaitingJob job = state.queue().find(entry.job());
            if (job != null && job.isDeferred(last.now()) && entry.jobClass().verdict() instanceof Terms terms) {
                turns.add(new Turn(entry.jobClass(), terms, job));
            }
        }
        return turns;
    }

    private ReservationHolders nextHolders() {
        var next = new ReservationHolders();
        for (BackfillReservations.Entry entry : reservations.entries()) {
            WaitingJob job = state.queue().find(entry.job());
            if (state.policy().order() == SchedulingPolicy.Order.RESPONSIVE
                    && job != null
                    && entry.jobClass().verdict() instanceof Terms terms) {
                next.add(new Turn(entry.jobClass(), terms, job), entry.start(), holders);
            }
        }
        return next;
    }

    /** Settles the nodes of elastic partitions, and returns when to do so again. */
    private long grow(long now) {
        if (state.pools().isEmpty()) {
            awaited = Map.of();
            return EpochSeconds.NEVER;
        }
        var scaleUp = new ScaleUpPlanner(last, reservations, nominations);
        state.pools().settle(scaleUp.run(), now);
        awaited = scaleUp.awaited();
        return Math.min(scaleUp.wakeAt(), state.pools().nextChange(now));
    }

    private long wakeAt(long now) {
        int jobClasses = state.queue().pending().classCount();
        long wake = deferred().stream()
                .mapToLong(turn -> turn.job().deferredUntil())
                .reduce(state.queue().nextWakeUp(), Math::min);
        if (jobClasses > 0) {
            boolean drifts = (jobClasses > 1 && state.priorities().drift())
                    || state.site().accounts().stream().anyMatch(account -> account.budget() != null);
            wake = Math.min(
                    Math.min(wake, last.reservedNodes().nextChange()),
                    drifts ? now + REVIEW_SECONDS : EpochSeconds.NEVER);
        }
        return wake;
    }
}
