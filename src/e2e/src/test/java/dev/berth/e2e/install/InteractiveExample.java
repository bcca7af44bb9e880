package dev.berth.e2e.install;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.berth.api.Account;
import dev.berth.api.Partition;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.KubeletCluster;
import dev.berth.testkit.Lab;
import dev.berth.testkit.Subprocess;
import dev.berth.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The partitions and login pod of manifests/examples/interactive, with a folder of this machine as their shared volume. */
final class InteractiveExample implements AutoCloseable {
    static final String NAMESPACE = "physics";

    private static final String HOME_VOLUME = """
            apiVersion: v1
            kind: PersistentVolume
            metadata: {name: home}
            spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany], hostPath: {path: "%s"}}
            ---
            apiVersion: v1
            kind: PersistentVolumeClaim
            metadata: {name: home, namespace: physics}
            spec: {volumeName: home, storageClassName: "", accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}
            """;

    private final KubeletCluster cluster;
    private final Path folder;
    private final Path examples;
    private final UnaryOperator<String> edit;
    private final Partition originalBatch;

    /** The edit fits each example to the images that the cluster has. */
    InteractiveExample(KubeletCluster cluster, Path folder, UnaryOperator<String> edit) throws IOException {
        this(cluster, folder, Checkout.path("manifests/examples"), edit);
    }

    InteractiveExample(KubeletCluster cluster, Path folder, Path examples, UnaryOperator<String> edit)
            throws IOException {
        assumeTrue(cluster instanceof Lab, "only a lab's nodes share this machine's folders");
        this.cluster = cluster;
        this.folder = folder;
        this.examples = examples;
        this.edit = edit;
        this.originalBatch =
                cluster.client().resources(Partition.class).withName("batch").require();
        Subprocess.run("chown", "1001:100", Files.createDirectories(home()).toString())
                .orThrow();
        cluster.createNamespace(NAMESPACE);
        cluster.kubectl("label", "nodes", "--all", "--overwrite", "pool=gpu").orThrow();
        apply(HOME_VOLUME.formatted(home().getParent()));
        applyExample("partitions.yaml");
        applyExample("login.yaml");
        cluster.kubectl("wait", "-n", NAMESPACE, "pod/login-alice", "--for=condition=Ready", "--timeout=3m")
                .orThrow();
    }

    /** What the pods see as /home/alice. */
    Path home() {
        return folder.resolve("home/alice");
    }

    void applyExample(String name) throws IOException {
        apply(edit.apply(Files.readString(examples.resolve("interactive/" + name))));
    }

    /** Runs shell commands in the login pod. */
    Subprocess run(String commands) {
        return Subprocess.run(execInLoginPod(Stream.of(), "timeout", "400", "sh", "-c", commands)
                .toArray(String[]::new));
    }

    TerminalSession logIn(String shell) throws IOException {
        return new TerminalSession(execInLoginPod(Stream.of("-it"), shell));
    }

    /** Gives other tests their cluster back. */
    @Override
    public void close() {
        cluster.client().resources(Account.class).delete();
        cluster.client().resources(Partition.class).delete();
        originalBatch.getMetadata().setResourceVersion(null);
        cluster.client().resource(originalBatch).create();
        cluster.kubectl("delete", "bjobs,pods", "--all", "-n", NAMESPACE, "--wait=false")
                .orThrow();
    }

    private List<String> execInLoginPod(Stream<String> options, String... command) {
        return Stream.of(
                        Stream.of(Tools.path("kubectl"), "--kubeconfig=" + cluster.kubeconfig(), "exec"),
                        options,
                        Stream.of("--namespace", NAMESPACE, "login-alice", "--container=shell", "--"),
                        Stream.of(command))
                .flatMap(words -> words)
                .toList();
    }

    private void apply(String yaml) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "manifest", ".yaml"), yaml);
        cluster.kubectl("apply", "--filename", file.toString()).orThrow();
    }
}
