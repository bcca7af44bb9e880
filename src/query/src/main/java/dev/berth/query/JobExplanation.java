package dev.berth.query;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a job waits. Its row has the reason, the message and the expected start. The lists are empty unless it waits.
 *
 * @param aheadCount how many waiting jobs come before it in its partitions
 * @param ahead the first of them, in the queue's order
 * @param wouldStartNow smaller requests that would start at once
 * @param looser changes to its {@code spec.topology} with which it would start sooner, the smallest first
 * @param shorterLimit null unless one would start it sooner
 */
public record JobExplanation(
        JobRow job,
        int aheadCount,
        List<JobRow> ahead,
        List<Alternative> wouldStartNow,
        List<Looser> looser,
        @Nullable ShorterLimit shorterLimit) {
    /**
     * A time limit that the past runs of the job's owner support, and with which it is likely to start sooner.
     *
     * @param longestRunSeconds of the owner's recent runs with the job's present limit
     * @param secondsSooner null if no start is in sight with the present limit
     */
    public record ShorterLimit(
            long limitSeconds,
            long longestRunSeconds,
            Instant start,
            @Nullable Long secondsSooner) {}

    /**
     * What a looser topology request would gain, by the forecast.
     *
     * @param change such as {@code with required: block}
     * @param secondsSooner null if the job has no expected start as it is
     * @param domains how many domains of the lowest level, which is {@code level}, the job would then span
     */
    public record Looser(
            String change,
            Instant start,
            @Nullable Long secondsSooner,
            int domains,
            @Nullable String level) {}

    /** The job with one thing made smaller, which is the component that is not null. */
    public record Alternative(
            @Nullable Long limitSeconds,
            @Nullable Integer nodes,
            @Nullable Integer cpusPerTask,
            @Nullable Integer gpusPerNode,
            @Nullable Long memoryPerNode) {}
}
