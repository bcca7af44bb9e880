package dev.berth.e2e.gitops;

import static dev.berth.api.JobState.COMPLETED;
import static dev.berth.e2e.gitops.HelmCluster.CHART;
import static dev.berth.e2e.gitops.HelmCluster.eventually;
import static java.nio.file.Files.readString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.berth.api.JobStatus;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.Subprocess;
import dev.berth.testkit.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code berth import} on what a real Slurm wrote, and {@code berth doctor}. */
class MovingInIT {
    private static final Path SLURM = Checkout.path("src/cli/src/test/resources/slurm-site");

    private final HelmCluster platform = HelmCluster.shared();

    @TempDir
    Path folder;

    @Test
    void anImportedPolicyGivesSlurmsPartitionsAndShares() throws IOException {
        importFrom(SLURM);
        String sinfo = readString(SLURM.resolve("sinfo.txt"));

        // On the shared platform, the tree also has the usage of other tests.
        try (HelmCluster fresh = new HelmCluster(Tools.path("helm"))) {
            fresh.helm("install", "berth", CHART, "--create-namespace", "--values", folder + "/values.yaml")
                    .orThrow();
            assertThat(fresh.kubectl("apply", "--filename", folder + "/policy.yaml"))
                    .doesNotContain("Warning");
            fresh.startOperator(Map.of());
            fresh.kubectl("wait", "partitions,qoses,accounts", "--all", "--for=condition=Ready", "--timeout=90s");

            // Slurm keeps the order of its file, and resources have none.
            assertThat(fresh.berth("sinfo").orThrow().lines())
                    .containsExactlyInAnyOrderElementsOf(sinfo.lines().toList());
            assertThat(fresh.berth("sshare", "-aP", "-oAccount,User,RawShares,NormShares")
                            .orThrow())
                    .isEqualTo(readString(SLURM.resolve("sshare.txt")));

            fresh.create("Job", "carols", "user: carol, partition: gpu, gpus: 1, command: [echo]");
            assertThat(fresh.awaitState("carols", COMPLETED))
                    .returns("chemistry", JobStatus::account)
                    .returns("normal", JobStatus::qos);
        }
    }

    @Test
    void anElaboratePolicyInstallsAsValues() {
        importFrom(SLURM.resolve("elaborate"), "--as-values");
        platform.helm("upgrade", "berth", CHART, "--values", folder + "/values.yaml")
                .orThrow();

        assertThat(platform.kubectl(
                        "wait", "partitions,qoses,accounts", "--all", "--for=condition=Ready", "--timeout=90s"))
                .contains("/gpu ", "/long-run ", "/ocean ");
    }

    private void importFrom(Path accounting, String... options) {
        Stream<String> line = Stream.of(
                "import", "-o" + folder, SLURM + "/slurm.conf", accounting + "/cluster.cfg", accounting + "/qos.txt");
        platform.berth(Stream.concat(line, Stream.of(options)).toArray(String[]::new))
                .orThrow();
    }

