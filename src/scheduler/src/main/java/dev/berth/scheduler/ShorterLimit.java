package dev.berth.scheduler;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A time limit that its owner's past runs support, and with which a waiting job is likely to start sooner.
 *
 * @param longestRunSeconds of the owner's recent runs under the job's present limit
 * @param secondsSooner null if no start is in sight with the present limit
 */
public record ShorterLimit(
        TimeLimit limit,
        long longestRunSeconds,
        Instant start,
        @Nullable Long secondsSooner) {}
