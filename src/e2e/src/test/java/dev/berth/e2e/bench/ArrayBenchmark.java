package dev.berth.e2e.bench;

import static org.awaitility.Awaitility.await;

import dev.berth.api.Job;
import dev.berth.api.JobStatus;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.OperatorProcess;
import dev.berth.testkit.WatchEvents;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** One array whose tasks all run at once, at {@code -Dberth.tenths} tenths of 10,000 tasks. */
class ArrayBenchmark {

    private static final int TASKS = 1000 * Integer.getInteger("berth.tenths", 1);
    private static final int TASKS_PER_NODE = 8;
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final String SHORT = "\"timeLimit\": \"1m\", \"command\": [\"true\"]";

    private final AtomicInteger largestStatus = new AtomicInteger();
    private final AtomicLong running = new AtomicLong();
    private final AtomicBoolean finished = new AtomicBoolean();

    @Test
    void measure() {
        try (BenchmarkCluster rig = BenchmarkCluster.start(TASKS / TASKS_PER_NODE + 10);
                OperatorProcess operator = rig.startBerth();
                Watch watch = follow(rig)) {
            var timer = new StartTimer(rig);
            IntStream.range(0, 20).forEach(warmUp -> timer.secondsForJob(SHORT, 1));

            long start = System.nanoTime();
            rig.submit(
                    "wide",
                    "sweep",
                    "\"array\": \"1-%d\", \"timeLimit\": \"1h\", \"command\": [\"serve\"]".formatted(TASKS));
            compareWithBarePod(
                    timer,
                    "While they start",
                    samples -> running.get() < TASKS && secondsSince(start) < PATIENCE.toSeconds());
            System.out.printf("%,d tasks run after %.1f s%n", running.get(), secondsSince(start));
            compareWithBarePod(timer, "While they run", samples -> samples < 21);
            System.out.printf("squeue lists them in %.1f s%n", secondsForSqueue(rig, operator));

            long cancelled = System.nanoTime();
            rig.client()
                    .resources(Job.class)
                    .inNamespace("wide")
                    .withName("sweep")
                    .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"spec\": {\"cancel\": true}}");
            await().atMost(PATIENCE).untilTrue(finished);
            System.out.printf("They are cancelled in %.1f s%n", secondsSince(cancelled));
            System.out.printf("The status has %.1f kB at most%n", largestStatus.get() / 1000.0);
            System.out.printf("Resident at most: %d MiB%n", BenchmarkCluster.peakResidentMiB(operator.pid()));
        }
    }

    private Watch follow(BenchmarkCluster rig) {
        return WatchEvents.follow(
                rig.client().resources(Job.class).inNamespace(rig.plane().createNamespace("wide")), job -> {
                    JobStatus status = job.getStatus();
                    if (status != null) {
                        largestStatus.accumulateAndGet(
                                rig.client()
                                        .getKubernetesSerialization()
                                        .asJson(status)
                                        .length(),
                                Math::max);
                        running.set(status.attempts().stream()
                                .filter(attempt -> attempt.startedAt() != null)
                                .count());
                        finished.set(status.state().finished());
                    }
                });
    }

    private static void compareWithBarePod(StartTimer timer, String when, IntPredicate goOn) {
        List<Double> jobs = new ArrayList<>();
        List<Double> pods = new ArrayList<>();
        do {
            jobs.add(timer.secondsForJob(SHORT, 1));
            pods.add(timer.secondsForBarePod());
        } while (goOn.test(jobs.size()));
        System.out.printf(
                "%s, another user's job is bound in %.0f ms, and a bare pod in %.0f ms%n",
                when, StartTimer.millisAt(50, jobs), StartTimer.millisAt(50, pods));
    }

    /** The second of two runs, as the first prepares the command's class archive. */
    private static double secondsForSqueue(BenchmarkCluster rig, OperatorProcess operator) {
        String[] squeue = {
            "BERTH_URL=" + operator.api(), Checkout.path("bin/squeue").toString()
        };
        rig.plane().run("env", squeue).orThrow();
        long start = System.nanoTime();
        rig.plane().run("env", squeue).orThrow();
        return secondsSince(start);
    }

    private static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }
}
