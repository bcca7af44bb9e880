package dev.berth.e2e.install;

import dev.berth.testkit.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder of this machine as the only volume of a storage class, for the operator's history. */
final class LocalVolume {
    private static final String MANIFEST = """
            apiVersion: v1
            kind: PersistentVolume
            metadata: {name: %s}
            spec:
              storageClassName: %1$s
              capacity: {storage: 10Gi}
              accessModes: [ReadWriteOnce]
              local: {path: "%s"}
              nodeAffinity:
                required:
                  nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [%s]}]}]
            """;

    private LocalVolume() {}

    static void create(TestCluster cluster, String storageClass, String node, Path folder) throws IOException {
        cluster.client()
                .resource(MANIFEST.formatted(storageClass, Files.createDirectory(folder), node))
                .create();
    }
}
