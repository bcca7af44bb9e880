package dev.berth.simulator.replay;

import static java.util.Objects.requireNonNull;

import dev.berth.scheduler.ArrayTaskId;
import dev.berth.scheduler.Forecast;
import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.LikelyStart;
import dev.berth.scheduler.PreemptMode;
import dev.berth.scheduler.Reason;
import dev.berth.scheduler.Scheduler;
import dev.berth.scheduler.SchedulingResult;
import dev.berth.scheduler.TopologyRequest;
import dev.berth.simulator.site.SimulatedCluster;
import dev.berth.simulator.trace.Trace;
import dev.berth.simulator.trace.TraceJob;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a trace through the engine as the operator would. At each moment it applies all ends, then all arrivals, and
 * then runs one pass. A job's ID in the engine is its position in the trace.
 */
public final class Replay {
    // A forecast plans the whole queue, so only some jobs get one. A long trace can afford more, for a surer median.
    private static final int FEWEST_FORECASTS = 200;
    private static final int MOST_FORECASTS = 1000;
    private static final int JOBS_PER_FORECAST = 25;

    /** On an idle cluster, a job that no reservation or new budget period has let start by then never will. */
    private static final long PATIENCE = Duration.ofDays(100).toSeconds();

    /** Finding the jobs that fair-share holds back takes a look at the whole queue, so it is not done in each pass. */
    private static final long HELD_BACK_SAMPLE_SECONDS = 900;

    private static final long NEVER = Long.MAX_VALUE;

    private record Told(Instant expected, LikelyStart likely) {}

    private record Running(int job, long start, long end, long contentionAtStart, boolean requeues) {}

    private final Trace trace;
    private final SimulatedCluster site;
    private final Scheduler engine;
    private final NavigableSet<Running> byEnd =
            new TreeSet<>(Comparator.comparingLong(Running::end).thenComparingInt(Running::job));
    private final Map<Integer, Running> running = new HashMap<>();
    private final Schedule.@Nullable Run[] runs;
    private final Map<Integer, Told> forecasts = new TreeMap<>();
    private final Map<String, IntSummaryStatistics> domains = new LinkedHashMap<>();
    private final ContentionClock contention = new ContentionClock();
    private final SimulatedAutoscaler autoscaler;
    private final BitSet heldBack = new BitSet();
    private long now;
    private long nextHeldBackSample;
    private long lastEvent;
    private long wakeAt = NEVER;
    private int arrived;
    private int finished;
    private int preemptions;
    private int nextToForecast;

    private Replay(Trace trace, SimulatedCluster site, ReplayPolicy strategy) {
        this.trace = trace;
        this.site = site;
        engine = site.engine(strategy.policy(site.policy()));
        autoscaler = new SimulatedAutoscaler(engine);
        runs = new Schedule.Run[trace.jobs().size()];
    }

    /** Replays the whole trace, and tells {@code progress} how many jobs have finished. */
    public static Schedule run(Trace trace, SimulatedCluster site, ReplayPolicy strategy, IntConsumer progress) {
        var replay = new Replay(trace, site, strategy);
        for (long time = replay.nextMoment(); time != NEVER; time = replay.nextMoment()) {
            replay.step(time);
            progress.accept(replay.finished);
        }
        return replay.result(strategy);
    }

    private long nextMoment() {
        long event = Math.min(
                arrived < runs.length ? job(arrived).submit() : NEVER,
                byEnd.isEmpty() ? NEVER : byEnd.first().end());
        event = Math.min(event, autoscaler.nextArrival());
        return byEnd.isEmpty() && wakeAt > lastEvent + PATIENCE ? event : Math.min(event, wakeAt);
    }

    private void step(long time) {
        contention.pass(time - now);
        now = time;
        while (!byEnd.isEmpty() && byEnd.first().end() == now) {
            finish(byEnd.first());
        }
        while (arrived < runs.length && job(arrived).submit() == now) {
            submit(arrived++);
        }
        autoscaler.deliver(now);
        SchedulingResult pass = engine.schedule(instant()).orThrow();
        pass.starts().forEach(this::start);
        pass.preemptions().forEach(this::preempt);
        pass.overBudget().forEach(this::stop);
        wakeAt = pass.wakeAt() == null ? NEVER : Math.max(now + 1, seconds(pass.wakeAt()));
        if (autoscaler.follow(now)) {
            wakeAt = now + 1;
        }
        sampleForecast();
        if (now >= nextHeldBackSample) {
            nextHeldBackSample = now + HELD_BACK_SAMPLE_SECONDS;
            engine.heldBackByFairShare(instant()).forEach(job -> heldBack.set(job.intValue()));
        }
    }

