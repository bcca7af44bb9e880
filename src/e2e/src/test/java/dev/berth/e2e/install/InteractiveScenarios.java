package dev.berth.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.api.Berth;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.KubeletCluster;
import dev.berth.testkit.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * Interactive work on real kubelets, within {@link RealKubeletsIT}. The tutorial runs in the login pod, and the rest on
 * this machine, as from a laptop.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InteractiveScenarios {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final KubeletCluster cluster;
    private InteractiveExample site;
    private Path kubeconfig;

    InteractiveScenarios(KubeletCluster cluster) {
        this.cluster = cluster;
    }

    @BeforeAll
    void openSite(@TempDir Path folder) throws IOException {
        site = new InteractiveExample(cluster, folder, yaml -> yaml.replace("debian:12", KubeletCluster.BUSYBOX));
        kubeconfig = Files.copy(cluster.kubeconfig(), folder.resolve("kubeconfig"));
        cluster.kubectl("--kubeconfig=" + kubeconfig, "config", "set-context", "--current", "--namespace=physics")
                .orThrow();
    }

    @AfterAll
    void closeSite() {
        Optional.ofNullable(site).ifPresent(InteractiveExample::close);
    }

    @ConcurrentTest
    void theTutorialWorksAsWritten() throws IOException {
        TutorialRunner.followInLoginPod(site);
    }

    @ConcurrentTest
    void theTutorialGetsCodeInAndTheResultOutFromOutsideTheCluster(@TempDir Path laptop) throws IOException {
        TutorialRunner.followFromOutside(laptop, kubeconfig, Checkout.path("bin"));
    }

    @ConcurrentTest
    void aRunningJobTakesAndGivesFilesAndIsReachedOnItsPort(@TempDir Path laptop) {
        String output = shell(PATIENCE.multipliedBy(2), """
                cd %s; mkdir site; head -c 5000000 /dev/urandom >site/data
                job=$(sbatch --parsable -J served -N2 --wrap 'mkdir /tmp/www; httpd -f -p 127.0.0.1:8080 -h /tmp/www')
                exec 3< <(berth port-forward $job :8080); read -r _ _ address _ <&3
                berth cp site/. $job:/tmp/www/
                curl -s --noproxy '*' --retry 20 --retry-all-errors --retry-delay 1 -o fetched $address/data
                cmp fetched site/data && echo fetched
                sbcast -j $job site/data /tmp/sent && berth cp -Q -w 1 $job:/tmp/sent back && cmp back site/data && echo returned
                berth cp $job:/no/such .
                scancel $job; cat <&3; echo forwarding has ended
                """.formatted(laptop)).output();

        assertThat(output)
                .contains(
                        "will not have this machine's folder " + laptop,
                        "berth cp . batch:/home/FOLDER/",
                        "cp: copied 1 file, 4.8 MiB",
                        "fetched\nreturned\n",
                        "cp: error: /no/such: No such file or directory",
                        "forwarding has ended");
    }

    @ConcurrentTest
    void srunMakesAJobThatHasItsStreamsAndExitCodeAndIsMeasured() {
        Subprocess srun = shell("""
                echo input | WORD=$'\\303\\251 $HOME' srun -Q -J measured -N2 -l sh -c '
                  echo "$(cat) $WORD"; dd if=/dev/zero bs=40M count=1 2>/dev/null | sleep 2
                  i=0; while [ $i -lt 300000 ]; do i=$((i+1)); done; exit $((3 * SLURM_PROCID))'
                """);

        assertThat(srun.exitCode()).as(srun.output()).isEqualTo(3);
        assertThat(srun.output().lines()).contains("0: input é $HOME", "1: input é $HOME");
        JobStatus status = job("measured").awaitState(JobState.FAILED);
        assertThat(status.exitCode()).isEqualTo(3);
        assertThat(status.progress().attempts().get(0).steps().get(0).cpuMillis())
                .isGreaterThan(100);
        assertThat(shell("sacct -nP --units=M -o JobName,MaxRSS -j " + status.id())
                        .orThrow())
                .matches("measured\\|\nextern\\|0M\nmeasured\\|4[0-9.]+M\n");
    }

    @ConcurrentTest
    void aColonGivesSrunAndSallocAHeterogeneousJob() {
        assertThat(shell("cd /; srun -Q -l -n1 echo head : -n2 echo worker | sort")
                        .orThrow())
                .isEqualTo("0: head\n1: worker\n2: worker\n");
        assertThat(shell(
                                "cd /; salloc -Q -n1 : -n2 bash -c 'srun --jobid=$SLURM_JOB_ID_HET_GROUP_1 env' | grep ^BERTH_HET_GROUP=")
                        .orThrow())
                .isEqualTo("BERTH_HET_GROUP=1\n".repeat(2));
    }

    @ConcurrentTest
    void signalsReachAStepWhichEndsWithItsSrunOrItsJob() {
        // Each of its waits has a limit of its own, as the six together can outlast one on a busy machine.
        String output = shell(PATIENCE.multipliedBy(6), """
                cd $(mktemp -d)
                await() { SECONDS=0; until grep -qs $1 $2; do ((SECONDS < 120)) || { echo "no $1 in $2:"; cat $2; kill $!; exit; }; sleep 0.2; done; }
                export SLURM_JOB_ID=$(salloc -J signalled --no-shell 2>&1 | awk '/Granted/ {print $NF}')
                waiter='trap "echo warned" USR1; echo ready; while true; do sleep 0.2; done'

                srun sh -c "$waiter" >first 2>&1 &
                await ready first; kill -USR1 $!; await warned first; kill -KILL $!

                # The job has one CPU, so this starts only once the first step has gone.
                srun sh -c "$waiter" >second 2>&1 &
                await ready second; scancel $SLURM_JOB_ID; wait $!
                echo "exit code $?"; cat second; rm -r $PWD
                """).output();

        assertThat(output).contains("exit code 143", "It was cancelled by ");
    }

    @ConcurrentTest
    void aJobLastsAsLongAsItsClientIsHeardFrom() throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(Checkout.path("bin/srun").toString(), "-Jvanishing", "sleep", "600");
        builder.environment().putAll(Map.of("KUBECONFIG", kubeconfig.toString(), "BERTH_CLIENT_TIMEOUT", "15s"));
        Process srun = builder.start();
        try {
            // Five beats make one timeout.
            await().atMost(PATIENCE).until(() -> beatsOf("vanishing") > 6);
            job("vanishing").awaitState(JobState.RUNNING);
        } finally {
            srun.destroyForcibly();
        }

        assertThat(job("vanishing").awaitState(JobState.CANCELLED).reason()).isEqualTo("InactiveLimit");
    }

    @ConcurrentTest
    void aRequestThatCannotBeMetSaysWhyAndLeavesNoJobWaiting() {
        assertThat(shell("si -p nowhere").output())
                .startsWith("si: error: Unable to allocate resources: Invalid partition name specified");
        assertThat(shell("srun -J impatient --immediate --begin=now+1hour true").output())
                .contains("Requested nodes are busy", "has been revoked");
        job("impatient").awaitState(JobState.CANCELLED);
    }

    @ConcurrentTest
    void aJobUsesTheCommandsAsFarAsItsServiceAccountMay() {
        RealJob allowed = submitScript("allowed", "alice", "scontrol show partition gpu");
        RealJob denied = submitScript("denied", "default", "srun true; si");

        allowed.awaitState(JobState.COMPLETED);
        assertThat(cluster.kubectl(
                                "logs",
                                "-n",
                                allowed.namespace(),
                                allowed.pods().get(0).getMetadata().getName())
                        .output())
                .contains("PartitionName=gpu");
        denied.awaitState(JobState.FAILED);
        assertThat(denied.log()).contains("needs the role berth-interactive");
    }

    private RealJob submitScript(String name, String serviceAccount, String line) {
        cluster.client().resource("""
                apiVersion: berth.dev/v1
                kind: Job
                metadata: {name: %s, namespace: physics}
                spec:
                  user: bob # A job of nobody's would show in the tutorial's listings.
                  script: "#!/bin/sh\\n%s"
                  template: {spec: {serviceAccountName: %s}}
                """.formatted(name, line, serviceAccount)).create();
        return new RealJob(cluster, InteractiveExample.NAMESPACE, name);
    }

    private Subprocess shell(String commands) {
        return shell(PATIENCE, commands);
    }

    private Subprocess shell(Duration limit, String commands) {
        return Subprocess.run(
                Map.of("KUBECONFIG", kubeconfig.toString(), "PATH", Checkout.path("bin") + ":" + System.getenv("PATH")),
                List.of("timeout", Long.toString(limit.toSeconds()), "bash", "-c", commands));
    }

    private int beatsOf(String name) {
        return find(name)
                .map(job -> job.getMetadata().getAnnotations().get(Berth.CLIENT_HEARTBEAT_ANNOTATION))
                .map(Integer::parseInt)
                .orElse(0);
    }

    private RealJob job(String name) {
        return new RealJob(
                cluster,
                InteractiveExample.NAMESPACE,
                find(name).orElseThrow().getMetadata().getName());
    }

    private Optional<Job> find(String displayName) {
        return cluster
                .client()
                .resources(Job.class)
                .inNamespace(InteractiveExample.NAMESPACE)
                .list()
                .getItems()
                .stream()
                .filter(job -> displayName.equals(job.getSpec().displayName()))
                .findFirst();
    }
}
