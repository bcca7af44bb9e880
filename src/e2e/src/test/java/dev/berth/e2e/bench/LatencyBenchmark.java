package dev.berth.e2e.bench;

import static dev.berth.testkit.ControlPlane.Option.CONTROLLER_MANAGER;
import static dev.berth.testkit.ControlPlane.Option.SCHEDULER;

import dev.berth.testkit.OperatorProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** The time from sending a Job until its pod is bound, on an idle cluster, in turns with a batch/v1 Job and a bare pod. */
class LatencyBenchmark {

    private static final int NODES = 50;
    private static final int WARM_UP = 300;
    private static final int SAMPLES = 100;

    @Test
    void measure() {
        try (BenchmarkCluster rig = BenchmarkCluster.start(NODES, CONTROLLER_MANAGER, SCHEDULER);
                OperatorProcess operator = rig.startBerth()) {
            var timer = new StartTimer(rig);
            DoubleSupplier job = () -> timer.secondsForJob("\"command\": [\"true\"]", 1);
            report(
                    "One of the first 20 Jobs",
                    DoubleStream.generate(job).limit(20).boxed().toList());
            DoubleStream.generate(job).limit(WARM_UP - 20).forEach(seconds -> {});

            List<Double> jobs = new ArrayList<>();
            List<Double> batchJobs = new ArrayList<>();
            List<Double> pods = new ArrayList<>();
            for (int sample = 0; sample < SAMPLES; sample++) {
                pods.add(timer.secondsForBarePod());
                jobs.add(job.getAsDouble());
                batchJobs.add(timer.secondsForBatchJob());
            }
            double ratio = report("A Job", jobs) / report("A batch/v1 Job", batchJobs);
            report("A bare pod", pods);
            System.out.printf("A Job takes %.2f times as long as batch/v1%n", ratio);
        }
    }

    private static double report(String what, List<Double> seconds) {
        double median = StartTimer.millisAt(50, seconds);
        System.out.printf(
                "%-24s median %5.1f ms, 90th percentile %5.1f ms%n", what, median, StartTimer.millisAt(90, seconds));
        return median;
    }
}
