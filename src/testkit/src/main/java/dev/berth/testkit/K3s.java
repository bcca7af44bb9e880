package dev.berth.testkit;

import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.k3s.K3sContainer;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.MountableFile;

/** K3s in Docker: a server that is also the first node, and an agent for each further one. */
final class K3s implements KubeletCluster {
    private static final DockerImageName IMAGE = DockerImageName.parse("rancher/k3s:v1.34.3-k3s1");

    private final Cleanup cleanup;
    private final Network network = Network.newNetwork();
    private final String token = UUID.randomUUID().toString();
    private final List<GenericContainer<?>> nodes = new ArrayList<>();
    private final Path kubeconfig;
    private final KubernetesClient client;

    private K3s(int count, Cleanup cleanup) {
        this.cleanup = cleanup;
        cleanup.add(network::close);
        K3sContainer server = new K3sContainer(IMAGE);
        join(server);
        while (nodes.size() < count) {
            join(agent());
        }
        kubeconfig = cleanup.temporaryFolder("k3s").resolve("kubeconfig");
        Io.run(() -> Files.writeString(kubeconfig, server.getKubeConfigYaml()));
        client = TestCluster.connect(kubeconfig);
        cleanup.add(client::close);
        await("the nodes of K3s are ready")
                .atMost(Duration.ofMinutes(3))
                .until(() -> client.nodes().list().getItems().stream()
                                .filter(Readiness::isNodeReady)
                                .count()
                        == count);
    }

    static Optional<String> obstacle() {
        return DockerClientFactory.instance().isDockerAvailable()
                ? Optional.empty()
                : Optional.of("no Docker engine answers");
    }

    static K3s start(int nodes) {
        return Cleanup.guard(cleanup -> new K3s(nodes, cleanup));
    }

    @Override
    public Path kubeconfig() {
        return kubeconfig;
    }

    @Override
    public KubernetesClient client() {
        return client;
    }

    @Override
    public void loadImage(Path archive) {
        for (GenericContainer<?> node : nodes) {
            node.copyFileToContainer(MountableFile.forHostPath(archive), "/tmp/image.tar");
            var result = Io.get(
                    () -> node.execInContainer("ctr", "--namespace=k8s.io", "images", "import", "/tmp/image.tar"));
            if (result.getExitCode() != 0) {
                throw new IllegalStateException("K3s could not import " + archive + ": " + result.getStderr());
            }
        }
    }

    @Override
    public void close() {
        cleanup.close();
    }

    private void join(GenericContainer<?> node) {
        nodes.add(node);
        String name = "node" + nodes.size();
        node.withNetwork(network).withNetworkAliases(name).withEnv(Map.of("K3S_NODE_NAME", name, "K3S_TOKEN", token));
        cleanup.add(node::stop);
        node.start();
    }

    /**
     * Set up as in K3s' own Compose file. {@link K3sContainer} gives the server the host's cgroups, and an agent must not
     * share those, as a kubelet kills the pods in its cgroups that it does not know.
     */
    private static GenericContainer<?> agent() {
        GenericContainer<?> agent = new GenericContainer<>(IMAGE);
        agent.withCommand("agent", "--server=https://node1:6443")
                .withPrivilegedMode(true)
                .withTmpFs(Map.of("/run", "", "/var/run", ""));
        return agent;
    }
}
