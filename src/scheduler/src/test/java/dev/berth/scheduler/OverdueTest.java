package dev.berth.scheduler;

import static dev.berth.scheduler.Fixtures.T0;
import static dev.berth.scheduler.Fixtures.at;
import static dev.berth.scheduler.Fixtures.cpus;
import static dev.berth.scheduler.Fixtures.job;
import static dev.berth.scheduler.Fixtures.minutes;
import static dev.berth.scheduler.Fixtures.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverdueTest {
    private final Site site = new Site(node("n1", 4));

    private void jobsHaveRunFor(long minutes, UsageSnapshot.Entry... usage) {
        site.scheduler.restoreUsage(
                new UsageSnapshot(T0, List.of(usage), new UsageSnapshot.MeanRun(60.0 * (double) minutes, 1e12, 1000)));
    }

    private static UsageSnapshot.Entry used(String account, double ever, double lately) {
        return new UsageSnapshot.Entry(account, null, ever, lately, null, BudgetUse.NOTHING, BudgetUse.NOTHING, null);
    }

    private static JobRequest.Builder wide(long id, String account, long limitMinutes) {
        return job(id, account, cpus(4)).timeLimit(minutes(limitMinutes));
    }

    @ParameterizedTest
    @CsvSource({"20, 3", "3000, 4"})
    void theSameWaitIsOverdueOnlyWhereJobsAreShort(long meanRun, long next) {
        jobsHaveRunFor(meanRun);
        site.run(0, wide(1, "a", 60), wide(2, "a", 60), wide(3, "a", 600), wide(4, "a", 10));
        site.finish(60, 1);

        assertThat(site.finish(120, 2)).containsExactly(next);
    }

    @ParameterizedTest
    @CsvSource({"10, 4", "3000, 5"})
    void aGapGoesToAJobThatIsLongOverdueBeforeAShorterOne(long meanRun, long next) {
        jobsHaveRunFor(meanRun);
        site.run(0, job(1, cpus(3)).timeLimit(minutes(900)), job(2, cpus(1)).timeLimit(minutes(100)));
        site.run(
                0,
                job(3, cpus(4)).timeLimit(minutes(10)),
                job(4, cpus(1)).timeLimit(minutes(600)),
                job(5, cpus(1)).timeLimit(minutes(60)));

        assertThat(site.finish(100, 2)).containsExactly(next);
    }

    /** With a mean run of 100 minutes, a job of a quarter of the node is overdue after 173, and one of all of it after 45. */
    @ParameterizedTest
    @CsvSource({"44, 2", "46, 3", "300, 3", "510, 2"})
    void aWideJobIsOverdueSoonerAndItsWaitCountsForMoreUntilBothAreLongOverdue(long minute, long next) {
        jobsHaveRunFor(100);
        site.run(0, wide(1, "a", 600));
        site.run(0, job(2, "a", cpus(1)).timeLimit(minutes(600)), wide(3, "a", 600));

        assertThat(site.finish(minute, 1)).containsExactly(next);
    }

    @Test
    void aNewcomerGoesBeforeTheFloodOfAHeavyUserEvenWhereJobsAreShort() {
        jobsHaveRunFor(5, used("heavy", 1e6, 1e5), used("gone", 9e6, 9e5));
        site.run(0, wide(1, "heavy", 60), wide(2, "heavy", 60));
        site.run(59, wide(3, "new", 60).eligibleTime(at(59)));

        assertThat(site.scheduler.heldBackByFairShare(at(59))).containsExactly(2L);
        assertThat(site.finish(60, 1)).containsExactly(3L);
    }

    @ParameterizedTest
    @CsvSource({"1e9, 3", "0, 2"})
    void anOwnerOfMostUsageIsHeldBackUnlessItHasLatelyHadLittle(double lately, long next) {
        jobsHaveRunFor(600, used("heavy", 1e10, lately));
        site.run(0, wide(1, "other", 1000));
        site.run(0, wide(2, "heavy", 60));
        site.run(999, wide(3, "new", 60).eligibleTime(at(999)));

        assertThat(site.finish(1000, 1)).containsExactly(next);
    }

    @Test
    void theMeanRunTimeIsWeightedByCharge() {
        site.run(0, job(1, cpus(3)).timeLimit(minutes(100)), job(2, cpus(1)).timeLimit(minutes(100)));
        site.finish(10, 1);
        site.finish(70, 2);

        assertThat(Objects.requireNonNull(site.scheduler.usage(at(70)).meanRun())
                        .seconds())
                .isCloseTo(60 * (30 * 10 + 70 * 70) / 100.0, within(2.0));
    }

    @Test
    void aRestartLosesNothingThatTheOrderRestsOn() {
        site.run(0, wide(1, "a", 60), wide(2, "a", 60));
        JobRequest.Builder waiting = wide(3, "a", 60).eligibleTime(at(30));
        site.run(30, waiting);
        site.finish(60, 1);
        UsageSnapshot before = site.scheduler.usage(at(60));

        var restarted = new Site(node("n1", 4));
        restarted.scheduler.restoreUsage(before);
        restarted.scheduler.submit(waiting.build());

        assertThat(before.entries().get(0).waitingSince()).isEqualTo(T0);
        assertThat(before.entries().get(0).recentUsage()).isPositive();
        assertThat(restarted.scheduler.usage(at(60))).isEqualTo(before);
    }
}
