package dev.berth.e2e.install;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.testkit.BerthInstaller;
import dev.berth.testkit.KubeletCluster;
import dev.berth.testkit.Subprocess;
import dev.berth.testkit.TestClusters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * Installs a release of the last commit over the previous release, on real kubelets, while an ordinary user's jobs run
 * and wait. Only the releases' own files are installed. The property berth.previous names another commit to start from.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReleaseUpgradeSuite {
    private static final String PREVIOUS = System.getProperty("berth.previous", "ff026577");
    private static final String NAMESPACE = "chemistry";
    private static final String VALUES = """
            history: {volume: {storageClass: history}}
            defaultPartition:
              spec:
                defaultImage: busybox:1
                template:
                  spec:
                    volumes: [{name: work, hostPath: {path: "%1$s"}}]
                    containers: [{name: main, volumeMounts: [{name: work, mountPath: "%1$s"}]}]
            """;

    /** Notes each start in the file starts, and then lasts until there is a file NAME.end with its exit code. */
    private static final String WORK = """
            echo "$1" >>starts
            until [ -s "$1.end" ]; do sleep 0.5; done
            echo "$1 has ended"
            exit "$(cat "$1.end")"
            """;

    private static final String RECORDS =
            "sacct -nP -o JobID,JobName,User,Account,Partition,State,ExitCode,Submit,Start,End,NodeList,AllocCPUS -j ";
    private static final String QUEUE = "squeue -hr -o '%j %K %T %r' | sort";
    private static final String QUEUE_AT_THE_UPGRADE = """
            array 2 RUNNING None
            array 3 RUNNING None
            array 4 PENDING JobArrayTaskLimit
            array 5 PENDING JobArrayTaskLimit
            dependent N/A PENDING Dependency
            gang N/A RUNNING None
            held N/A PENDING JobHeldUser
            unwanted N/A RUNNING None
            waiting N/A PENDING Resources
            """;

    @TempDir
    static Path home;

    private static final Map<String, String> ids = new LinkedHashMap<>();
    private static KubeletCluster cluster;
    private static Release release;
    private static TeamMember bob;
    private static Path work;
    private static String recordsBefore;
    private static String startsBefore;
    private static Map<String, String> podsBefore;

    @BeforeAll
    static void upgradeUnderJobs() throws IOException {
        Release previous = Release.of(PREVIOUS, home.resolve("previous"));
        release = Release.of("HEAD", home.resolve("release"));
        cluster = TestClusters.startWithKubelets();
        install(previous);
        leaveHistory();
        fillTheQueue();
        upgrade();
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    private static void install(Release previous) throws IOException {
        work = Files.createDirectory(home.resolve("work"));
        Files.writeString(work.resolve("work.sh"), WORK);
        Path values = Files.writeString(home.resolve("values.yaml"), VALUES.formatted(work));
        LocalVolume.create(cluster, "history", TestClusters.NODES.get(0), home.resolve("history"));
        cluster.loadImage(previous.file("berth-image-*.tar"));
        helm("install", previous, "--create-namespace", "--values=" + values);
        previous.installCommands(home.resolve("local"));
        previous.installCommands(home.resolve("never-upgraded"));
        bob = TeamMember.of(cluster, home, "bob", NAMESPACE, "berth-submitter", "berth-interactive");
    }

    /** The Jobs are deleted, so that only history knows of them. */
    private static void leaveHistory() {
        submit("completed", "-N2 --wrap 'srun hostname'");
        submit("failed", "--wrap 'exit 3'");
        awaitOutput("sacct -nXP -o JobName,State,ExitCode", "completed|COMPLETED|0:0\nfailed|FAILED|3:0\n");
        cluster.kubectl("delete", "bjobs", "--all", "--namespace", NAMESPACE).orThrow();
        recordsBefore = sh(RECORDS + ids.get("completed") + "," + ids.get("failed"));
    }

    private static void fillTheQueue() {
        sh("echo 0 >task0.end; echo 7 >task1.end");
        submit(
                "gang",
                "-N2 --gres=gpu:4 -t 60 --wrap 'srun sh -c \"sh work.sh rank\\$SLURM_PROCID\" && srun echo next step'");
        submit("unwanted", "-t 60 --wrap 'sh work.sh unwanted'");
        submit("array", "--array=0-5%2 -t 30 --wrap 'sh work.sh task$SLURM_ARRAY_TASK_ID'");
        submit("waiting", "--gres=gpu:1 --wrap 'srun sh work.sh waiting'");
        submit("dependent", "--dependency=afterany:" + ids.get("array") + " --wrap 'sh work.sh dependent'");
        submit("held", "--hold --wrap 'sh work.sh held'");
        awaitOutput("sort starts | xargs", "rank0 rank1 task0 task1 task2 task3 unwanted\n");
        awaitOutput(QUEUE, QUEUE_AT_THE_UPGRADE);
        startsBefore = sh("squeue -hr -t R -o '%i %S %N' | sort");
        podsBefore = runningPods();
    }

    private static void upgrade() throws IOException {
        cluster.loadImage(release.file("berth-image-*.tar"));
        helm("upgrade", release, "--reset-then-reuse-values");
        release.installCommands(home.resolve("local"));
    }

    @Test
    @Order(1)
    void theOperatorHasAnImageThatNoNodeCanHaveFromThePreviousRelease() throws IOException {
        String image = Files.readString(release.file("IMAGE")).strip();
        String images = cluster.kubectl(
                        "get",
                        "replicasets",
                        "--namespace=" + BerthInstaller.NAMESPACE,
                        "--sort-by=.metadata.creationTimestamp",
                        "--output=jsonpath={..image}")
                .orThrow();

        assertThat(images.split(" ", -1)).hasSize(2).doesNotHaveDuplicates().endsWith(image);
        assertThat(run(cluster.kubeconfig(), "berth doctor").orThrow())
                .contains("ok       Operator", "ok       History");
    }

    @Test
    @Order(2)
    void theQueueAndHistoryAreAsTheyWere() {
        awaitOutput(QUEUE, QUEUE_AT_THE_UPGRADE);
        assertThat(sh("squeue -hr -t R -o '%i %S %N' | sort")).isEqualTo(startsBefore);
        assertThat(runningPods()).hasSize(5).isEqualTo(podsBefore);
        assertThat(sh(RECORDS + ids.get("completed") + "," + ids.get("failed")))
                .contains(ids.get("completed") + ".0|hostname")
                .isEqualTo(recordsBefore);
    }

    @Test
    @Order(3)
    void theCommandsOfEitherReleaseReachAJobThatKeptItsAgent() {
        for (String bin : List.of(home + "/local/bin/", home + "/never-upgraded/bin/")) {
            assertThat(sh(bin + QUEUE)).isEqualTo(QUEUE_AT_THE_UPGRADE);
            assertThat(sh(bin + RECORDS + ids.get("completed") + "," + ids.get("failed")))
                    .isEqualTo(recordsBefore);
            assertThat(sh(bin + "sjoin " + ids.get("gang") + " sh -c 'echo $SLURM_JOB_ID'"))
                    .isEqualTo(ids.get("gang") + "\n");
            assertThat(sh(bin + "srun --jobid " + ids.get("unwanted") + " echo a visitor"))
                    .isEqualTo("a visitor\n");
            assertThat(sh(bin + "sstat -nP -o JobID -j " + ids.get("gang"))).contains(ids.get("gang") + ".0");
        }
    }

    @Test
    @Order(4)
    void eachJobRunsOnceAndEndsUnderItsId() {
        sh("scancel " + ids.get("unwanted") + " && scontrol release " + ids.get("held"));
        submit("later", "--wrap 'sh work.sh later'");
        sh("for name in rank0 rank1 task2 task3 task4 task5 waiting dependent held later; do echo 0 >$name.end; done");

        awaitOutput(QUEUE, "");
        awaitOutput("sacct -nXP -o JobID,State,ExitCode | sed 's/ by .*//' | sort", withIds("""
                {completed}|COMPLETED|0:0
                {failed}|FAILED|3:0
                {gang}|COMPLETED|0:0
                {unwanted}|CANCELLED
                {array}_0|COMPLETED|0:0
                {array}_1|FAILED|7:0
                {array}_2|COMPLETED|0:0
                {array}_3|COMPLETED|0:0
                {array}_4|COMPLETED|0:0
                {array}_5|COMPLETED|0:0
                {waiting}|COMPLETED|0:0
                {dependent}|COMPLETED|0:0
                {held}|COMPLETED|0:0
                {later}|COMPLETED|0:0
                """));
        assertThat(sh("sort starts | xargs"))
                .isEqualTo("dependent held later rank0 rank1 task0 task1 task2 task3 task4 task5 unwanted waiting\n");
        assertThat(sh("grep -E 'task|dependent' starts")).endsWith("dependent\n");
        assertThat(sh("sacct -nXP -o JobIDRaw").lines()).doesNotHaveDuplicates();
        assertThat(sh("sort slurm-" + ids.get("gang") + ".out"))
                .isEqualTo("next step\nnext step\nrank0 has ended\nrank1 has ended\n");
    }

    @Test
    @Order(5)
    void theTutorialWorksWithTheReleasesExamplesAndCommands(@TempDir Path volume, @TempDir Path laptop)
            throws IOException {
        Path examples = release.unpack("berth-examples-*.tar.gz");
        try (var site = new InteractiveExample(
                cluster, volume, examples, yaml -> yaml.replace("debian:12", KubeletCluster.BUSYBOX))) {
            TutorialRunner.followInLoginPod(site);

            Path kubeconfig = Files.copy(cluster.kubeconfig(), home.resolve("kubeconfig"));
            cluster.kubectl("--kubeconfig=" + kubeconfig, "config", "set-context", "--current", "--namespace=physics")
                    .orThrow();
            TutorialRunner.followFromOutside(laptop, kubeconfig, home.resolve("local/bin"));
        }
    }

    private static void helm(String verb, Release from, String... options) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                verb,
                "berth",
                from.file("berth-*.tgz").toString(),
                "--namespace=" + BerthInstaller.NAMESPACE,
                "--wait",
                "--timeout=4m"));
        line.addAll(List.of(options));
        Subprocess helm = cluster.helm(line.toArray(String[]::new));
        assertThat(helm.exitCode())
                .as(() -> helm.output() + BerthInstaller.operatorLog(cluster))
                .isZero();
    }

    private static void submit(String name, String options) {
        ids.put(
                name,
                sh("sbatch --parsable --chdir \"$PWD\" -J " + name + " " + options)
                        .lines()
                        .reduce((warning, id) -> id)
                        .orElseThrow());
    }

    /** Puts each job's ID for its name in braces, and sorts the lines. */
    private static String withIds(String lines) {
        String filled = lines;
        for (Map.Entry<String, String> job : ids.entrySet()) {
            filled = filled.replace("{" + job.getKey() + "}", job.getValue());
        }
        return String.join("\n", filled.lines().sorted().toList()) + "\n";
    }

    /** Each pod's name, with the container that runs in it. */
    private static Map<String, String> runningPods() {
        return cluster
                .client()
                .pods()
                .inNamespace(NAMESPACE)
                .withField("status.phase", "Running")
                .list()
                .getItems()
                .stream()
                .collect(toMap(
                        pod -> pod.getMetadata().getName(),
                        pod -> pod.getStatus().getContainerStatuses().get(0).getContainerID()));
    }

    private static void awaitOutput(String line, String expected) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(run(bob.kubeconfig(), line).output())
                        .as(line)
                        .isEqualTo(expected));
    }

    /** Runs a line as bob, in the folder that he shares with his jobs. */
    private static String sh(String line) {
        return run(bob.kubeconfig(), line).orThrow();
    }

    private static Subprocess run(Path kubeconfig, String line) {
        return Subprocess.run(
                Map.of(
                        "KUBECONFIG",
                        kubeconfig.toString(),
                        "PATH",
                        home + "/local/bin:" + System.getenv("PATH"),
                        "LC_ALL",
                        "C"),
                List.of("timeout", "120", "bash", "-o", "pipefail", "-c", "cd \"$0\" && " + line, work.toString()));
    }
}
