package dev.berth.e2e.bench;

import static dev.berth.e2e.bench.BenchmarkCluster.peakResidentMiB;
import static dev.berth.e2e.bench.StartTimer.millisAt;
import static org.awaitility.Awaitility.await;

import dev.berth.testkit.OperatorProcess;
import dev.berth.testkit.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The operator under a long queue, at {@code -Dberth.tenths} tenths of 50,000 waiting Jobs and 2,000 nodes. */
class ScaleBenchmark {
    private static final int TENTHS = Integer.getInteger("berth.tenths", 1);
    private static final int NODES = 200 * TENTHS;
    private static final int WAITING = 5000 * TENTHS;
    private static final int GANG = Math.min(500, NODES);
    private static final int USERS = 20;
    private static final int SAMPLES = 21;
    private static final Duration QUIET = Duration.ofSeconds(10);
    private static final String SHORT = "\"timeLimit\": \"1m\", \"command\": [\"true\"]";

    @Test
    void measure() throws IOException, InterruptedException {
        try (BenchmarkCluster rig = BenchmarkCluster.start(NODES);
                OperatorProcess operator = rig.startBerth()) {
            System.out.printf("%,d waiting Jobs and %,d nodes%n", WAITING, NODES);
            var timer = new StartTimer(rig);
            rig.post("/apis/berth.dev/v1/qoses", """
                    {"apiVersion": "berth.dev/v1", "kind": "QOS", "metadata": {"name": "top"}, "spec": {"priority": 100}}""");
            IntStream.range(0, USERS).forEach(user -> rig.plane().createNamespace("user" + user));
            String gang = "\"nodes\": " + GANG + ", " + SHORT;
            timer.secondsForJob(gang, GANG);
            System.out.printf("A gang of %d is bound in %.1f s%n", GANG, timer.secondsForJob(gang, GANG));
            compareWithBarePod(timer, "On an idle cluster");

            occupyEveryNode(timer);
            var flood = CompletableFuture.runAsync(() -> rig.inParallel(WAITING, number -> queue(rig, number)));
            compareWithBarePod(timer, "During others' flood of submissions");
            flood.join();
            await().atMost(Duration.ofMinutes(20)).until(() -> writesPerSecond(rig) < 5);

            System.out.printf("While nothing changes: %.1f writes a second%n", writesPerSecond(rig));
            List<Double> urgent = sample(timer, "\"qos\": \"top\", " + SHORT);
            System.out.printf("A top-priority job is bound in %.0f ms%n", millisAt(50, urgent));
            System.out.printf("Resident at most: %d MiB%n", peakResidentMiB(operator.pid()));
            System.out.printf("Live heap: %d MiB%n", liveHeapMiB(operator));

            try (OperatorProcess standby = OperatorProcess.start(rig.plane().kubeconfig())) {
                takeOver(rig, timer, operator);
                System.out.printf("The standby, resident at most: %d MiB%n", peakResidentMiB(standby.pid()));

                long killed = System.nanoTime();
                standby.restart();
                timer.secondsForJob(SHORT, 1);
                System.out.printf("Without a standby, a job runs %.1f s after a kill%n", secondsSince(killed));
                System.out.printf("Resident after it, at most: %d MiB%n", peakResidentMiB(standby.pid()));
            }
        }
    }

    /** Kills the leader, and times the standby's first start from the moment at which it took the Lease. */
    private static void takeOver(BenchmarkCluster rig, StartTimer timer, OperatorProcess leader) {
        leader.kill();
        long killed = System.nanoTime();
        timer.secondsForJob(SHORT, 1);
        Instant running = Instant.now();
        double outage = secondsSince(killed);
        double slowest = Collections.max(sample(timer, SHORT));

        var lease = rig.client().leases().inNamespace("berth-system").withName("berth");
        Instant acquired = lease.get().getSpec().getAcquireTime().toInstant();
        System.out.printf(
                "A job runs %.1f s after a standby takes the Lease, and %.1f s after the leader's kill%n",
                Duration.between(acquired, running).toMillis() / 1e3, outage);
        System.out.printf("The slowest of the next %d is bound in %.1f s%n", SAMPLES, slowest);
    }

    /** Takes one CPU of each node for a week, so that jobs of whole nodes wait while small ones fit. */
    private static void occupyEveryNode(StartTimer timer) {
        int width = 200;
        IntStream.range(0, NODES / width).forEach(part -> {
            String nodes = "n[%d-%d]".formatted(part * width, part * width + width - 1);
            timer.secondsForJob("""
                    "nodes": %d, "nodeList": "%s", "timeLimit": "168h", "command": ["serve"]""".formatted(width, nodes), width);
        });
    }

    private static void queue(BenchmarkCluster rig, int number) {
        rig.submit("user" + number % USERS, "job" + number, """
                "nodes": %d, "cpusPerTask": 8, "timeLimit": "%dh", "command": ["true"]""".formatted(1 + number % 7, 1 + number % 11));
    }

    /** A flood slows the API server for everyone, so a bare pod shows how much of a delay is not the operator's. */
    private static void compareWithBarePod(StartTimer timer, String when) {
        List<Double> jobs = new ArrayList<>();
        List<Double> pods = new ArrayList<>();
        for (int sample = 0; sample < SAMPLES; sample++) {
            jobs.add(timer.secondsForJob(SHORT, 1));
            pods.add(timer.secondsForBarePod());
        }
        System.out.printf(
                "%s, a job is bound in %.0f ms, and a bare pod in %.0f ms%n",
                when, millisAt(50, jobs), millisAt(50, pods));
    }

    private static List<Double> sample(StartTimer timer, String spec) {
        return Stream.generate(() -> timer.secondsForJob(spec, 1))
                .limit(SAMPLES)
                .toList();
    }

    private static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    private static double writesPerSecond(BenchmarkCluster rig) throws InterruptedException {
        long before = rig.writes();
        Thread.sleep(QUIET.toMillis());
        return (double) (rig.writes() - before) / QUIET.toSeconds();
    }

    /** The histogram is kept beside the logs. */
    private static long liveHeapMiB(OperatorProcess operator) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String histogram = Subprocess.run(jcmd, Long.toString(operator.pid()), "GC.class_histogram")
                .orThrow()
                .strip();
        Files.writeString(Path.of("target", "logs", "heap-histogram.txt"), histogram);
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) >> 20;
    }
}
