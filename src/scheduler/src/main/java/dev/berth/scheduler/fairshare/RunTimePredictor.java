package dev.berth.scheduler.fairshare;

import dev.berth.scheduler.TimeLimit;
import dev.berth.scheduler.UsageSnapshot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Predicts how long an owner's jobs run, from those with the same limit or else from any. Each run moves the prediction
 * halfway to it, on a logarithmic scale.
 */
public final class RunTimePredictor {
    private static final int MOST_LIMITS = 64;
    private static final int MOST_LIMITS_KEPT = 4;

    private final Map<TimeLimit, Double> byLimit = new LinkedHashMap<>();
    private final Map<TimeLimit, RecentRuns> recent = new HashMap<>();
    private @Nullable Double ofAnyLimit;
    private long version;

    public void learn(TimeLimit limit, long seconds, boolean succeeded) {
        recent.computeIfAbsent(limit, key -> new RecentRuns()).add(seconds, succeeded);
        ofAnyLimit = after(ofAnyLimit, seconds);
        byLimit.put(limit, after(byLimit.remove(limit), seconds));
        if (byLimit.size() > MOST_LIMITS) {
            TimeLimit oldest = byLimit.keySet().iterator().next();
            byLimit.remove(oldest);
            recent.remove(oldest);
        }
        version++;
    }

    /** In seconds. It is never above the limit, which also stands in while nothing is known. */
    public double predict(TimeLimit limit) {
        Double learnt = byLimit.getOrDefault(limit, ofAnyLimit);
        double most = (double) limit.seconds();
        return learnt == null ? most : Math.min(most, learnt);
    }

    /**
     * The same for a job that has run for so many seconds, from only those of the last runs that lasted longer. A job
     * that has outlasted all that is known is taken to be a third of the way, as run times have a long tail.
     */
    public double predict(TimeLimit limit, long elapsed) {
        double ofAllRuns = predict(limit);
        return Stream.ofNullable(recent.get(limit))
                .flatMapToLong(RecentRuns::oldestFirst)
                .filter(run -> run > elapsed)
                .asDoubleStream()
                // Jobs that run together end alike, so the latest run counts twice as much as all before it.
                .reduce((before, run) -> StrictMath.cbrt(before * run * run))
                .orElse(ofAllRuns > (double) elapsed ? ofAllRuns : 3.0 * (double) elapsed);
    }

    /** The longest of the last runs with this limit, in seconds. Empty until some have succeeded. */
    public OptionalLong longestRun(TimeLimit limit) {
        RecentRuns runs = recent.get(limit);
        return runs == null ? OptionalLong.empty() : runs.longest();
    }

    /** Null while nothing is known. */
    UsageSnapshot.@Nullable RunTimes snapshot() {
        if (ofAnyLimit == null) {
            return null;
        }
        var latest = new LinkedHashMap<Long, Long>();
        byLimit.entrySet().stream()
                .skip(Math.max(0, byLimit.size() - MOST_LIMITS_KEPT))
                .filter(learnt -> !learnt.getKey().isUnlimited())
                .forEach(learnt -> latest.put(learnt.getKey().seconds(), Math.round(learnt.getValue())));
        var longest = new LinkedHashMap<Long, Long>();
        latest.keySet().forEach(limit -> longestRun(new TimeLimit(limit)).ifPresent(run -> longest.put(limit, run)));
        return new UsageSnapshot.RunTimes(Math.round(ofAnyLimit), latest, longest);
    }

    void restore(UsageSnapshot.RunTimes kept) {
        ofAnyLimit = Math.max(1.0, (double) kept.ofAnyLimit());
        byLimit.clear();
        recent.clear();
        kept.longestByLimit()
                .forEach((limit, run) -> recent.put(new TimeLimit(limit), RecentRuns.ofLongest(Math.max(1, run))));
        kept.byLimit().forEach((limit, seconds) -> byLimit.put(new TimeLimit(limit), Math.max(1.0, (double) seconds)));
        version++;
    }

    /** Changes whenever a prediction may have. */
    public long version() {
        return version;
    }

    private static double after(@Nullable Double before, long seconds) {
        double run = (double) Math.max(1, seconds);
        return before == null ? run : Math.sqrt(before * run);
    }
}
