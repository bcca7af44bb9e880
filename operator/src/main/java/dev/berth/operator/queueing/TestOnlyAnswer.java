package dev.berth.operator.queueing;

import dev.berth.scheduler.LikelyStart;
import dev.berth.scheduler.Reason;
import dev.berth.scheduler.ShorterLimit;
import dev.berth.scheduler.StartForecast;
import dev.berth.scheduler.WaitReason;
import dev.berth.slurm.Durations;
import dev.berth.slurm.format.TimeTexts;
import java.time.Duration;
import java.time.Instant;
import java.util.StringJoiner;

/**
 * What {@code sbatch --test-only} prints for a job that has an expected start. The message has a line for each remark,
 * and none if the job would not wait for room. Its times are relative, as the user's time zone is not known here.
 */
final class TestOnlyAnswer {
    private TestOnlyAnswer() {}

    /** @param earliest before when the job may not start */
    static WaitReason of(Reason reason, StartForecast forecast, Instant now, Instant earliest) {
        Instant from = later(now, earliest);
        var lines = new StringJoiner("\n");
        LikelyStart likely = forecast.likely();
        if (likely != null && forecast.expected().isAfter(from)) {
            lines.add("By past run times it is likely to start in %s, and probably in between %s and %s."
                    .formatted(
                            span(now, later(from, likely.start())),
                            span(now, later(from, likely.earliest())),
                            span(now, later(from, likely.latest()))));
        }
        ShorterLimit shorter = forecast.shorterLimit();
        if (shorter != null && !earliest.isAfter(now)) {
            lines.add(
                    "Your recent jobs with this time limit ran for at most %s. With --time=%s it is likely to start %s."
                            .formatted(
                                    TimeTexts.brief(Duration.ofSeconds(shorter.longestRunSeconds())),
                                    Durations.format(
                                            Duration.ofSeconds(shorter.limit().seconds())),
                                    shorter.start().isAfter(now) ? "in " + span(now, shorter.start()) : "at once"));
        }
        return new WaitReason(reason, lines.toString(), later(earliest, forecast.expected()));
    }

    private static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }

    private static String span(Instant from, Instant until) {
        return TimeTexts.brief(Duration.between(from, until));
    }
}
