package dev.berth.scheduler.queue;

import dev.berth.scheduler.fairshare.Association;
import dev.berth.scheduler.queue.QueueIterator.Turn;

/** What the responsive order makes of each job at one moment. */
record ResponsiveRules(
        long now,
        WaitThresholds thresholds,
        BoostEligibility eligibility,
        PriorityCalculator priorities,
        ReservationHolders holders) {

    long waited(Turn turn) {
        return now - turn.job().eligibleTime();
    }

    static double predictedRun(Turn turn) {
        return turn.jobClass().owner().runTimes().predict(turn.terms().length().limit());
    }

    /** The part of its partition that a job takes, from 0 to 1. */
    double width(Turn turn) {
        return Math.min(1, priorities.partOfPartition(turn.feasible()));
    }

    boolean isBoostedAsOverdue(Turn turn) {
        return waited(turn) >= thresholds.overdueFor(1)
                && allowsOverdue(turn.jobClass().owner(), waited(turn))
                && isOverdue(turn);
    }

    boolean isBoostedAsLongOverdue(Turn turn) {
        return isBoostedAsLongOverdue(turn.jobClass().owner(), waited(turn));
    }

    boolean isBoostedAsLongOverdue(Association owner, long waited) {
        return waited >= thresholds.longOverdue() && allowsOverdue(owner, waited);
    }

    /** Whether only its owner's usage keeps it from being boosted as overdue. */
    boolean isHeldBack(Turn turn) {
        return !allowsOverdue(turn.jobClass().owner(), waited(turn)) && isOverdue(turn);
    }

    boolean allowsOverdue(Association owner, long waited) {
        return eligibility.allowsOverdue(owner)
                && (waited >= thresholds.fairShareFirst() || eligibility.usedWithinShare(owner));
    }

    private boolean isOverdue(Turn turn) {
        return waited(turn) >= thresholds.overdue() || waited(turn) >= thresholds.overdueFor(width(turn));
    }

    boolean holdsWithinShare(Turn turn) {
        return eligibility.holdsWithinShare(
                turn.jobClass().owner(), turn.terms().partition());
    }

    /** Whether it may use room that is free before the time that was promised to another job. */
    boolean mayGoFirst(Turn turn) {
        return waited(turn) >= WaitThresholds.LEAST_WAIT_SECONDS
                && predictedRun(turn) <= thresholds.shortRun()
                && eligibility.usedWithinShare(turn.jobClass().owner());
    }
}
