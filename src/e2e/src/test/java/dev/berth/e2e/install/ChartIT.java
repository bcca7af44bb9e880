package dev.berth.e2e.install;

import static dev.berth.testkit.ControlPlane.Option.CONTROLLER_MANAGER;
import static dev.berth.testkit.ControlPlane.Option.SCHEDULER;
import static dev.berth.testkit.SimulatedNode.node;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.berth.api.Partition;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.ControlPlane;
import dev.berth.testkit.SimulatedNodes;
import dev.berth.testkit.Subprocess;
import dev.berth.testkit.Tools;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.storage.StorageClassBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the chart and the plain manifests put in a cluster. This needs no kubelets. */
class ChartIT {
    private static final String CHART = Checkout.path("helm/berth").toString();

    @Test
    void oneInstallBringsThePartitionAndUninstallingKeepsTheCrds() {
        try (ControlPlane plane = ControlPlane.start()) {
            var partitions = plane.client().resources(Partition.class);

            plane.helm("install", "berth", CHART).orThrow();
            assertThat(partitions.list().getItems())
                    .extracting(it -> it.getSpec().isDefault())
                    .containsExactly(true);

            // As after an installation of a release that lacked it.
            plane.kubectl("delete", "crd", "outputrequests.berth.dev").orThrow();
            plane.helm("upgrade", "berth", CHART, "--set=defaultPartition.enabled=false")
                    .orThrow();
            assertThat(partitions.list().getItems()).isEmpty();

            plane.helm("uninstall", "berth").orThrow();
            assertThat(plane.kubectl("get", "crds").orThrow()).contains("jobs.berth.dev", "outputrequests.berth.dev");
        }
    }

    @Test
    void historyGetsAVolumeWhereItCanAndKeepsItAfterUninstalling() {
        try (ControlPlane plane = ControlPlane.start()) {
            var claim = plane.client()
                    .persistentVolumeClaims()
                    .inNamespace("default")
                    .withName("berth-history");
            String volumes = "--output=jsonpath={.spec.template.spec.volumes}";

            assertThat(plane.helm("install", "berth", CHART).orThrow())
                    .contains("no default StorageClass", "sacct loses");
            assertThat(claim.get()).isNull();

            plane.client()
                    .resource(new StorageClassBuilder()
                            .withNewMetadata()
                            .withName("disk")
                            .addToAnnotations("storageclass.kubernetes.io/is-default-class", "true")
                            .endMetadata()
                            .withProvisioner("example.com/disk")
                            .build())
                    .create();
            assertThat(plane.helm("upgrade", "berth", CHART).orThrow()).doesNotContain("sacct loses");
            String uid = claim.get().getMetadata().getUid();

            plane.helm("uninstall", "berth").orThrow();
            plane.kubectl("delete", "storageclass", "disk").orThrow();
            plane.helm("install", "berth", CHART).orThrow();
            assertThat(claim.get().getMetadata())
                    .matches(kept -> kept.getUid().equals(uid) && kept.getDeletionTimestamp() == null);
            assertThat(plane.kubectl("get", "deployment", "berth", volumes).orThrow())
                    .contains("berth-history");
        }
    }

    @Test
    void theOperatorMayChangeOnlyTheKindsThatAreTurnedOn() {
        try (ControlPlane plane = ControlPlane.start()) {
            plane.helm("install", "berth", CHART, "--set=workloads.kinds={JobSet}")
                    .orThrow();

            assertThat(plane.client()
                            .rbac()
                            .clusterRoles()
                            .withName("berth-workloads")
                            .get()
                            .getRules())
                    .filteredOn(rule -> rule.getVerbs().contains("patch"))
                    .flatMap(PolicyRule::getResources)
                    .containsExactly("jobsets");
        }
    }

    @Test
    void postgresqlTakesThePlaceOfTheVolume() {
        assertThat(template("--set=history.postgresql.url=postgresql://db/berth,history.postgresql.secret=login")
                        .orThrow())
                .containsIgnoringWhitespaces("name: BERTH_HISTORY_URL value: \"postgresql://db/berth\"")
                .contains("secretName: \"login\"")
                .doesNotContain("berth-history");
    }

