package dev.berth.scheduler;

import static dev.berth.scheduler.Fixtures.at;
import static dev.berth.scheduler.Fixtures.cpus;
import static dev.berth.scheduler.Fixtures.job;
import static dev.berth.scheduler.Fixtures.minutes;
import static dev.berth.scheduler.Fixtures.node;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResponsiveOrderTest {
    private final Site site = new Site(node("n1", 4));

    @Test
    void aShortJobOvertakesOnceItIsLateButNotInTheClassicOrder() {
        var classic = new Site(
                SchedulingPolicy.builder().order(SchedulingPolicy.Order.CLASSIC).build(), node("n1", 4));
        Stream.of(site, classic).forEach(each -> each.run(0, wide(1, 60), wide(2, 60), wide(3, 600), wide(4, 10)));
        Stream.of(site, classic).forEach(each -> each.finish(60, 1));
        assertThat(site.finish(120, 2)).containsExactly(4L);
        assertThat(classic.finish(120, 2)).containsExactly(3L);
    }

    @ParameterizedTest
    @CsvSource({"30, 3", "31, 4"})
    void aJobIsLateOnceItHasWaitedForThreeTimesItsPredictedRun(long minute, long next) {
        site.run(0, wide(1, 10), wide(2, 60), wide(3, 600), wide(4, 10));
        site.finish(minute, 1);

        assertThat(site.finish(minute + 1, 2)).containsExactly(next);
    }

    @Test
    void aLateJobTakesNoReservationOver() {
        site.run(0, wide(1, 60), wide(2, 600), wide(3, 10));
        assertThat(site.finish(60, 1)).containsExactly(2L);
    }

    @Test
    void lateJobsAreLiftedOnlyUntilTheirOwnerHoldsMoreThanItsShare() {
        site.run(0, job(1, "other", cpus(4)).timeLimit(minutes(60)));
        LongStream.rangeClosed(3, 6)
                .forEach(id -> site.scheduler.submit(
                        job(id, "late", cpus(1)).timeLimit(minutes(1)).build()));
        LongStream.rangeClosed(7, 10)
                .forEach(id -> site.scheduler.submit(
                        job(id, "patient", cpus(1)).timeLimit(minutes(600)).build()));

        assertThat(site.finish(60, 1)).containsExactly(3L, 4L, 5L, 7L);
    }

    @Test
    void aHigherQosStaysAheadOfALateJob() {
        site.scheduler.putQos(Qos.builder("high").priority(100).build());
        site.run(0, wide(1, 60));
        site.run(0, wide(2, 10), wide(3, 600).qos("high"));
        assertThat(site.finish(60, 1)).containsExactly(3L);
    }

    @Test
    void anOverdueJobIsNotOvertaken() {
        site.run(100, wide(1, 3000));
        site.run(100, wide(2, 10), wide(3, 6000), wide(4, 10).eligibleTime(at(2000)));
        site.finish(3000, 1);
        assertThat(site.finish(3010, 2)).containsExactly(3L);
    }

    @Test
    void finishedJobsTeachWhichLimitsAreOverstated() {
        site.run(0, wide(1, 900));
        site.finish(1, 1);
        site.run(1, wide(2, 600));
        site.run(1, wide(3, 10), wide(4, 600), wide(5, 900));
        site.finish(30, 2);

        assertThat(site.finish(40, 3)).containsExactly(5L);
    }

    @Test
    void aGapGoesToTheShortestJobWhoseLimitFitsIt() {
        site.run(0, wide(1, 900));
        site.finish(1, 1);
        site.run(1, job(2, cpus(3)).timeLimit(minutes(60)), wide(3, 60));
        // All are predicted to take a minute at most, but job 4 could delay the reservation.
        assertThat(site.run(
                        2,
                        job(4, cpus(1)).timeLimit(minutes(900)),
                        job(5, cpus(1)).timeLimit(minutes(30)),
                        job(6, cpus(1)).timeLimit(new TimeLimit(30))))
                .containsExactly(6L);
        assertThat(site.finish(3, 6)).containsExactly(5L);
    }

    private static JobRequest.Builder wide(long id, long limitMinutes) {
        return job(id, cpus(4)).timeLimit(minutes(limitMinutes));
    }
}
