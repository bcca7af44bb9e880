package dev.berth.e2e.install;

import static dev.berth.api.JobState.COMPLETED;
import static dev.berth.api.JobState.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.testkit.BerthInstaller;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.KubeletCluster;
import dev.berth.testkit.Postgres;
import dev.berth.testkit.Subprocess;
import dev.berth.testkit.TestClusters;
import dev.berth.testkit.Tools;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The move from SQLite to PostgreSQL and two replicas, on real kubelets. */
class HistoryMoveSuite {
    /** A volume that only one node has, and a pod that runs this machine's PostgreSQL. */
    private static final String SITE = """
            apiVersion: v1
            kind: PersistentVolume
            metadata: {name: disk}
            spec:
              storageClassName: disk
              capacity: {storage: 10Gi}
              accessModes: [ReadWriteOnce]
              local: {path: "%s"}
              nodeAffinity:
                required:
                  nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node1]}]}]
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: postgres, namespace: berth-system}
            spec:
              containers:
                - name: postgres
                  image: busybox:1
                  command:
                    - /bin/sh
                    - -ec
                    - |
                      /bin/ln -s usr/lib usr/lib64 /
                      echo postgres:x:999:999::/tmp:/bin/sh >>/etc/passwd
                      echo right >/tmp/password
                      cd "$(ls -d /usr/lib/postgresql/*/bin | tail -n 1)"
                      run='/usr/bin/setpriv --reuid=999 --regid=999 --clear-groups'
                      $run ./initdb -D /tmp/data -U berth --pwfile=/tmp/password --auth=scram-sha-256 -E UTF8 --no-locale --no-sync
                      echo host all all all scram-sha-256 >>/tmp/data/pg_hba.conf
                      exec $run ./postgres -D /tmp/data -h 0.0.0.0 -k ''
                  readinessProbe: {tcpSocket: {port: 5432}, periodSeconds: 1}
                  volumeMounts: [{name: usr, mountPath: /usr, readOnly: true}]
              volumes: [{name: usr, hostPath: {path: /usr}}]
            ---
            apiVersion: v1
            kind: Secret
            metadata: {name: right, namespace: berth-system}
            stringData: {username: berth, password: right}
            ---
            apiVersion: v1
            kind: Secret
            metadata: {name: wrong, namespace: berth-system}
            stringData: {username: berth, password: wrong}
            """;

    private KubeletCluster cluster;
    private TeamMember administrator;
    private String url;

    @BeforeEach
    void install(@TempDir Path disk, @TempDir Path home) throws IOException {
        // This installs PostgreSQL if the machine lacks it.
        Postgres.start().close();
        cluster = TestClusters.startWithKubelets();
        cluster.createNamespace(BerthInstaller.NAMESPACE);
        cluster.client()
                .load(new ByteArrayInputStream(SITE.formatted(disk).getBytes(StandardCharsets.UTF_8)))
                .items()
                .forEach(object -> cluster.client().resource(object).create());
        BerthInstaller.installChart(cluster, "--set=history.volume.storageClass=disk");
        administrator = TeamMember.administrator(cluster, home, "ada");
        kubectl("wait", "pod/postgres", "--for=condition=Ready", "--timeout=1m");
        url = "postgresql://%s/postgres".formatted(kubectl("get", "pod/postgres", "--output=jsonpath={.status.podIP}"));
    }

