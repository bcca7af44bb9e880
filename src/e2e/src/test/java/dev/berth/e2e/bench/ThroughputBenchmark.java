package dev.berth.e2e.bench;

import static dev.berth.testkit.ControlPlane.Option.CONTROLLER_MANAGER;
import static dev.berth.testkit.ControlPlane.Option.SCHEDULER;
import static org.awaitility.Awaitility.await;

import dev.berth.api.Job;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.OperatorProcess;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.Watch;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Jobs a second from the first submit to the last recorded completion, each contender on a control plane of its own. */
class ThroughputBenchmark {
    private static final int NODES = 200;
    private static final int JOBS = Integer.getInteger("berth.jobs", 1500);
    private static final int WARM_UP = 300;
    private static final int SCRIPTS = 20;

    /** As many as the pod of a plain Job has. */
    private static final int VARIABLES = 30;

    private record Result(double perSecond, double writesEach, double serverMillisEach, double operatorMillisEach) {}

    private int namespaces;
    private Result floor;
    private Result batch;
    private Supplier<Duration> operatorCpu = () -> Duration.ZERO;

    @Test
    void measure() {
        floor = measureFloor(0);
        Result floorWithVariables = measureFloor(VARIABLES);
        try (BenchmarkCluster rig = rig()) {
            run(rig, new JobRunner.Batch(rig, "default-scheduler"), WARM_UP, WARM_UP);
            batch = run(rig, new JobRunner.Batch(rig, "default-scheduler"), JOBS, JOBS);
        }
        System.out.printf(
                "%-28s %7s %9s %9s %7s %14s %12s%n",
                "", "jobs/s", "of floor", "of batch", "writes", "API server ms", "operator ms");
        print("The floor", floor);
        print("The floor, " + VARIABLES + " variables", floorWithVariables);
        print("batch/v1", batch);
        try (BenchmarkCluster rig = rig();
                OperatorProcess operator = rig.startBerth()) {
            operatorCpu = () -> BenchmarkCluster.cpuTime(operator.pid());
            var plain = new JobRunner.Berth(rig, "");
            print("Berth, first 300 jobs", run(rig, plain, WARM_UP, WARM_UP));
            print("Berth, after 300 jobs", run(rig, plain, JOBS, JOBS));
            print("Berth, clean-up", cleanUp(rig));
            print("Berth, warm", run(rig, plain, JOBS, JOBS));
            cleanUp(rig);
            print("Berth, array tasks", run(rig, new JobRunner.Berth(rig, "\"array\": \"1-" + JOBS + "\", "), 1, JOBS));
            cleanUp(rig);
            // Only ten nodes' worth of these fit at once.
            String few = "\"cpusPerTask\": 8, \"excludeNodes\": \"n[10-" + (NODES - 1) + "]\", ";
            print("Berth, jobs that queue", run(rig, new JobRunner.Berth(rig, few), JOBS, JOBS));
            print("Berth, sbatch in a row", sbatch(rig));
        }

        try (BenchmarkCluster rig = rig();
                OperatorProcess operator = rig.startBerth()) {
            operatorCpu = () -> BenchmarkCluster.cpuTime(operator.pid());
            run(rig, new JobRunner.Batch(rig, "berth"), WARM_UP, WARM_UP);
            print("batch/v1 through Berth", run(rig, new JobRunner.Batch(rig, "berth"), JOBS, JOBS));
            print("The same, warm", run(rig, new JobRunner.Batch(rig, "berth"), JOBS, JOBS));
        }
    }

    private Result measureFloor(int variables) {
        ExecutorService finishers = Executors.newFixedThreadPool(16);
        try (BenchmarkCluster rig = rig()) {
            rig.post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", JobRunner.Floor.CRD);
            rig.plane()
                    .kubectl("wait", "--for=condition=Established", "crd/floors.bench.berth.dev")
                    .orThrow();
            var contender = new JobRunner.Floor(rig, NODES, JobRunner.podSpec(variables), finishers);
            // This process is the client and the kubelets of all, so the first must not pay for warming it up.
            run(rig, contender, JOBS, JOBS);
            return run(rig, contender, JOBS, JOBS);
        } finally {
            finishers.shutdown();
        }
    }

    private static BenchmarkCluster rig() {
        return BenchmarkCluster.start(NODES, CONTROLLER_MANAGER, SCHEDULER);
    }

    private Result run(BenchmarkCluster rig, JobRunner contender, int objects, int jobs) {
        String namespace = rig.plane().createNamespace("bench" + ++namespaces);
        CompletionCounter finish = new CompletionCounter(objects);
        try (Watch watch = contender.follow(namespace, finish::arrive)) {
            return measure(rig, jobs, () -> {
                rig.inParallel(objects, number -> contender.submit(namespace, number));
                finish.secondsSince(0);
            });
        }
    }

    /** Deletes the last run's Jobs, until their pods are gone. */
    private Result cleanUp(BenchmarkCluster rig) {
        String namespace = "bench" + namespaces;
        var first = new ListOptionsBuilder().withLimit(1L).build();
        return measure(rig, JOBS, () -> {
            rig.client().resources(Job.class).inNamespace(namespace).delete();
            await().atMost(Duration.ofMinutes(10))
                    .until(() -> rig.client()
                            .pods()
                            .inNamespace(namespace)
                            .list(first)
                            .getItems()
                            .isEmpty());
        });
    }

    private Result sbatch(BenchmarkCluster rig) {
        rig.plane().run(Checkout.path("bin/berth").toString(), "--warm-up").orThrow();
        String sbatch = Checkout.path("bin/sbatch").toString();
        return measure(
                rig,
                SCRIPTS,
                () -> IntStream.range(0, SCRIPTS)
                        .forEach(each -> rig.plane().run(sbatch, "--wrap=true").orThrow()));
    }

    private Result measure(BenchmarkCluster rig, int jobs, Runnable work) {
        long writes = rig.writes();
        Duration cpu = BenchmarkCluster.cpuTime(rig.plane().apiServer().pid());
        Duration operatorBefore = operatorCpu.get();
        long start = System.nanoTime();
        work.run();
        double seconds = (System.nanoTime() - start) / 1e9;
        long millis = BenchmarkCluster.cpuTime(rig.plane().apiServer().pid())
                .minus(cpu)
                .toMillis();
        long operatorMillis = operatorCpu.get().minus(operatorBefore).toMillis();
        return new Result(
                jobs / seconds,
                (double) (rig.writes() - writes) / jobs,
                (double) millis / jobs,
                (double) operatorMillis / jobs);
    }

    private void print(String what, Result result) {
        System.out.printf(
                "%-28s %7.1f %9.2f %9.2f %7.1f %14.1f %12.1f%n",
                what,
                result.perSecond(),
                result.perSecond() / floor.perSecond(),
                result.perSecond() / batch.perSecond(),
                result.writesEach(),
                result.serverMillisEach(),
                result.operatorMillisEach());
    }
}
