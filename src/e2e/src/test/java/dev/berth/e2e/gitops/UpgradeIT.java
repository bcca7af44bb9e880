package dev.berth.e2e.gitops;

import static dev.berth.api.JobState.COMPLETED;
import static dev.berth.api.JobState.PENDING;
import static dev.berth.api.JobState.RUNNING;
import static dev.berth.e2e.gitops.HelmCluster.CHART;
import static dev.berth.e2e.gitops.HelmCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.JobStatus;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.Subprocess;
import dev.berth.testkit.Tools;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A release's life under Helm 4, from a chart whose Partition lacks the field drainsWait to today's. */
class UpgradeIT {
    private static final String POLICY = "--set=qoses.one.limits.total.runningJobs=1,accounts.lab.namespaces={default}";
    private static final String NEW_FIELD = "drainsWait";
    private static final String DISK = """
            apiVersion: v1
            kind: PersistentVolume
            metadata: {name: disk}
            spec: {storageClassName: disk, capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /disk}}
            """;

    HelmCluster platform;
    String olderChart;

    String helm() {
        return Tools.path("helm");
    }

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        olderChart = folder.resolve("berth").toString();
        Subprocess.run("cp", "-R", CHART, olderChart).orThrow();
        Path crd = Path.of(olderChart, "crds/partitions.yaml");
        Files.writeString(crd, Files.readString(crd).replace(NEW_FIELD + ":", "formerField:"));
        platform = new HelmCluster(helm());
    }

    @AfterEach
    void stop() {
        platform.close();
    }

    @Test
    void jobsRunOnThroughAnUpgradeARollbackAndAnUninstall() {
        platform.helm("install", "berth", olderChart, "--create-namespace", POLICY)
                .orThrow();
        assertThat(policy()).isEqualTo("Partition/batch QOS/one Account/lab ");
        assertThat(partitionCrd()).doesNotContain(NEW_FIELD);
        platform.startOperator(Map.of());
        platform.create("Job", "long", "qos: one, nodes: 2, ttlAfterFinished: UNLIMITED, command: [work]");
        long id = platform.awaitState("long", RUNNING).id();
        platform.create("Job", "next", "qos: one, command: [echo]");
        platform.awaitState("next", PENDING);
        List<Pod> pods = platform.pods("long");

        platform.helm(
                        "upgrade",
                        "berth",
                        CHART,
                        POLICY,
                        "--set=partitions.main.default=true,partitions.main.defaultImage=work")
                .orThrow();
        platform.operator().restart();
        assertThat(partitionCrd()).contains(NEW_FIELD);
        assertThat(policy()).isEqualTo("Partition/main QOS/one Account/lab ");

        platform.helm("rollback", "berth").orThrow();
        assertThat(policy()).isEqualTo("Partition/batch QOS/one Account/lab ");
        assertThat(platform.status("next").state()).isEqualTo(PENDING);

        platform.operator().close();
        platform.helm("uninstall", "berth").orThrow();
        assertThat(policy()).isEmpty();
        assertThat(platform.jobs())
                .hasSize(2)
                .allMatch(job -> job.getFinalizers().isEmpty());
        assertThat(platform.pods("long")).hasSize(2).isEqualTo(pods);

        platform.helm("install", "berth", CHART, POLICY).orThrow();
        assertThat(partitionCrd()).contains(NEW_FIELD);
        platform.startOperator(Map.of("berth.jobs.ttl-after-finished", "0s"));
        pods.forEach(pod -> platform.nodes.exit(pod, 0));
        assertThat(platform.awaitState("long", COMPLETED))
                .returns(id, JobStatus::id)
                .returns(0, it -> it.restarts() == null ? 0 : it.restarts());

        // The site now expires the Jobs that do not ask to stay.
        eventually(() -> assertThat(platform.jobs()).extracting("metadata.name").containsExactly("long"));
        assertThat(platform.berth("sacct", "-anXP", "-oJobName,State").orThrow())
                .isEqualTo("long|COMPLETED\nnext|COMPLETED\n");
    }

    @Test
    @Tag("slow")
    void aReleaseOfAnotherNameUpdatesTheCrdsToo() {
        platform.helm("install", "other", olderChart, "--create-namespace").orThrow();
        platform.helm("upgrade", "other", CHART).orThrow();

        assertThat(partitionCrd()).contains(NEW_FIELD);
    }

    @Test
    @Tag("slow")
    void reusedValuesGetTheDefaultsThatTheFirstReleaseLacked(@TempDir Path first) throws IOException {
        Files.copy(Path.of(CHART, "Chart.yaml"), first.resolve("Chart.yaml"));
        Files.copy(Checkout.path("src/e2e/src/test/resources/first-values.yaml"), first.resolve("values.yaml"));
        platform.kubectl("apply", "--filename", CHART + "/crds");
        platform.helm("install", "berth", first.toString(), "--create-namespace", "--set=scheduling.halfLife=24h")
                .orThrow();
        String given =
                "--set=securityContext.readOnlyRootFilesystem=false,monitoring.mail.host=mail,monitoring.mail.from=a@example.com";

        platform.helm("upgrade", "berth", CHART, "--reuse-values", given).orThrow();
        String reused = platform.helm("get", "manifest", "berth").orThrow();
        platform.helm("upgrade", "berth", CHART, "--reset-then-reuse-values").orThrow();

        assertThat(reused)
                .contains("BERTH_SCHEDULING_HALF_LIFE", "readOnlyRootFilesystem: false")
                .isEqualTo(platform.helm("get", "manifest", "berth").orThrow());
    }

    /** HistoryMoveSuite runs the Job itself. */
    @Tag("slow")
    @Test
    void eachUpgradeTakesUpTheCopyOfHistoryUntilItIsWhole() {
        String postgresql = "--set=replicas=2,history.postgresql.url=postgresql://db/berth";
        String copy = "--output=jsonpath={..env[?(@.name=='BERTH_HISTORY_COPY')].value}";
        Supplier<String> awaited = () -> platform.kubectl("get", "deployment/berth", "--namespace=berth-system", copy);
        platform.helm("install", "berth", CHART, "--create-namespace").orThrow();
        assertThat(platform.helm("upgrade", "berth", CHART, postgresql).output())
                .contains("history has no volume", "copyVolume=false");

        platform.plane.client().resource(DISK).create();
        platform.helm("upgrade", "berth", CHART, "--set=history.volume.storageClass=disk")
                .orThrow();
        platform.kubectl(
                "wait", "pvc/berth-history", "--namespace=berth-system", "--for=jsonpath={.status.phase}=Bound");
        platform.helm("upgrade", "berth", CHART, postgresql, "--no-hooks").orThrow();
        platform.helm("rollback", "berth").orThrow();
        assertThat(awaited.get()).isEmpty();

        platform.helm("upgrade", "berth", CHART, postgresql, "--no-hooks").orThrow();
        String begun = awaited.get();
        platform.helm("upgrade", "berth", CHART, postgresql, "--no-hooks").orThrow();
        assertThat(awaited.get()).startsWith("berth-history/").isEqualTo(begun);

        var job = platform.plane
                .client()
                .resource(platform.helm("get", "hooks", "berth").orThrow());
        job.create();
        eventually(() -> {
            platform.kubectl("get", "pods", "--namespace=berth-system", "--selector=job-name", "--output=name")
                    .lines()
                    .forEach(pod -> platform.kubectl(
                            "patch",
                            pod,
                            "--namespace=berth-system",
                            "--subresource=status",
                            "--patch=status: {phase: Succeeded}"));
            assertThat(platform.kubectl("get", "jobs.batch", "--namespace=berth-system"))
                    .contains("Complete");
        });
        platform.helm("upgrade", "berth", CHART, postgresql).orThrow();

        assertThat(awaited.get()).isEmpty();
        assertThat(platform.kubectl("get", "pvc", "--namespace=berth-system")).contains("Bound");
    }

    String partitionCrd() {
        return platform.kubectl("get", "crd", "partitions.berth.dev", "--output=jsonpath={.spec}");
    }

    private String policy() {
        return platform.kubectl(
                "get",
                "partitions,qoses,accounts",
                "--output=jsonpath={range .items[*]}{.kind}/{.metadata.name} {end}");
    }
}
