package dev.berth.e2e.faults;

import static dev.berth.testkit.ControlPlane.Option.CONTROLLER_MANAGER;
import static dev.berth.testkit.ControlPlane.Option.SCHEDULER;
import static dev.berth.testkit.ControlPlane.Option.WHOLE_PAST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.berth.api.Berth;
import dev.berth.api.Checkpoint;
import dev.berth.api.CheckpointSpec;
import dev.berth.api.Job;
import dev.berth.query.Routes;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.ControlPlane;
import dev.berth.testkit.Http;
import dev.berth.testkit.OperatorProcess;
import dev.berth.testkit.PodWebhook;
import dev.berth.testkit.Postgres;
import dev.berth.testkit.Referee;
import dev.berth.testkit.SimulatedNodes;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Keeps a real control plane busy through faults, and then has the {@link Referee} go through all that etcd ever
 * stored. One namespace has a sidecar-injecting webhook, and one a ResourceQuota.
 */
@Tag("slow")
class FaultsIT {
    static final int CPUS = 8;

    private static final int NODES = 8;
    private static final RunLength LENGTH = RunLength.chosen();
    private static final int KILLS = Integer.getInteger("berth.kills", LENGTH.operatorKills);

    private final Random random = new Random(Long.getLong("berth.seed", 1));

    @Test
    void losesNothing() throws Exception {
        try (ControlPlane plane = ControlPlane.start(CONTROLLER_MANAGER, SCHEDULER, WHOLE_PAST);
                Postgres postgres = Postgres.start()) {
            SimulatedNodes nodes = furnish(plane);
            JobGenerator load = new JobGenerator(plane, random, LENGTH.shortestJob);
            try (OperatorProcess operator = OperatorProcess.start(plane.kubeconfig(), settings(postgres))) {
                for (var fault : new FaultInjector(plane, nodes, operator, postgres, load, LENGTH).chosen()) {
                    System.out.println("Now " + fault.getKey());
                    load.submit(LENGTH.jobsPerFault);
                    fault.getValue().run();
                    assertThat(operator.alive()).as("the operator outlives it").isTrue();
                }
                System.out.println("Now the operator is killed " + KILLS + " times");
                for (int kill = 0; kill < KILLS; kill++) {
                    load.submit(LENGTH.jobsPerFault / 2);
                    Thread.sleep(random.nextInt(kill % 2 == 0 ? 200 : 2000));
                    operator.restart();
                }
                await("every job ends")
                        .atMost(Duration.ofMinutes(LENGTH == RunLength.FULL ? 15 : 5))
                        .pollInterval(Duration.ofSeconds(2))
                        .until(() -> jobs(plane).stream()
                                .allMatch(job -> job.getStatus() != null
                                        && job.getStatus().state().finished()));
                judge(plane, operator, load);
            }
        }
    }

    private static void judge(ControlPlane plane, OperatorProcess operator, JobGenerator load) {
        List<Job> jobs = jobs(plane);
        assertThat(jobs)
                .extracting(job -> job.getMetadata().getName())
                .containsExactlyInAnyOrderElementsOf(load.submitted());
        await("no pod of a job is left running")
                .atMost(Duration.ofMinutes(3))
                .untilAsserted(() -> assertThat(plane.client()
                                .pods()
                                .inAnyNamespace()
                                .withLabel(Berth.JOB_UID_LABEL)
                                .list()
                                .getItems())
                        .extracting(pod -> pod.getStatus().getPhase())
                        .isSubsetOf("Succeeded", "Failed"));
        List<Long> recorded = new ArrayList<>();
        for (String namespace : JobGenerator.NAMESPACES) {
            String body = Http.get(operator.api().resolve(Routes.HISTORY + "?namespace=" + namespace))
                    .body();
            plane.client()
                    .getKubernetesSerialization()
                    .unmarshal(body, JsonNode.class)
                    .forEach(row -> recorded.add(row.get("id").asLong()));
        }
        assertThat(recorded)
                .as("the IDs in history")
                .containsExactlyInAnyOrderElementsOf(
                        jobs.stream().flatMap(Referee::idsOf).toList());

        // The last end reaches the checkpoint within seconds.
        await().pollDelay(Duration.ofSeconds(8)).until(() -> true);
        double charged =
                plane.client().resources(Checkpoint.class).withName(Checkpoint.NAME).get().getSpec().usage().stream()
                        .filter(usage -> JobGenerator.NAMESPACES.contains(usage.account()))
                        .mapToDouble(CheckpointSpec.Usage::billingSeconds)
                        .sum();
        Referee referee = new Referee(CPUS);
        plane.replay(List.of(Job.class, Pod.class), (object, deleted) -> {
            if (JobGenerator.NAMESPACES.contains(object.getMetadata().getNamespace())) {
                referee.saw(object, deleted);
            }
        });
        System.out.printf(
                "%d jobs and %d attempts; %.0f CPU-seconds used and %.0f charged%n",
                jobs.size(), referee.attempts(), referee.billingSeconds(), charged);
        assertThat(referee.attempts()).isGreaterThan(jobs.size());
        assertThat(charged)
                .as("usage")
                .isCloseTo(referee.billingSeconds(), within(referee.slack(Duration.ofSeconds(1))));
    }

    private static SimulatedNodes furnish(ControlPlane plane) throws Exception {
        plane.apply(Checkout.path("crds"));
        JobGenerator.NAMESPACES.forEach(plane::createNamespace);
        PodWebhook.start(plane, "meshed", PodWebhook::withSidecar);
        plane.kubectl("create", "quota", "cpus", "--namespace=rationed", "--hard=requests.cpu=24")
                .orThrow();
        plane.client().resource("""
                apiVersion: berth.dev/v1
                kind: Partition
                metadata: {name: all}
                spec: {default: true, defaultImage: work, defaultMemoryPerCpu: 1Gi}
                """).create();
        SimulatedNodes nodes = SimulatedNodes.start(plane);
        IntStream.range(0, NODES).forEach(number -> nodes.add(FaultInjector.node("n" + number)));
        return nodes;
    }

    private static Map<String, String> settings(Postgres postgres) {
        return Map.of(
                "berth.history.url", postgres.newDatabase(),
                "berth.history.credentials", postgres.credentials().toString(),
                "berth.scheduling.half-life", "3650-00:00:00");
    }

    private static List<Job> jobs(ControlPlane plane) {
        return plane.client().resources(Job.class).inAnyNamespace().list().getItems();
    }
}
