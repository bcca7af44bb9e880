package dev.berth.scheduler;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When one request would start: by the time limits, by past run times, and with a shorter limit if that helps. */
public record StartForecast(
        Instant expected,
        @Nullable LikelyStart likely,
        @Nullable ShorterLimit shorterLimit) {}
