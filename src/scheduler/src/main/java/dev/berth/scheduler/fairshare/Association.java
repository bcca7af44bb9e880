package dev.berth.scheduler.fairshare;

import dev.berth.scheduler.BudgetUse;
import dev.berth.scheduler.support.EpochSeconds;
import org.jspecify.annotations.Nullable;

/** A user in an account, or the account's jobs without a user: what usage is charged to. Each exists once. */
public final class Association {
    /** An owner that submits again this soon after its last job has started is still short of nodes. */
    private static final long BREAK_SECONDS = 60;

    private final String account;
    private final @Nullable String user;

    private final RunTimePredictor runTimes = new RunTimePredictor();

    double usage;
    double recentUsage;
    private long waitingSince = EpochSeconds.NEVER;
    private long waitedUntil = EpochSeconds.NEVER;

    BudgetUse month = BudgetUse.NOTHING;
    BudgetUse quarter = BudgetUse.NOTHING;
    /** What its running jobs cost a second. */
    BudgetUse rate = BudgetUse.NOTHING;
    /** What its running jobs are about to use. */
    double advance;

    int runningJobs;

    /** Having used nothing, it counts as the first until the tree ranks it. */
    double fairShare = 1;

    Association(String account, @Nullable String user) {
        this.account = account;
        this.user = user;
    }

    /** Billing-seconds, decayed. */
    public double usage() {
        return usage;
    }

    /** The same with a half-life of a day. */
    public double recentUsage() {
        return recentUsage;
    }

    /** From when it has had jobs waiting without a break. It means nothing while it has none. */
    public long waitingSince() {
        return waitingSince;
    }

    public boolean isWaiting() {
        return waitingSince != EpochSeconds.NEVER && waitedUntil == EpochSeconds.NEVER;
    }

    /** Notes that it has a job that has waited from that time. */
    public void waitsFrom(long when) {
        waitingSince = when - waitedUntil < BREAK_SECONDS ? Math.min(waitingSince, when) : when;
        waitedUntil = EpochSeconds.NEVER;
    }

    /** Notes that its last job has left the queue. */
    public void stopsWaiting(long when) {
        waitedUntil = when;
    }

    public RunTimePredictor runTimes() {
        return runTimes;
    }

    public String account() {
        return account;
    }

    public @Nullable String user() {
        return user;
    }
}
