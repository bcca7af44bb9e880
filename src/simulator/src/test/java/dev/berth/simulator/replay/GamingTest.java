package dev.berth.simulator.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.scheduler.TimeLimit;
import dev.berth.simulator.metrics.ScheduleMetrics;
import dev.berth.simulator.site.Manifests;
import dev.berth.simulator.site.SimulatedCluster;
import dev.berth.simulator.trace.Trace;
import dev.berth.simulator.trace.TraceJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two users keep a machine of eight CPUs busy for a week. One tries to get more than the other. */
class GamingTest {
    private static final long HOUR = 3600;
    private static final long WEEK = 7 * 24 * HOUR;
    private static final int CPUS = 8;

    private final List<TraceJob> jobs = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 4", "4, 1", "8, 8"})
    void splittingWorkGainsNoShare(int splitCpus, int honestCpus) {
        submit("gamer", 0, splitCpus, HOUR / 6, HOUR / 6);
        submit("honest", 0, honestCpus, 4 * HOUR, 4 * HOUR);
        assertThat(gamersShare(List.of())).isBetween(0.4, 0.53);
    }

    @Test
    void teachingThePredictorThatLongJobsAreShortGainsNoShare() {
        for (int job = 0; job < 1000; job++) {
            add("gamer", job * 60L, 1, job % 3 == 2 ? 4 * HOUR : 1, 4 * HOUR);
        }
        submit("honest", 0, 1, 4 * HOUR, 4 * HOUR);
        assertThat(gamersShare(List.of())).isBetween(0.4, 0.53);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void submittingEverythingFirstGainsNoShare(int cpus) {
        submit("gamer", 0, cpus, HOUR, HOUR);
        submit("honest", HOUR, cpus, HOUR, HOUR);
        assertThat(gamersShare(List.of())).isBetween(0.45, 0.53);
    }

    @Test
    void unequalSharesHoldAgainstSplitting(@TempDir Path folder) throws IOException {
        Path accounts = Files.writeString(
                folder.resolve("accounts.yaml"), "{kind: Account, metadata: {name: honest}, spec: {shares: 3}}");
        submit("gamer", 0, 1, HOUR / 6, HOUR / 6);
        submit("honest", HOUR, 1, 4 * HOUR, 4 * HOUR);
        assertThat(gamersShare(List.of(accounts))).isBetween(0.2, 0.28);
    }

    @Test
    void theReportTellsTheWaitsThatFairShareCausesFromTheRest() {
        submit("gamer", 0, 1, HOUR, HOUR);
        for (long when = HOUR; when < WEEK; when += HOUR) {
            add("honest", when, 2, HOUR / 2, HOUR);
        }

        ScheduleMetrics metrics = ScheduleMetrics.of(replay(List.of()), CPUS);

        assertThat(metrics.waitSeconds().max()).isGreaterThan((double) WEEK);
        assertThat(metrics.heldBackJobs()).isBetween(1, CPUS * 7 * 24);
        assertThat(metrics.longestWaitWithinShareSeconds()).isLessThan(WEEK / 7);
    }

    /** Enough to fill the machine for the week. */
    private void submit(String user, long when, int cpus, long run, long limit) {
        for (long work = 0; work < CPUS * WEEK; work += cpus * run) {
            add(user, when, cpus, run, limit);
        }
    }

    private void add(String user, long when, int cpus, long run, long limit) {
        jobs.add(new TraceJob(
                Integer.toString(jobs.size()),
                when,
                run,
                new TimeLimit(limit),
                new TraceJob.Size(cpus, 0, 0, 0),
                new TraceJob.Names(null, user, null, null)));
    }

    private Schedule replay(List<Path> manifests) {
        var trace = new Trace(jobs, List.of(), Instant.EPOCH, CPUS, 0);
        return Replay.run(
                trace, new SimulatedCluster(Manifests.read(manifests), trace, 1), ReplayPolicy.DEFAULT, finished -> {});
    }

    private double gamersShare(List<Path> manifests) {
        Map<String, Double> used = replay(manifests).runs().stream()
                .filter(run -> run.start() < WEEK)
                .collect(Collectors.groupingBy(
                        Schedule.Run::account,
                        Collectors.summingDouble(
                                run -> (double) run.cpus() * (Math.min(WEEK, run.end()) - run.start()))));
        return used.get("gamer") / (used.get("gamer") + used.get("honest"));
    }
}
