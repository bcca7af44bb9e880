package dev.berth.scheduler;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Past usage, complete up to {@code asOf}, to be kept across a restart.
 *
 * @param meanRun null until a job has ended
 */
public record UsageSnapshot(
        Instant asOf, List<Entry> entries, @Nullable MeanRun meanRun) {
    public UsageSnapshot {
        entries = List.copyOf(entries);
    }

    public UsageSnapshot(Instant asOf, List<Entry> entries) {
        this(asOf, entries, null);
    }

    /** The mean run time of the jobs that have ended, with the decayed billing-seconds that it rests on. */
    public record MeanRun(double seconds, double weight, long jobs) {}

    /**
     * Predicted run times in seconds: of a job with any limit, and by the seconds of some limits.
     *
     * @param longestByLimit the longest recent run, for those of the limits under which enough runs have succeeded
     */
    public record RunTimes(long ofAnyLimit, Map<Long, Long> byLimit, Map<Long, Long> longestByLimit) {}

    /**
     * The usage of one user in one account.
     *
     * @param user null for the account's jobs that have no user
     * @param usage billing-seconds, decayed to {@code asOf}
     * @param recentUsage the same with a half-life of a day
     * @param waitingSince from when it has had jobs waiting without a break, if it has any
     * @param month what was spent in the month of {@code asOf}, as {@code quarter} is in its quarter
     * @param runTimes what has been learnt of how long its jobs run, if anything is kept
     */
    public record Entry(
            String account,
            @Nullable String user,
            double usage,
            double recentUsage,
            @Nullable Instant waitingSince,
            BudgetUse month,
            BudgetUse quarter,
            @Nullable RunTimes runTimes) {
        public Entry(String account, @Nullable String user, double usage) {
            this(account, user, usage, 0, null, BudgetUse.NOTHING, BudgetUse.NOTHING, null);
        }
    }
}