    @AfterEach
    void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void aMoveThatIsInterruptedTakenBackAndRepeatedLosesNothing() throws Exception {
        long first = runAndForget("first");
        RealJob running = RealJob.submit(
                cluster, "long", "command: [sh, -c, 'echo started; until [ -e /tmp/end ]; do sleep 1; done']");
        running.awaitState(RUNNING);
        String pod = running.pods().get(0).getMetadata().getName();

        interruptAMoveWithAWrongPassword();
        cluster.helm("rollback", "berth", "1", "--namespace", BerthInstaller.NAMESPACE, "--wait")
                .orThrow();
        long second = runAndForget("second");

        interruptAMoveWithAWrongPassword();
        RealJob.submit(cluster, "meanwhile", "command: ['true']").awaitState(COMPLETED);
        assertThat(berth("sacct", "-a").exitCode()).isNotZero();
        assertThat(berth("doctor").output()).contains("problem  History", "job/berth-history-copy");

        assertThat(cluster.helm(move("right").toArray(String[]::new)).orThrow()).contains("pvc/berth-history");
        assertThat(kubectl("logs", "job/berth-history-copy"))
                .contains("PostgreSQL has all 2 records")
                .doesNotContain("ERROR");
        kubectl("delete", "job/berth-history-copy", "pvc/berth-history", "--timeout=1m");
        kubectl("rollout", "status", "deployment/berth");
        assertThat(kubectl("get", "deployment/berth", "--output=jsonpath={.status.readyReplicas}"))
                .isEqualTo("2");

        cluster.kubectl("exec", pod, "--", "touch", "/tmp/end").orThrow();
        running.awaitState(COMPLETED);
        assertThat(running.pods()).extracting("metadata.name").containsExactly(pod);
        eventually(() -> assertThat(berth("sacct", "-anXDP", "-oJobName,State").output())
                .isEqualTo("first|COMPLETED\nlong|COMPLETED\nsecond|COMPLETED\nmeanwhile|COMPLETED\n"));
        assertThat(berth("logs", "" + first).orThrow()).contains("output of first");
        assertThat(berth("logs", "" + second).orThrow()).contains("output of second");
        assertThat(berth("doctor").output()).contains("ok       History").doesNotContain("unknown", "problem");
    }

    /** Afterwards, only history knows of the job. */
    private long runAndForget(String name) {
        RealJob job = RealJob.submit(cluster, name, "ttlAfterFinished: 3s\ncommand: [echo, output of " + name + "]");
        long id = job.awaitStatus(status -> status.id() > 0).id();
        eventually(() -> assertThat(
                        cluster.kubectl("get", "bjobs,pods", "--output=name").orThrow())
                .doesNotContain(name));
        return id;
    }

    private void interruptAMoveWithAWrongPassword() throws IOException, InterruptedException {
        String earlier =
                kubectl("get", "job/berth-history-copy", "--ignore-not-found", "--output=jsonpath={.metadata.uid}");
        List<String> line = new ArrayList<>(List.of(Tools.path("helm"), "--kubeconfig=" + cluster.kubeconfig()));
        line.addAll(move("wrong"));
        Process helm = new ProcessBuilder(line)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            eventually(() -> {
                assertThat(kubectl(
                                "get",
                                "job/berth-history-copy",
                                "--ignore-not-found",
                                "--output=jsonpath={.metadata.uid}"))
                        .isNotIn("", earlier);
                assertThat(kubectl("get", "pods", "--selector=job-name=berth-history-copy", "--output=yaml"))
                        .contains("password authentication failed");
            });
        } finally {
            helm.destroy();
        }
        assertThat(helm.waitFor()).isNotZero();
        assertThat(kubectl(
                        "get", "pvc/berth-history", "--output=jsonpath={.status.phase}{.metadata.deletionTimestamp}"))
                .isEqualTo("Bound");
    }

    private List<String> move(String secret) {
        return List.of(
                "upgrade",
                "berth",
                Checkout.path("helm/berth").toString(),
                "--namespace=" + BerthInstaller.NAMESPACE,
                "--reset-then-reuse-values",
                "--set=replicas=2,history.postgresql.url=%s,history.postgresql.secret=%s".formatted(url, secret));
    }

    private String kubectl(String... arguments) {
        return cluster.kubectl(Stream.concat(Stream.of("--namespace=" + BerthInstaller.NAMESPACE), Stream.of(arguments))
                        .toArray(String[]::new))
                .orThrow();
    }

    private Subprocess berth(String... arguments) {
        return administrator.berth(arguments);
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(assertion);
    }
}
