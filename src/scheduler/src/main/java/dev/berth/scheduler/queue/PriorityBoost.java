package dev.berth.scheduler.queue;

import dev.berth.scheduler.fairshare.Association;
import dev.berth.scheduler.queue.QueueIterator.Turn;

/**
 * Which jobs go ahead of their turn. A boosted job gets the most points that age and fair-share could give it, so QOS,
 * partition and nice count as they do for any other. Among boosted jobs, the most urgent goes first.
 */
interface PriorityBoost {
    /** Boosts nothing. */
    PriorityBoost NONE = new PriorityBoost() {
        @Override
        public double urgency(Turn turn, long waited) {
            return 0;
        }

        @Override
        public double mostUrgency(Association owner, double shortestRun, long longestWait) {
            return 0;
        }
    };

    /** Positive if the job is boosted. It does not shrink with a longer wait, so that a class keeps its order. */
    double urgency(Turn turn, long waited);

    /** A bound on the urgency of an owner's jobs, given the least of their predicted run times. */
    double mostUrgency(Association owner, double shortestRun, long longestWait);

    /** Whether jobs that are not boosted get no turn at all. */
    default boolean dropsTheRest() {
        return false;
    }

    /** Boosts the jobs that are overdue, by their wait, and then those that have waited longest for their run time. */
    record OverdueFirst(ResponsiveRules rules) implements PriorityBoost {
        /** A narrow job may yet fill a gap, while a wide one starts only when its turn comes. */
        private static final double EXTRA_AT_FULL_WIDTH = 0.5;

        private static final double LATE_AFTER_RUNS = 3;

        @Override
        public double urgency(Turn turn, long waited) {
            if (rules.isBoostedAsOverdue(turn)) {
                // Those that are long overdue count in full, and so go first in order of arrival.
                return weightedWait(waited, rules.isBoostedAsLongOverdue(turn) ? 1 : rules.width(turn));
            }
            double lateness = lateness(turn.jobClass().owner(), ResponsiveRules.predictedRun(turn), waited);
            return lateness > 0 && !rules.holders().conflictsWith(turn) && rules.holdsWithinShare(turn) ? lateness : 0;
        }

        @Override
        public double mostUrgency(Association owner, double shortestRun, long longestWait) {
            return longestWait >= rules.thresholds().overdueFor(1) && rules.allowsOverdue(owner, longestWait)
                    ? weightedWait(longestWait, 1)
                    : lateness(owner, shortestRun, longestWait);
        }

        private static double weightedWait(long waited, double width) {
            return (double) waited * (1 + EXTRA_AT_FULL_WIDTH * width);
        }

        /** Under 1, and so below any overdue job. */
        private double lateness(Association owner, double run, long waited) {
            return waited >= WaitThresholds.LEAST_WAIT_SECONDS
                            && waited > LATE_AFTER_RUNS * run
                            && rules.eligibility().usedWithinShare(owner)
                    ? 1 - run / waited
                    : 0;
        }
    }

    /**
     * Offers the gaps before the reservations to the jobs that are long overdue, oldest first, and then to the shortest.
     * If short jobs always came first, the long ones would be left to start one by one, each with a reservation.
     */
    record GapFilling(ResponsiveRules rules) implements PriorityBoost {
        @Override
        public double urgency(Turn turn, long waited) {
            if (rules.isBoostedAsLongOverdue(turn)) {
                return (double) waited;
            }
            return rules.holdsWithinShare(turn) ? 1 / ResponsiveRules.predictedRun(turn) : 0;
        }

        @Override
        public double mostUrgency(Association owner, double shortestRun, long longestWait) {
            return rules.isBoostedAsLongOverdue(owner, longestWait) ? (double) longestWait : 1 / shortestRun;
        }
    }

    /** Boosts the short jobs that may go first, the shortest the most. */
    record ShortestFirst(ResponsiveRules rules) implements PriorityBoost {
        @Override
        public double urgency(Turn turn, long waited) {
            return rules.mayGoFirst(turn) ? 1 / ResponsiveRules.predictedRun(turn) : 0;
        }

        @Override
        public double mostUrgency(Association owner, double shortestRun, long longestWait) {
            return longestWait >= WaitThresholds.LEAST_WAIT_SECONDS
                            && shortestRun <= rules.thresholds().shortRun()
                            && rules.eligibility().usedWithinShare(owner)
                    ? 1 / shortestRun
                    : 0;
        }

        @Override
        public boolean dropsTheRest() {
            return true;
        }
    }
}
