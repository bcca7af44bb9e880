package dev.berth.scheduler;

import static dev.berth.scheduler.Fixtures.at;
import static dev.berth.scheduler.Fixtures.cpus;
import static dev.berth.scheduler.Fixtures.job;
import static dev.berth.scheduler.Fixtures.minutes;
import static dev.berth.scheduler.Fixtures.node;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Past runs have a limit of 600 minutes. At minute 1000, one CPU is free for an hour, before a reservation. */
class ShorterLimitTest {
    private static final long ASKING = 102;

    private Site site = new Site(node("n1", 4));
    private long minute;
    private long id;

    private void ran(boolean succeeded, long... lengths) {
        for (long length : lengths) {
            site.run(minute, asking(++id));
            minute += length;
            site.scheduler.finish(ArrayTaskId.of(id), at(minute), succeeded);
        }
    }

    private static JobRequest.Builder asking(long id) {
        return job(id, "a", cpus(1)).timeLimit(minutes(600));
    }

    private Optional<ShorterLimit> advice() {
        site.run(1000, job(100, "b", cpus(3)).timeLimit(minutes(60)).eligibleTime(at(1000)));
        site.run(1000, job(101, "c", cpus(4)).timeLimit(minutes(30)).eligibleTime(at(1000)));
        JobRequest.Builder request = asking(ASKING).eligibleTime(at(1000));
        ShorterLimit foretold = site.scheduler
                .forecastIfSubmitted(request.build(), 1, at(1000))
                .orElseThrow()
                .shorterLimit();
        assertThat(site.run(1000, request)).isEmpty();
        Optional<ShorterLimit> advice =
                site.scheduler.shorterLimit(ASKING, at(1000)).get();
        assertThat(advice.orElse(null)).isEqualTo(foretold);
        return advice;
    }

    @Test
    void twiceTheLongestRunIsSuggestedAndDoesStartTheJob() {
        ran(true, 5, 20, 10);

        ShorterLimit shorter = advice().orElseThrow();

        assertThat(shorter.limit()).isEqualTo(minutes(40));
        assertThat(shorter.longestRunSeconds()).isEqualTo(20 * 60);
        assertThat(shorter.start()).isEqualTo(at(1000));
        Forecast forecast = site.scheduler.forecast(at(1000));
        assertThat(shorter.start().plusSeconds(shorter.secondsSooner()))
                .isEqualTo(forecast.likely(forecast.compute()).get(ASKING).start());
        assertThat(site.run(1000, asking(ASKING).timeLimit(shorter.limit()).eligibleTime(at(1000))))
                .containsExactly(ASKING);
    }

    @Test
    void aLimitThatWouldNotFitTheGapIsNotSuggested() {
        ran(true, 5, 31, 10);

        assertThat(advice()).isEmpty();
    }

    @Test
    void runsThatFailedEarlySupportNothing() {
        ran(true, 5, 5);
        ran(false, 1, 1, 1);

        assertThat(advice()).isEmpty();
    }

    @Test
    void aLongRunCountsEvenIfItFailed() {
        ran(false, 600);
        ran(true, 5, 5, 5);

        assertThat(advice()).isEmpty();
    }

    @Test
    void aLongRunIsForgottenAfterTenOthers() {
        ran(true, 600, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5);

        assertThat(advice().map(ShorterLimit::limit)).contains(minutes(10));
    }

    @Test
    void theEvidenceSurvivesARestart() {
        ran(true, 5, 20, 10);
        UsageSnapshot kept = site.scheduler.usage(at(minute));
        site = new Site(node("n1", 4));
        site.scheduler.restoreUsage(kept);

        assertThat(advice().map(ShorterLimit::limit)).contains(minutes(40));
    }
}