    @Test
    void theValuesForThePodReachTheCluster(@TempDir Path folder) throws IOException {
        String digest = "sha256:" + "ab".repeat(32);
        Path values = Files.writeString(folder.resolve("values.yaml"), """
                image: {digest: "%s"}
                replicas: 2
                history: {postgresql: {url: "postgresql://db/berth"}}
                podLabels: {team: platform}
                serviceAccount: {name: scheduler, annotations: {example.com/role: batch}}
                podSecurityContext: {runAsUser: 1234}
                securityContext: {runAsGroup: 5678}
                livenessProbe: {failureThreshold: 9}
                extraVolumes: [{name: ca, configMap: {name: ca}}]
                extraVolumeMounts: [{name: ca, mountPath: /etc/ca}]
                networkPolicy: {enabled: true, metricsFrom: [{namespaceSelector: {matchLabels: {name: monitoring}}}]}
                """.formatted(digest));
        try (ControlPlane plane = ControlPlane.start()) {
            plane.helm("install", "berth", CHART, "--values", values.toString()).orThrow();
            var client = plane.client();
            var pod = client.apps()
                    .deployments()
                    .inNamespace("default")
                    .withName("berth")
                    .require()
                    .getSpec()
                    .getTemplate();
            var operator = pod.getSpec().getContainers().get(0);

            assertThat(operator.getImage()).endsWith("@" + digest);
            assertThat(operator.getEnv()).contains(new EnvVar("BERTH_AGENT_IMAGE", operator.getImage(), null));
            assertThat(pod.getMetadata().getLabels()).containsEntry("team", "platform");
            assertThat(pod.getSpec().getSecurityContext())
                    .extracting("runAsUser", "runAsNonRoot")
                    .containsExactly(1234L, true);
            assertThat(operator.getSecurityContext())
                    .extracting("runAsGroup", "readOnlyRootFilesystem")
                    .containsExactly(5678L, true);
            assertThat(operator.getLivenessProbe())
                    .extracting("failureThreshold", "httpGet.path")
                    .containsExactly(9, "/q/health/live");
            assertThat(operator.getVolumeMounts()).extracting("mountPath").contains("/etc/ca");
            assertThat(pod.getSpec().getTopologySpreadConstraints())
                    .extracting("topologyKey")
                    .contains("kubernetes.io/hostname");
            assertThat(plane.kubectl("get", "pdb", "berth", "--output=jsonpath={.spec.maxUnavailable}")
                            .orThrow())
                    .isEqualTo("1");
            assertThat(plane.kubectl("get", "networkpolicy", "berth", "--output=jsonpath={.spec.ingress}")
                            .orThrow())
                    .contains("metrics", "monitoring")
                    .doesNotContain("dashboard");
            assertThat(pod.getSpec().getServiceAccountName()).isEqualTo("scheduler");
            assertThat(plane.kubectl("auth", "can-i", "create", "pods", "--as=system:serviceaccount:default:scheduler")
                            .orThrow())
                    .contains("yes");
        }
    }

