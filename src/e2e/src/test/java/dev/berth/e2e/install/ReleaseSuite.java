package dev.berth.e2e.install;

import static dev.berth.api.JobState.COMPLETED;
import static dev.berth.api.JobState.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testkit.Checkout;
import dev.berth.testkit.KubeletCluster;
import dev.berth.testkit.Subprocess;
import dev.berth.testkit.TestClusters;
import dev.berth.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Installs what is committed as a stranger would, from a clone and from the release's files, on real kubelets. */
class ReleaseSuite {
    private static final String OPTIONS =
            " --namespace berth-system --wait --timeout 4m --set defaultPartition.spec.defaultImage=busybox:1";

    @TempDir
    static Path home;

    private static KubeletCluster cluster;

    @BeforeAll
    static void release() {
        Subprocess.run("git", "clone", "--quiet", Checkout.path("").toUri().toString(), home + "/clone")
                .orThrow();
        Subprocess.run(home + "/clone/hack/release", "--local-java", "--repository", "registry.example.com/berth")
                .orThrow();

        cluster = TestClusters.startWithKubelets();
        sh("mv clone/dist download && cd download && shasum --check SHA256SUMS");
        sh("tar -xzf download/berth-commands-*.tar.gz && berth-*/install \"$PWD/local\" && rm -r berth-*");
        cluster.loadImage(home.resolve(sh("ls download/berth-image-*.tar").strip()));
    }

    @AfterEach
    void removeBerth() {
        sh("kubectl delete --ignore-not-found --filename download/install.yaml");
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void aCloneInstallsAndRunsAJob() {
        sh("helm install berth clone/helm/berth --create-namespace --set image.repository=registry.example.com/berth"
                + OPTIONS);

        sh("kubectl apply --filename clone/manifests/examples/hello.yaml");
        sh("kubectl wait bjob/hello --for condition=Complete --timeout 2m");
        assertThat(sh("kubectl logs --selector berth.dev/job-name=hello")).contains("Hello from job");
        assertThat(sh("clone/bin/sacct -anXP -oJobName,State")).isEqualTo("hello|COMPLETED\n");
    }

    @Test
    void theDocumentedEditGivesTheReleasesManifest() throws IOException {
        String edit = Files.readAllLines(Checkout.path("docs/administrators/install.md")).stream()
                .filter(line -> line.startsWith("sed "))
                .findFirst()
                .orElseThrow()
                .replace("| kubectl apply -f -", "");
        String image = Files.readString(home.resolve("download/IMAGE")).strip();

        assertThat(home.resolve("download/install.yaml"))
                .hasContent(sh("cd clone && " + edit).replaceAll("registry.example.com/berth:[0-9.]+", image));
    }

    @Test
    void thePlainManifestsInstallAndRunAScript() {
        assertThat(sh("! local/bin/berth doctor")).contains("problem  Resources: the cluster has no CRD");

        sh("kubectl apply --filename download/install.yaml");
        sh("kubectl wait --for condition=Established crd/partitions.berth.dev");
        sh("sed s/debian:12/busybox:1/ download/default-partition.yaml | kubectl apply --filename -");
        sh("kubectl rollout status deployment/berth --namespace berth-system --timeout 4m");

        String id = sh("local/bin/sbatch --parsable --wait --nodes 2 --chdir /tmp --wrap 'srun echo from the archive'")
                .strip();
        assertThat(sh("local/bin/berth logs " + id)).contains("from the archive");
        assertThat(sh("local/bin/berth doctor")).contains("ok       Operator", "warning  History");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4})
    void theChartPackageUpgradesAndUninstallsUnderARunningJob(int version) throws IOException {
        String helm = version == 3 ? Tools.named("helm3") : Tools.path("helm");
        assertThat(sh(helm + " version --short")).startsWith("v" + version);
        String disk = "disk" + version;
        LocalVolume.create(cluster, disk, TestClusters.NODES.get(version - 3), home.resolve(disk));
        String chart =
                " berth download/berth-*.tgz --create-namespace --set history.volume.storageClass=" + disk + OPTIONS;
        String operatorPod = "kubectl get pods --namespace berth-system --output name";

        sh(helm + " install" + chart);
        RealJob.submit(cluster, "earlier", "command: ['true']").awaitState(COMPLETED);
        RealJob job = RealJob.submit(
                cluster, "long", "command: [sh, -c, 'echo started; until [ -e /tmp/end ]; do sleep 1; done']");
        job.awaitState(RUNNING);
        String pod = job.pods().get(0).getMetadata().getName();
        String firstOperator = sh(operatorPod);

        sh(helm + " upgrade" + chart + " --set scheduling.halfLife=24h");
        assertThat(sh(operatorPod)).isNotEqualTo(firstOperator);
        sh("kubectl delete bjob earlier");
        sh(helm + " uninstall berth --namespace berth-system --wait");
        sh(helm + " install" + chart);

        sh("kubectl exec " + pod + " -- touch /tmp/end");
        job.awaitState(COMPLETED);
        assertThat(job.pods()).extracting("metadata.name").containsExactly(pod);
        assertThat(job.log()).isEqualTo("started\n");
        assertThat(sh("local/bin/sacct -anXP -oJobName,State")).isEqualTo("earlier|COMPLETED\nlong|COMPLETED\n");
    }

    /** Runs a line in the folder that has the clone and the download. */
    private static String sh(String line) {
        String path = System.getenv("PATH") + ":" + Path.of(Tools.path("helm")).getParent();
        return Subprocess.run(
                        Map.of(
                                "KUBECONFIG",
                                cluster.kubeconfig().toString(),
                                "PATH",
                                path,
                                "XDG_CACHE_HOME",
                                home + "/cache"),
                        List.of("bash", "-c", "cd \"$0\" && " + line, home.toString()))
                .orThrow();
    }
}
