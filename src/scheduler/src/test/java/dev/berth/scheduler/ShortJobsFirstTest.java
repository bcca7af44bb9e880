package dev.berth.scheduler;

import static dev.berth.scheduler.Fixtures.at;
import static dev.berth.scheduler.Fixtures.cpus;
import static dev.berth.scheduler.Fixtures.job;
import static dev.berth.scheduler.Fixtures.minutes;
import static dev.berth.scheduler.Fixtures.node;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Job 1 has the whole node, and job 2 is promised it at minute 60. */
class ShortJobsFirstTest {
    private static Site site(SchedulingPolicy.Builder policy) {
        var site = new Site(policy.build(), node("n1", 4));
        site.run(0, wide(1, 60), wide(2, 600));
        return site;
    }

    private static Site site() {
        return site(SchedulingPolicy.builder());
    }

    private static JobRequest.Builder wide(long id, long limitMinutes) {
        return job(id, cpus(4)).timeLimit(minutes(limitMinutes));
    }

    @Test
    void shortJobsUseRoomThatIsFreeEarlyUntilThePromisedStart() {
        Site site = site();
        site.run(0, wide(3, 15), wide(4, 15), wide(5, 15));

        assertThat(site.finish(20, 1)).containsExactly(3L);
        assertThat(site.why(2).expectedStart()).isEqualTo(at(35));
        assertThat(site.finish(35, 3)).containsExactly(4L);
        assertThat(site.finish(50, 4)).containsExactly(2L);
    }

    @ParameterizedTest
    @CsvSource({"54, 3", "55, 2"})
    void aJobThatIsPredictedToBeShortMustEndInTimeByItsLimit(long limit, long next) {
        var site = new Site(SchedulingPolicy.builder().fairShareWeight(0).build(), node("n1", 4));
        site.run(0, wide(1, 60), job(2, "other", cpus(4)).timeLimit(minutes(600)), wide(3, limit));

        assertThat(site.finish(6, 1)).containsExactly(next);
    }

    @Test
    void everyPromiseIsKeptAtAGreaterDepth() {
        Site site = site(SchedulingPolicy.builder().reservationDepth(2));
        site.run(0, wide(3, 600), wide(4, 15), wide(5, 40));

        assertThat(site.finish(20, 1)).containsExactly(4L);
        assertThat(site.finish(35, 4)).containsExactly(2L);
        assertThat(site.why(3).expectedStart()).isBeforeOrEqualTo(at(660));
    }

    @Test
    void aJobThatHasHardlyWaitedDoesNotPass() {
        Site site = site();
        site.run(18, wide(3, 15).eligibleTime(at(18)));

        assertThat(site.finish(20, 1)).containsExactly(2L);
    }

    @Test
    void nobodyPassesAJobThatHasNoPromiseYet() {
        var site = new Site(node("n1", 4));
        site.run(0, job(1, cpus(2)).timeLimit(minutes(10)));

        site.run(6, wide(2, 600), job(3, cpus(2)).timeLimit(minutes(15)).eligibleTime(at(1)));

        assertThat(site.finish(10, 1)).containsExactly(2L);
    }

    @Test
    void aNicerJobDoesNotPass() {
        Site site = site();
        site.run(0, wide(3, 15).nice(1));

        assertThat(site.finish(20, 1)).containsExactly(2L);
    }

    @Test
    void anOwnerOverItsShareDoesNotPass() {
        var site = new Site(node("n1", 4));
        site.run(0, wide(1, 60));
        site.run(0, job(2, "light", cpus(4)).timeLimit(minutes(600)), wide(3, 15));

        assertThat(site.finish(20, 1)).containsExactly(2L);
    }

    @Test
    void nobodyPassesInTheClassicOrderOrWithoutBackfill() {
        for (SchedulingPolicy.Builder policy : List.of(
                SchedulingPolicy.builder().order(SchedulingPolicy.Order.CLASSIC),
                SchedulingPolicy.builder().reservationDepth(0))) {
            Site site = site(policy);
            site.run(0, wide(3, 15));

            assertThat(site.finish(20, 1)).containsExactly(2L);
        }
    }
}
