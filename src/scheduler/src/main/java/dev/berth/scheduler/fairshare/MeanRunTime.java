package dev.berth.scheduler.fairshare;

import dev.berth.scheduler.UsageSnapshot;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The mean run time of the jobs that have ended, each weighted by what it was charged. So it says for how long nodes
 * stay taken, and neither a flood of tiny jobs nor one long job on one CPU moves it far.
 */
public final class MeanRunTime {
    /** Long enough to span a site's quiet and busy weeks. */
    private static final double HALF_LIFE_SECONDS = (double) Duration.ofDays(30).toSeconds();

    private static final int ENOUGH_JOBS = 50;

    private final long longestCounted;
    private double seconds;
    private double weight;
    private long jobs;
    private long asOf;

    /** @param longestCounted keeps a service that ends after months from setting the mean for as long again */
    MeanRunTime(Duration longestCounted) {
        this.longestCounted = longestCounted.toSeconds();
    }

    public void learn(long runSeconds, double billingRate, long when) {
        decayTo(when);
        long counted = Math.min(runSeconds, longestCounted);
        double added = billingRate * (double) counted;
        if (added > 0) {
            jobs++;
            weight += added;
            seconds += ((double) counted - seconds) * added / weight;
        }
    }

    /** The mean, but no less than {@code presumed} while too few jobs have ended to tell. */
    public double seconds(double presumed) {
        return jobs < ENOUGH_JOBS ? Math.max(seconds, presumed) : seconds;
    }

    UsageSnapshot.@Nullable MeanRun snapshot(long now) {
        decayTo(now);
        return jobs > 0 ? new UsageSnapshot.MeanRun(seconds, weight, jobs) : null;
    }

    void restore(UsageSnapshot.@Nullable MeanRun kept, long when) {
        UsageSnapshot.MeanRun mean = kept != null && Double.isFinite(kept.seconds() + kept.weight())
                ? kept
                : new UsageSnapshot.MeanRun(0, 0, 0);
        seconds = Math.max(0, mean.seconds());
        weight = Math.max(0, mean.weight());
        jobs = mean.jobs();
        asOf = when;
    }

    private void decayTo(long when) {
        if (when > asOf) {
            weight *= StrictMath.pow(0.5, (double) (when - asOf) / HALF_LIFE_SECONDS);
            asOf = when;
        }
    }
}