    @Test
    void theDoctorPassesASoundInstallationAndNamesEachFault() {
        platform.addDefaultPartition();
        // The operator runs beside this cluster, where nothing would give its pod a node.
        platform.kubectl("scale", "deployment", "berth", "--namespace=berth-system", "--replicas=0");
        eventually(() -> assertThat(platform.berth("doctor")
                        .orThrow()
                        .lines()
                        .filter(line -> line.matches("\\w.*") && !line.startsWith("ok ")))
                .singleElement()
                .asString()
                .startsWith("warning  History: it has no volume"));

        platform.create("Partition", "empty", "nodeSelector: {matchLabels: {pool: none}}");
        platform.create("Partition", "gpu", "nodeSelector: {matchLabels: {pool: gpu}}");
        platform.create("Account", "orphan", "parent: absent");
        platform.create(
                "Reservation",
                "typo",
                "nodes: nodee2, maintenance: true, startTime: '2020-01-01T00:00:00Z', duration: UNLIMITED");
        platform.kubectl("run", "web", "--image=web", "--overrides={\"spec\": {\"nodeName\": \"n1\"}}");
        platform.kubectl("taint", "nodes", "--selector=pool=gpu", "example.com/gpu:NoSchedule");
        platform.kubectl("cordon", "n2");
        try {
            eventually(() -> assertThat(platform.berth("doctor"))
                    .returns(1, Subprocess::exitCode)
                    .extracting(Subprocess::output, STRING)
                    .contains(
                            "problem  Nodes: empty has no nodes",
                            "problem  Nodes: every node of gpu has a taint",
                            "tolerations: {key: example.com/gpu, operator: Exists}",
                            "warning  Nodes: in batch, these take no jobs: n2",
                            "problem  Policy: accounts.berth.dev/orphan is stalled",
                            "reservations.berth.dev/typo is stalled: It names nodes that do not exist: nodee2.",
                            "warning  Partitions: in gpu, a job that asks for no memory")
                    .containsOnlyOnce("default/web on n1"));
        } finally {
            platform.kubectl("delete", "pod", "web", "--force");
            platform.kubectl("taint", "nodes", "--selector=pool=gpu", "example.com/gpu-");
            platform.kubectl("uncordon", "n2");
            platform.kubectl("scale", "deployment", "berth", "--namespace=berth-system", "--replicas=1");
        }
    }

    @Test
    void anAdministratorsDoctorSeesAStuckRolloutAnOpenQosAndATightLimitRange() {
        platform.addDefaultPartition();
        platform.create("QOS", "urgent", "preempts: [normal]");
        platform.kubectl("create", "clusterrolebinding", "ada", "--clusterrole=berth-administrator", "--user=ada");
        platform.kubectl("create", "namespace", "limited");
        Map.of("tight", "8Gi", "raised", "8256Mi")
                .forEach((name, most) -> platform.plane
                        .client()
                        .resource(
                                "apiVersion: v1\nkind: LimitRange\nmetadata: {name: %s, namespace: limited}\nspec: {limits: [{type: Container, max: {memory: %s}}]}"
                                        .formatted(name, most))
                        .create());
        platform.nodes.withholdImage("absent:1");
        platform.kubectl(
                "patch",
                "deployment",
                "berth",
                "--namespace=berth-system",
                "--patch=spec: {template: {spec: {nodeName: n1, containers: [{name: operator, image: 'absent:1'}]}}}");
        Supplier<String> doctor = () -> Subprocess.run(
                        Map.of(
                                "KUBECONFIG",
                                platform.plane.kubeconfigFor("ada").toString(),
                                "BERTH_URL",
                                platform.operator().api().toString()),
                        List.of(Checkout.path("bin/berth").toString(), "doctor"))
                .output();
        try {
            eventually(() -> assertThat(doctor.get())
                    .contains(
                            "problem  Operator: its rollout is stuck in",
                            "anyone may use the QOS urgent",
                            "limited/tight")
                    .doesNotContain("unknown", "limited/raised"));

            // BERTH_URL stands in for the port-forward by which it would reach the operator.
            assertThat(platform.kubectl(
                            "auth", "can-i", "get", "pods", "--subresource=portforward", "-nberth-system", "--as=ada"))
                    .contains("yes");

            platform.create("Account", "top", "allowQos: [normal]");
            platform.create("Account", "team", "parent: top");
            assertThat(doctor.get()).contains("ok       Preemption");
        } finally {
            platform.kubectl("rollout", "undo", "deployment/berth", "--namespace=berth-system");
            platform.kubectl("delete", "limitranges", "--all", "--namespace=limited");
        }
    }

    @Test
    void theDoctorSaysWhyTheOperatorIsSilent() {
        platform.kubectl("scale", "deployment", "berth", "--namespace=berth-system", "--replicas=0");
        try {
            Subprocess doctor = platform.berthAt(platform.operator().management() + "/not-the-api", "doctor");

            assertThat(doctor.exitCode()).isEqualTo(1);
            assertThat(doctor.output())
                    .contains("problem  Operator: it is scaled to no pods", "problem  Partitions: there is none");
        } finally {
            platform.kubectl("scale", "deployment", "berth", "--namespace=berth-system", "--replicas=1");
        }
    }
}
