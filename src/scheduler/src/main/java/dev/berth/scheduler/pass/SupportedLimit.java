package dev.berth.scheduler.pass;

import dev.berth.scheduler.ShorterLimit;
import dev.berth.scheduler.TimeLimit;
import dev.berth.scheduler.queue.EquivalenceClass;
import dev.berth.scheduler.queue.PolicyVerdict.Terms;
import dev.berth.scheduler.queue.RunTimeBounds;
import dev.berth.scheduler.queue.WaitingJob;
import dev.berth.scheduler.support.EpochSeconds;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/** A limit below a waiting job's own, which its owner's recent runs with that limit stayed well within. */
record SupportedLimit(long job, RunTimeBounds own, TimeLimit shorter, long longestRun) {
    private static final long MINUTE = 60;
    private static final int TIMES_THE_LONGEST_RUN = 2;

    /** Empty for a job with a {@code minTime}, whose limit is shortened for it. */
    static Optional<SupportedLimit> of(PassContext context, WaitingJob job) {
        for (EquivalenceClass jobClass : job.jobClasses()) {
            if (job.request().minTime() == null && jobClass.verdict() instanceof Terms terms) {
                RunTimeBounds length = context.length(terms);
                OptionalLong longest =
                        jobClass.owner().runTimes().longestRun(terms.length().limit());
                if (length != null && longest.isPresent()) {
                    long minutes = (TIMES_THE_LONGEST_RUN * longest.getAsLong() + MINUTE - 1) / MINUTE;
                    return Optional.of(new SupportedLimit(
                                    job.id(), length, new TimeLimit(minutes * MINUTE), longest.getAsLong()))
                            .filter(found -> length.limit().exceeds(found.shorter));
                }
            }
        }
        return Optional.empty();
    }

    /** Empty unless the job is likely to start at least a minute sooner. */
    Optional<ShorterLimit> gainIn(QueueForecast forecast) {
        long before = forecast.likelyStart(job, own.span());
        long after = forecast.likelyStart(job, own.cutTo(shorter).span());
        return after > before - MINUTE
                ? Optional.empty()
                : Optional.of(new ShorterLimit(
                        shorter,
                        longestRun,
                        Instant.ofEpochSecond(after),
                        before == EpochSeconds.NEVER ? null : before - after));
    }
}