    private void submit(int job) {
        JobRequest request = site.request(job, job(job), trace.origin());
        engine.submit(couldEverMeetItsTopology(request) ? request : request.with(TopologyRequest.NONE));
        contention.count(request.account(), 1);
        lastEvent = now;
    }

    private boolean couldEverMeetItsTopology(JobRequest request) {
        return request.topology().equals(TopologyRequest.NONE)
                || engine.explainIfSubmitted(request, 1)
                        .filter(why -> why.reason() == Reason.BAD_CONSTRAINTS)
                        .isEmpty();
    }

    private void start(SchedulingResult.Start start) {
        site.domainsOf(start.allocation())
                .forEach((level, count) -> domains.computeIfAbsent(level, unused -> new IntSummaryStatistics())
                        .accept(count));
        int job = (int) start.task().job();
        engine.started(start.task(), instant());
        contention.count(site.accountOf(job(job)), -1);
        long seconds = Math.min(job(job).run(), start.allocation().timeLimit().seconds());
        track(new Running(job, now, now + seconds, contention.seconds(), false));
    }

    private void preempt(SchedulingResult.Preemption preemption) {
        Running victim = requireNonNull(running.get((int) preemption.victim().job()));
        long stop = now + preemption.grace().toSeconds();
        if (stop < victim.end()) {
            preemptions++;
            byEnd.remove(victim);
            boolean requeues = preemption.mode() == PreemptMode.REQUEUE;
            track(new Running(victim.job(), victim.start(), stop, victim.contentionAtStart(), requeues));
        }
    }

    private void stop(SchedulingResult.OverBudget spent) {
        Running run = requireNonNull(running.get((int) spent.task().job()));
        engine.stopping(spent.task(), instant());
        byEnd.remove(run);
        track(new Running(run.job(), run.start(), now, run.contentionAtStart(), false));
    }

    private void track(Running run) {
        running.put(run.job(), run);
        byEnd.add(run);
    }

    private void finish(Running run) {
        running.remove(run.job());
        byEnd.remove(run);
        engine.finish(ArrayTaskId.of(run.job()), instant());
        lastEvent = now;
        if (run.requeues()) {
            submit(run.job());
            return;
        }
        TraceJob job = job(run.job());
        runs[run.job()] = new Schedule.Run(
                job,
                site.accountOf(job),
                run.start(),
                now,
                contention.seconds() - run.contentionAtStart(),
                heldBack.get(run.job()));
        finished++;
    }

    private void sampleForecast() {
        int latest = arrived - 1;
        if (latest < nextToForecast || job(latest).submit() != now || running.containsKey(latest)) {
            return;
        }
        int wanted = Math.max(FEWEST_FORECASTS, Math.min(MOST_FORECASTS, runs.length / JOBS_PER_FORECAST));
        nextToForecast = arrived + runs.length / wanted;
        Forecast forecast = engine.forecast(instant());
        Map<Long, Instant> starts = forecast.compute();
        Instant expected = starts.get((long) latest);
        LikelyStart likely = forecast.likely(starts).get((long) latest);
        if (expected != null && likely != null) {
            forecasts.put(latest, new Told(expected, likely));
        }
    }

    private Schedule result(ReplayPolicy strategy) {
        var ran = new ArrayList<Schedule.Run>();
        var neverStarted = new TreeMap<String, Integer>();
        var samples = new ArrayList<Schedule.ForecastSample>();
        for (int job = 0; job < runs.length; job++) {
            Schedule.Run run = runs[job];
            if (run == null) {
                neverStarted.merge(engine.explain(job).orElseThrow().reason().word(), 1, Integer::sum);
                continue;
            }
            ran.add(run);
            Told told = forecasts.get(job);
            if (told != null) {
                samples.add(new Schedule.ForecastSample(
                        seconds(told.expected()) - run.start(),
                        seconds(told.likely().start()) - run.start(),
                        seconds(told.likely().earliest()) <= run.start()
                                && run.start() <= seconds(told.likely().latest())));
            }
        }
        var domainsPerJob = new LinkedHashMap<String, Double>();
        domains.forEach((level, counts) -> domainsPerJob.put(level, counts.getAverage()));
        return new Schedule(
                strategy, ran, neverStarted, preemptions, samples, autoscaler.nodeSeconds(now), domainsPerJob);
    }

    private TraceJob job(int position) {
        return trace.jobs().get(position);
    }

    private Instant instant() {
        return trace.origin().plusSeconds(now);
    }

    private long seconds(Instant instant) {
        return instant.getEpochSecond() - trace.origin().getEpochSecond();
    }
}
