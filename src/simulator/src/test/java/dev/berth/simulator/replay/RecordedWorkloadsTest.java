package dev.berth.simulator.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.berth.scheduler.TimeLimit;
import dev.berth.simulator.bench.PackingBenchmark;
import dev.berth.simulator.metrics.ScheduleMetrics;
import dev.berth.simulator.report.TextReport;
import dev.berth.simulator.site.Manifests;
import dev.berth.simulator.site.SimulatedCluster;
import dev.berth.simulator.trace.Trace;
import dev.berth.simulator.trace.TraceJob;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalInt;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Replays public traces, which may not be redistributed and so lie outside the checkout. */
class RecordedWorkloadsTest {
    private static final String KTH = "KTH-SP2-1996-2.swf.gz";

    @ParameterizedTest
    @EnumSource(names = {"FCFS", "EASY"})
    void startsEveryKthJobWhenTheReferenceDoes(ReplayPolicy strategy) throws IOException {
        try (InputStream in =
                new GZIPInputStream(Files.newInputStream(file("expected/KTH-" + strategy.label() + ".csv.gz")))) {
            List<String> expected = new String(in.readAllBytes(), UTF_8).lines().toList();
            assertThat(expected).hasSize(1 + 28_481);
            assertThat(TextReport.csv(replayKth(strategy)).lines().toList()).isEqualTo(expected);
        }
    }

    @Test
    void theDefaultHalvesSlowdownAndForecastErrorWithoutStarvingAnyJob() {
        ScheduleMetrics easy = ScheduleMetrics.of(replayKth(ReplayPolicy.EASY), 100);
        ScheduleMetrics berth = ScheduleMetrics.of(replayKth(ReplayPolicy.DEFAULT), 100);
        assertThat(berth.jobs()).isEqualTo(easy.jobs());
        assertThat(berth.boundedSlowdown().mean()).isLessThanOrEqualTo(42);
        assertThat(berth.waitSeconds().mean()).isLessThan(easy.waitSeconds().mean());
        assertThat(berth.waitSeconds().max())
                .isLessThanOrEqualTo(1.25 * easy.waitSeconds().max());
        assertThat(berth.likelyStartErrorSeconds().median())
                .isLessThanOrEqualTo(berth.expectedStartErrorSeconds().median() / 2);
        assertThat(berth.likelyRangeCoverage()).isGreaterThanOrEqualTo(0.8);
    }

    @ParameterizedTest
    @CsvSource({"0.8, 100, 1", "1.2, 100, 1", "1, 128, 1", "1, 100, 3", "1, 100, 0.1"})
    void theLongestWaitWithinShareStaysNearEasysOnOtherSites(double load, int cpus, double timeScale) {
        Trace kth = Trace.read(file(KTH), OptionalInt.empty(), ZoneOffset.UTC);
        List<TraceJob> jobs = kth.jobs().stream()
                .map(job -> new TraceJob(
                        job.id(),
                        (long) ((double) job.submit() * timeScale / load),
                        (long) Math.ceil((double) job.run() * timeScale),
                        new TimeLimit((long)
                                Math.ceil((double) requireNonNull(job.limit()).seconds() * timeScale)),
                        job.size(),
                        job.names()))
                .toList();
        var trace = new Trace(jobs, List.of(), kth.origin(), cpus, 0);

        ScheduleMetrics easy = ScheduleMetrics.of(replay(trace, ReplayPolicy.EASY), cpus);
        ScheduleMetrics berth = ScheduleMetrics.of(replay(trace, ReplayPolicy.DEFAULT), cpus);

        assertThat((double) berth.longestWaitWithinShareSeconds())
                .isLessThanOrEqualTo(1.25 * easy.waitSeconds().max());
    }

    @Test
    void packsMoreGpusThanFirstFitOrSpreading() throws IOException {
        var packing = new PackingBenchmark(file(PackingBenchmark.NODES), file(PackingBenchmark.PODS));
        assertThat(packing.byEngine().gpus())
                .isGreaterThan(packing.byFirstFit().gpus())
                .isGreaterThan(packing.bySpreading().gpus());
    }

    private static Schedule replayKth(ReplayPolicy strategy) {
        return replay(Trace.read(file(KTH), OptionalInt.empty(), ZoneOffset.UTC), strategy);
    }

    private static Schedule replay(Trace trace, ReplayPolicy strategy) {
        return Replay.run(trace, new SimulatedCluster(Manifests.read(List.of()), trace, 1), strategy, finished -> {});
    }

    private static Path file(String name) {
        String besideCheckout = "../../../shared/traces";
        String folder =
                System.getProperty("berth.traces", requireNonNullElse(System.getenv("BERTH_TRACES"), besideCheckout));
        Path file = Path.of(folder, name).toAbsolutePath().normalize();
        String missing = file + " is missing; set BERTH_TRACES or -Dberth.traces to the folder of traces";
        if (!Files.exists(file)) {
            assertThat(Boolean.getBoolean("berth.requireTraces"))
                    .withFailMessage(missing)
                    .isFalse();
            System.err.println("Skipped: " + missing);
        }
        assumeTrue(Files.exists(file), missing);
        return file;
    }
}
