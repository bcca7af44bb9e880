package dev.berth.scheduler;

import static dev.berth.scheduler.Fixtures.at;
import static dev.berth.scheduler.Fixtures.job;
import static dev.berth.scheduler.Fixtures.minutes;
import static dev.berth.scheduler.Fixtures.node;
import static dev.berth.scheduler.Fixtures.wholeNodes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The one account asks for 100 minutes, and has been seen to need 10. */
class LikelyStartTest {
    private final Site site = new Site(node("n1", 4), node("n2", 4));

    LikelyStartTest() {
        site.run(0, on(1, 1));
        site.finish(10, 1);
    }

    private static JobRequest.Builder on(long id, int nodes) {
        return job(id, wholeNodes(nodes)).timeLimit(minutes(100));
    }

    private Map<Long, LikelyStart> likely(long minute) {
        Forecast forecast = site.scheduler.forecast(at(minute));
        return forecast.likely(forecast.compute());
    }

    @Test
    void jobsAheadAreTakenToRunAsLongAsTheirOwnersDid() {
        site.run(10, on(2, 2), on(3, 2), on(4, 2));

        assertThat(site.scheduler.forecast(at(10)).compute()).isEqualTo(Map.of(3L, at(110), 4L, at(210)));
        assertThat(likely(10).get(3L).start()).isEqualTo(at(20));
        assertThat(likely(10).get(4L).start()).isEqualTo(at(30));
    }

    @Test
    void aJobThatOutlastsItsPredictionPutsTheStartOffButNeverPastTheReservation() {
        site.run(10, on(2, 2), on(3, 2));

        assertThat(likely(30).get(3L)).isEqualTo(new LikelyStart(at(70), at(34), at(110)));
        assertThat(likely(100).get(3L).start()).isEqualTo(at(110));
    }

    @Test
    void aRunningJobIsLikeTheEarlierOnesThatLastedAsLong() {
        site.run(10, on(2, 2));
        site.finish(80, 2);
        site.run(80, on(3, 2));
        site.finish(81, 3);
        site.run(100, on(4, 2), on(5, 2));

        assertThat(likely(120).get(5L).start()).isEqualTo(at(170));
    }

    @Test
    void aGapIsJudgedByTheLimitAndNotByTheLikelyRunTime() {
        site.run(10, on(2, 1));
        site.run(15, on(3, 2), on(4, 1));

        assertThat(likely(15).get(4L).start()).isEqualTo(at(30));
    }

    @Test
    void eachTaskOfAnArrayAheadCounts() {
        site.run(10, on(2, 2));
        site.scheduler.submit(on(3, 2).array(new JobArray(1)).build());
        site.scheduler.addIndexes(3, BitSet.valueOf(new long[] {0b111}));
        site.run(10, on(4, 2));

        assertThat(likely(10).get(4L).start()).isEqualTo(at(50));
    }
}
