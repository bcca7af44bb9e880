package dev.berth.e2e.plane;

import static dev.berth.testkit.SimulatedNode.node;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.Berth;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import io.fabric8.kubernetes.api.model.Secret;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class SbatchIT {
    @TempDir
    Path folder;

    private TestPartition box;
    private InProcessCli alice;

    @BeforeEach
    void logIn() {
        box = OperatorCluster.shared().newPartition().withNodes(2);
        alice = InProcessCli.submitter(box, folder, "alice");
    }

    @Test
    void keepsTheEnvironmentInASecretThatTheJobOwns() throws IOException {
        Files.writeString(folder.resolve("job.sh"), "\uFEFF#!/bin/sh\r\n#SBATCH -J Café -N2 -t 5\r\nsleep 9999");
        alice.environment.putAll(Map.of("TOKEN", "hush\nhush", "CUDA_VISIBLE_DEVICES", "3"));

        InProcessCli.Result result = alice.run("sbatch job.sh first").succeeded();

        Job job = alice.jobs().get(0);
        assertThat(result.out())
                .isEqualTo("Submitted batch job " + job.getStatus().id() + "\n");
        assertThat(job.getSpec().user()).isEqualTo("alice");
        assertThat(job.getSpec().displayName()).isEqualTo("Café");
        assertThat(job.getSpec().args()).containsExactly("first");
        assertThat(job.getSpec().ttlAfterFinished()).isNotNull();
        assertThat(box.client.getKubernetesSerialization().asJson(job)).doesNotContain("hush");
        Secret secret = box.client
                .secrets()
                .inNamespace(box.name)
                .withName(job.getMetadata().getName() + "-env")
                .get();
        assertThat(secret.getImmutable()).isTrue();
        assertThat(secret.hasOwnerReferenceFor(job)).isTrue();
        assertThat(new String(Base64.getDecoder().decode(secret.getData().get(Berth.ENVIRONMENT_KEY)), UTF_8))
                .contains("TOKEN=hush\nhush\0")
                .doesNotContain("CUDA");
        assertThat(alice.await(job.getStatus().id(), JobState.RUNNING).nodes()).hasSize(2);
    }

    @Test
    void waitsAndExitsWithTheJobsCode() {
        assertThat(alice.run("sbatch --wait", "--wrap=exit 3").exitCode()).isEqualTo(3);
        assertThat(alice.run("sbatch -Q --wait -a 1-2 --wrap=true")).isEqualTo(new InProcessCli.Result(0, "", ""));
    }

    @Test
    void submitsOnceToTheClusterThatStartsTheJobFirst() throws IOException {
        try (OperatorCluster west = OperatorCluster.start();
                ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            west.plane().createNamespace(box.name);
            west.nodes().add(node("w1").cpus(4).memory("16Gi"));
            west.plane()
                    .client()
                    .resource(
                            "---\n{apiVersion: berth.dev/v1, kind: Partition, metadata: {name: %s}, spec: {defaultImage: work}}"
                                    .formatted(box.name))
                    .create();
            Path config = Files.writeString(folder.resolve("config"), """
                    {current-context: east, clusters: [%s, %s, {name: mute, cluster: {server: 'https://127.0.0.1:%d'}}],
                     users: [%s, %s], contexts: [
                      {name: east, context: {cluster: east, user: east, namespace: %s}},
                      {name: west, context: {cluster: west, user: west, namespace: %6$s}},
                      {name: mute, context: {cluster: mute}}]}""".formatted(
                            entry(box.site, "cluster", "east"),
                            entry(west, "cluster", "west"),
                            silent.getLocalPort(),
                            entry(box.site, "user", "east"),
                            entry(west, "user", "west"),
                            box.name));
            alice.environment.put("KUBECONFIG", config.toString());
            TestPartition.until(
                    "west takes jobs",
                    () -> alice.run("sbatch -M west --test-only --wrap=true")
                            .err()
                            .contains("to start at"));

            assertThat(alice.run("sbatch -M east,west -N2 --exclusive -t 60 --parsable", "--wrap=sleep 9999")
                            .succeeded()
                            .out())
                    .matches("\\d+;east\n");
            InProcessCli.Result second = alice.run("sbatch -M mute,east,west -D /", "--wrap=sleep 9999")
                    .succeeded();

            assertThat(second.out()).matches("Submitted batch job \\d+ on cluster west\n");
            assertThat(second.err()).hasLineCount(1).startsWith("sbatch: passing over mute: cannot reach the cluster");
            assertThat(alice.run("sbatch -M east,west -p none --wrap=true").err())
                    .contains("passing over east: Invalid partition", "passing over west", "none of the clusters");
            assertThat(alice.run("sbatch -M east,west -d afterok:1 --wrap=true").err())
                    .contains("needs one cluster");
            assertThat(alice.jobs()).hasSize(1);
            assertThat(west.plane()
                            .client()
                            .resources(Job.class)
                            .inAnyNamespace()
                            .list()
                            .getItems())
                    .hasSize(1);
        }
    }

    /** The site's cluster or user under another name, as an entry of a kubeconfig. */
    private static String entry(OperatorCluster site, String kind, String name) {
        String fields = site.plane()
                .kubectl("config", "view", "--flatten", "--output=jsonpath={." + kind + "s[0]." + kind + "}")
                .orThrow();
        return "{name: %s, %s: %s}".formatted(name, kind, fields);
    }

    @Test
    void scrontabReplacesAllOfACrontabOrNothing() throws IOException {
        String options = "#SCRON -p " + box.name;
        String crontab =
                "# Nightly\nDIR=/a b\n%s -t 5\n0 3 29 2 * ls \"$DIR\"\n%1$s\n@yearly true\n".formatted(options);
        Files.writeString(folder.resolve("good"), "\uFEFF" + crontab.replace("\n", "\r\n"));
        Files.writeString(folder.resolve("bad"), "%s\n@yearly true\n%1$s\n61 * * * * true\n".formatted(options));
        assertThat(alice.run("scrontab -l").err()).isEqualTo("no crontab for alice\n");

        alice.run("scrontab good").succeeded();
        assertThat(alice.run("scrontab bad").err())
                .startsWith("scrontab: error: line 4: ")
                .contains("spec.schedule");
        assertThat(alice.run("scrontab -l").out()).isEqualTo(crontab);
        assertThat(alice.jobs())
                .hasSize(2)
                .allMatch(job -> job.getStatus().reason().equals("BeginTime"));
        Job nightly = alice.jobs().stream()
                .filter(job -> job.getSpec().timeLimit() != null)
                .findFirst()
                .orElseThrow();
        assertThat(nightly.getSpec().displayName()).isEqualTo("ls");
        assertThat(nightly.getSpec().script()).isEqualTo("#!/bin/sh\nexport DIR='/a b'\nls \"$DIR\"\n");

        alice.run("scancel " + nightly.getStatus().id()).succeeded();
        assertThat(alice.run("scrontab -l").out())
                .contains("#DISABLED: " + options + " -t 5\n#DISABLED: 0 3", "\n@yearly");
        alice.environment.putAll(Map.of("EDITOR", "/bin/sed -i s/@yearly/@monthly/", "TMPDIR", folder.toString()));
        alice.run("scrontab -e").succeeded();
        assertThat(alice.jobs())
                .singleElement()
                .returns("0 0 1 * *", job -> job.getSpec().schedule());

        alice.run("scrontab -r").succeeded();
        assertThat(alice.jobs()).isEmpty();
    }

    @Test
    void saysThatNoMailCanBeSent() {
        assertThat(alice.run("sbatch --mail-type=END --wrap=true").succeeded().err())
                .startsWith("sbatch: Warning: No notification will be sent");
    }

    @Test
    void estimatesAStartWithoutLeavingAJob() {
        assertThat(alice.run("sbatch --test-only -N2 --wrap=true").succeeded().err())
                .matches("sbatch: Job \\d+ to start at \\S+ in partition " + box.name + "\n");
        assertThat(alice.run("sbatch --test-only -N3 --wrap=true").succeeded().err())
                .contains("no start in sight", "Needs 3 nodes");
        assertThat(alice.jobs()).isEmpty();

        Instant start = alice.await(alice.submit("-N2 --exclusive -t 60"), JobState.RUNNING)
                .startTime();
        String answer = alice.run("sbatch --test-only --wrap=true").succeeded().err();
        String estimate = answer.split(" ", -1)[6];

        assertThat(Duration.between(start, Instant.parse(estimate + "Z")).toMinutes())
                .isBetween(59L, 61L);
        assertThat(answer).contains("\nsbatch: By past run times it is likely to start in ");
        assertThat(alice.jobs()).hasSize(1);
    }

    @Test
    void refusesBeyondASubmitLimitAndInADrainedPartition() {
        box.apply(
                "{apiVersion: berth.dev/v1, kind: QOS, metadata: {name: %s}, spec: {limits: {perUser: {submittedJobs: 1}}}}"
                        .formatted(box.name));
        TestPartition.until(
                "the QOS is known",
                () -> alice.run("sbatch -H --wrap=true -q " + box.name).exitCode() == 0);

        assertThat(alice.run("sbatch --wrap=true -q " + box.name).err()).contains("Job violates accounting/QOS policy");
        assertThat(alice.run("sbatch -H --wrap=true -q " + box.name).err())
                .contains("Job violates accounting/QOS policy");
        box.partition("state: Drain");
        assertThat(alice.run("sbatch --wrap=true").err())
                .contains("Required partition not available (inactive or drain)");
        assertThat(alice.jobs()).hasSize(1);
    }

    @Test
    void anArrayWaitsForAJobThatQsubSubmitted() throws IOException {
        Files.writeString(folder.resolve("job.pbs"), "#PBS -l nodes=2:ppn=2 -q " + box.name + "\nsleep 9999\n");
        long first = Long.parseLong(alice.run("qsub job.pbs").succeeded().out().strip());
        long second = alice.submit("-a 1-2 -d afterany:" + first);
        assertThat(alice.job(second).getStatus().reason()).isEqualTo("Dependency");

        alice.run("qdel " + first + ".server").succeeded();

        alice.await(second, JobState.RUNNING);
        assertThat(alice.run("qdel " + first).exitCode()).isOne();
    }

    @Test
    void theClusterTakesWhatDryRunPrintsAndRefusesAMisspeltTemplate() throws IOException {
        Path template =
                Files.writeString(folder.resolve("pod.yaml"), "spec: {volumes: [{name: scratch, emptyDir: {}}]}");
        alice.environment.put("SBATCH_TEMPLATE", "pod.yaml");

        box.apply(alice.run(
                        "-n " + box.name + " sbatch --dry-run -J no -t 4:00:00 --tmp=1G --signal=B:SEGV -m cyclic",
                        "--wrap=sleep 9999")
                .succeeded()
                .out());

        TestPartition.until(
                "it has a pod",
                () -> !box.client.pods().inNamespace(box.name).list().getItems().isEmpty());
        var pod =
                box.client.pods().inNamespace(box.name).list().getItems().get(0).getSpec();
        assertThat(pod.getVolumes()).anyMatch(volume -> volume.getName().equals("scratch"));
        assertThat(pod.getContainers().get(0).getResources().getRequests()).containsKey("ephemeral-storage");
        Files.writeString(template, "spec: {volums: []}");
        assertThat(alice.run("sbatch --wrap=true").err())
                .contains("Invalid --template", "volums")
                .hasLineCount(1);
    }
}
