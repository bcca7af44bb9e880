package dev.berth.e2e.install;

import dev.berth.testkit.BerthInstaller;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.Subprocess;
import dev.berth.testkit.TestCluster;
import io.fabric8.kubernetes.api.model.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A user with roles in one namespace, who may also see the queue. The kubeconfig has no token of that user's. */
record TeamMember(Path kubeconfig) {

    static TeamMember of(TestCluster cluster, Path folder, String user, String namespace, String... roles)
            throws IOException {
        if (cluster.client().namespaces().withName(namespace).get() == null) {
            cluster.createNamespace(namespace);
        }
        for (String role : roles) {
            cluster.kubectl(
                            "create",
                            "rolebinding",
                            user + "-" + role,
                            "-n",
                            namespace,
                            "--clusterrole",
                            role,
                            "--user",
                            user)
                    .orThrow();
        }
        cluster.kubectl(
                        "create",
                        "rolebinding",
                        user,
                        "-n",
                        BerthInstaller.NAMESPACE,
                        "--role=berth-viewer",
                        "--user",
                        user)
                .orThrow();
        return as(cluster, folder, user, namespace);
    }

    /** Has the ClusterRole berth-administrator, and no other role. */
    static TeamMember administrator(TestCluster cluster, Path folder, String user) throws IOException {
        cluster.kubectl("create", "clusterrolebinding", user, "--clusterrole=berth-administrator", "--user", user)
                .orThrow();
        return as(cluster, folder, user, "default");
    }

    private static TeamMember as(TestCluster cluster, Path folder, String user, String namespace) throws IOException {
        Config config = KubeConfigUtils.parseConfig(cluster.kubeconfig().toFile());
        config.getContexts().forEach(context -> context.getContext().setNamespace(namespace));
        config.getUsers().forEach(each -> each.getUser().setAs(user));
        return new TeamMember(Files.writeString(
                folder.resolve(user),
                cluster.client().getKubernetesSerialization().asYaml(config)));
    }

    Subprocess berth(String... arguments) {
        return Subprocess.run(
                Map.of("KUBECONFIG", kubeconfig.toString()),
                Stream.concat(Stream.of(Checkout.path("bin/berth").toString()), Stream.of(arguments))
                        .toList());
    }
}
