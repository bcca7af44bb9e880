package dev.berth.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The cluster of hack/demo, which ends with this JVM. Once Berth is ready, it links its kubeconfig at the first path. If
 * the operator runs beside the cluster, the second path has its URL by then.
 */
public final class DemoCluster {
    private DemoCluster() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (TestCluster cluster = TestClusters.start()) {
            if (cluster instanceof KubeletCluster withKubelets) {
                BerthInstaller.installChart(withKubelets);
            } else {
                Files.writeString(
                        Path.of(args[1]),
                        BerthInstaller.runBeside(cluster).api().toString());
            }
            Files.createSymbolicLink(Path.of(args[0]), cluster.kubeconfig());
            Thread.currentThread().join();
        }
    }
}
