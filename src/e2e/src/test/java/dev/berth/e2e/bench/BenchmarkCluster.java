package dev.berth.e2e.bench;

import static dev.berth.testkit.SimulatedNode.node;

import dev.berth.testkit.Checkout;
import dev.berth.testkit.ControlPlane;
import dev.berth.testkit.Io;
import dev.berth.testkit.OperatorProcess;
import dev.berth.testkit.SimulatedNodes;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A fresh control plane with simulated nodes of 8 CPUs, and 16 clients. */
record BenchmarkCluster(ControlPlane plane, SimulatedNodes nodes, ExecutorService clients) implements AutoCloseable {
    static final String JOBS = "/apis/berth.dev/v1/namespaces/%s/jobs";

    private static final Pattern WRITE =
            Pattern.compile("^apiserver_request_total\\{.*verb=\"(POST|PUT|PATCH|APPLY|DELETE)\"");
    /** Heartbeats and checks of a caller, which no job causes. */
    private static final Pattern BACKGROUND = Pattern.compile("resource=\"(leases|\\w+reviews)\"");

    static BenchmarkCluster start(int nodeCount, ControlPlane.Option... options) {
        ControlPlane plane = ControlPlane.start(options);
        BenchmarkCluster rig =
                new BenchmarkCluster(plane, SimulatedNodes.start(plane), Executors.newFixedThreadPool(16));
        rig.inParallel(nodeCount, n -> rig.nodes.add(node("n" + n).cpus(8).memory("64Gi")));
        return rig;
    }

    KubernetesClient client() {
        return plane.client();
    }

    /** With its admission policies, history in SQLite, and a default partition. */
    OperatorProcess startBerth() {
        plane.apply(Checkout.path("crds"));
        post("/apis/berth.dev/v1/partitions", """
                {"apiVersion": "berth.dev/v1", "kind": "Partition", "metadata": {"name": "all"},
                 "spec": {"default": true, "defaultImage": "work", "defaultMemoryPerCpu": "1Gi"}}""");
        return OperatorProcess.start(plane.kubeconfig());
    }

    void submit(String namespace, String name, String spec) {
        post(JOBS.formatted(namespace), """
                {"apiVersion": "berth.dev/v1", "kind": "Job", "metadata": {"name": "%s"}, "spec": {%s}}""".formatted(name, spec));
    }

    String post(String path, String json) {
        return client().raw(path, "POST", json);
    }

    void inParallel(int count, IntConsumer request) {
        IntStream.range(0, count)
                .mapToObj(number -> CompletableFuture.runAsync(() -> request.accept(number), clients))
                .toList()
                .forEach(CompletableFuture::join);
    }

    /** All that the API server has taken so far, by its own count. */
    long writes() {
        return client().raw("/metrics")
                .lines()
                .filter(line ->
                        WRITE.matcher(line).find() && !BACKGROUND.matcher(line).find())
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    static Duration cpuTime(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow();
    }

    static long peakResidentMiB(long pid) {
        return Io.get(() -> Files.readAllLines(Path.of("/proc/" + pid + "/status"))).stream()
                        .filter(line -> line.startsWith("VmHWM"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum()
                / 1024;
    }

    @Override
    public void close() {
        clients.shutdownNow();
        plane.close();
    }
}