    /** By free room alone, the scheduler would choose the large node twice. */
    @Test
    void twoReplicasTakeDifferentNodesThoughThoseHaveNoZone() {
        try (ControlPlane plane = ControlPlane.start(CONTROLLER_MANAGER, SCHEDULER);
                SimulatedNodes nodes = SimulatedNodes.start(plane)) {
            nodes.add(node("large").cpus(64).memory("512Gi"));
            nodes.add(node("small").cpus(2).memory("4Gi"));
            await().until(() -> plane.kubectl("get", "nodes", "--output=jsonpath={..taints}")
                    .orThrow()
                    .isBlank());

            plane.helm("install", "berth", CHART, "--set=replicas=2,history.postgresql.url=postgresql://db/berth")
                    .orThrow();

            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(plane.client()
                                    .pods()
                                    .inNamespace("default")
                                    .list()
                                    .getItems())
                            .extracting("spec.nodeName")
                            .containsExactlyInAnyOrder("large", "small"));
        }
    }

    @Test
    void theCopyOfHistoryMayReachOutWhereTheOperatorMay() {
        assertThat(template(
                                "--set=networkPolicy.enabled=true,history.postgresql.url=postgresql://db/berth",
                                "--set=history.postgresql.copyVolume=true",
                                "--show-only=templates/networkpolicy.yaml")
                        .orThrow())
                .containsIgnoringWhitespaces(
                        "app.kubernetes.io/name: berth-history-copy policyTypes: [Ingress, Egress] egress: [{}]");
    }

    @Test
    void aMicromambaWithAnotherChecksumIsNeitherRunNorKept(@TempDir Path folder) throws IOException {
        Path release = Files.createDirectories(folder.resolve("releases/2.9.0-0"));
        for (String platform : List.of("linux-64", "linux-aarch64")) {
            Files.writeString(release.resolve("micromamba-" + platform), "#!/bin/sh\n");
        }
        assumeTrue(OS.LINUX.isCurrentOs()
                && Stream.of("micromamba", "mamba", "conda")
                        .noneMatch(name -> Files.exists(Path.of("/usr/bin", name))));

        Subprocess install = Subprocess.run(
                Map.of(
                        "PATH",
                        "/usr/bin:/bin",
                        "BERTH_TOOLS",
                        folder + "/tools",
                        "BERTH_MICROMAMBA_URL",
                        "file://" + release.getParent()),
                List.of(Checkout.path("hack/install-tools").toString(), "helm3"));

        assertThat(install.exitCode()).isNotZero();
        assertThat(install.output()).contains("does not have the SHA-256");
        assertThat(folder.resolve("tools-micromamba/2.9.0-0")).isEmptyDirectory();
    }

    @Test
    void thePlainManifestsApplyWithoutWarnings() {
        try (ControlPlane plane = ControlPlane.start()) {
            Path install = Checkout.path("manifests/install.yaml");
            plane.apply(install);
            plane.apply(Checkout.path("manifests/default-partition.yaml"));

            assertThat(plane.kubectl("apply", "--filename", install.toString()).orThrow())
                    .doesNotContain("Warning");
            assertThat(plane.kubectl("get", "partitions").orThrow()).contains("batch");
            assertThat(plane.kubectl("get", "clusterrole", "berth-operator", "--output=jsonpath={.rules}")
                            .orThrow())
                    .contains("pods/binding")
                    .containsOnlyOnce("secrets")
                    .contains("{\"apiGroups\":[\"\"],\"resources\":[\"secrets\"],\"verbs\":[\"create\"]}")
                    .doesNotContain("*");
        }
    }

    @Test
    void settingsBecomeTheOperatorsVariables() {
        assertThat(template(
                                "--set-json=scheduling.weights.fairShare=1000000",
                                "--set=gpu.resources={a.io/gpu,b.io/gpu}")
                        .orThrow())
                .containsIgnoringWhitespaces("name: BERTH_SCHEDULING_WEIGHTS_FAIR_SHARE value: \"1000000\"")
                .containsIgnoringWhitespaces("name: BERTH_GPU_RESOURCES value: \"a.io/gpu,b.io/gpu\"");
    }

    @ParameterizedTest
    @CsvSource({
        "pods.retention=3600, retention",
        "pods.startDedline=5m, startDedline",
        "history.postgresql.url=postgresql://me:pw@db/berth, url",
        "qoses.high.limits.perUser.cpu=4, qoses.high.limits.perUser has no field cpu",
        "accounts.physics.users[0].nam=alice, accounts.physics.users[0] has no field nam",
        "partitions.Big_Memory.maxNodes=1, Big_Memory",
        "image.digest=latest, digest",
        "image.pullPolicy=Often, pullPolicy"
    })
    void aBadValueIsRefusedByName(String setting, String name) {
        Subprocess helm = template("--set=" + setting);

        assertThat(helm.exitCode()).isNotZero();
        assertThat(helm.output()).contains(name);
    }

    private static Subprocess template(String... options) {
        return Subprocess.run(
                Map.of(),
                Stream.concat(Stream.of(Tools.path("helm"), "template", CHART), Stream.of(options))
                        .toList());
    }
}
