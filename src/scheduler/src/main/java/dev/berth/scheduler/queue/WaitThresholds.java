package dev.berth.scheduler.queue;

import dev.berth.scheduler.fairshare.MeanRunTime;
import java.time.Duration;

/**
 * The waits at which the responsive order changes how it treats a job. In order of arrival, too, a job waits for
 * running jobs to end, so the longest wait is some multiple of their run time. The thresholds follow that run time, and
 * so stay in proportion to the longest wait on any site.
 *
 * @param overdue the wait at which a job of no width is overdue, in seconds
 * @param fairShareFirst for how long an owner that has used more than its share is left to fair-share in any case
 */
record WaitThresholds(double overdue, double fairShareFirst) {
    /** No job is boosted for a wait below this. */
    static final long LEAST_WAIT_SECONDS = 300;

    // On public traces, EASY's longest wait is five to nine mean run times.
    private static final double OVERDUE_MEAN_RUNS = 3;
    private static final double LONG_OVERDUE_TIMES = 5.0 / 3;
    private static final double SOONER_AT_FULL_WIDTH = 0.85;
    private static final double SHORT_PART = 1.0 / 15;
    private static final double PART_OF_MAX_AGE = 1.0 / 20;

    static WaitThresholds of(MeanRunTime meanRun, Duration maxAge) {
        double most = (double) maxAge.toSeconds();
        double fairShareFirst = PART_OF_MAX_AGE * most;
        double overdue = OVERDUE_MEAN_RUNS * meanRun.seconds(fairShareFirst);
        return new WaitThresholds(Math.max(LEAST_WAIT_SECONDS, Math.min(most, overdue)), fairShareFirst);
    }

    /** A wide job is overdue sooner, as it must then still wait for more jobs to end. */
    double overdueFor(double width) {
        return Math.max(LEAST_WAIT_SECONDS, overdue * (1 - SOONER_AT_FULL_WIDTH * Math.sqrt(width)));
    }

    /** From then on a job is treated as in order of arrival. */
    double longOverdue() {
        return LONG_OVERDUE_TIMES * overdue;
    }

    /** The longest predicted run that is small beside the waits that it adds to. */
    double shortRun() {
        return SHORT_PART * overdue;
    }

    /** An owner that has had jobs waiting for this long without a break has a lasting backlog, and not a burst. */
    double lastingBacklog() {
        return 2 * Math.max(overdue, fairShareFirst);
    }
}
