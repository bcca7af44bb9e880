package dev.berth.e2e.plane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.testkit.Checkout;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code kubectl apply} refuses, and what {@code kubectl explain} tells. */
class SchemaIT {
    private static final TestPartition BOX = OperatorCluster.shared().newPartition();
    private static final TestPartition WITH_NODE =
            OperatorCluster.shared().newPartition().withNodes(1);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            timeLimit: 14400                                       | spec.timeLimit        | 1h30m
            timeLimit: '240'                                       | spec.timeLimit        | 1h30m
            timeLimit: 4 hours                                     | spec.timeLimit        | 1h30m
            memoryPerNode: 4000                                    | spec.memoryPerNode    | 64Gi
            memoryPerCpu: 16GB                                     | spec.memoryPerCpu     | 64Gi
            memoryPerNode: 1Gi, memoryPerCpu: 1Gi                  | memoryPerCpu          | only one
            gpus: 1, gpusPerNode: 1                                | gpusPerNode           | only one
            gpuType: a100                                          | spec.gpuType          | needs gpus
            nodes: 0                                               | spec.nodes            | 1
            cpusPerTask: 0.5                                       | cpusPerTask           | int
            nodes: 4, tasks: 2                                     | spec.tasks            | at least nodes
            nodes: 2, tasks: 9, tasksPerNode: 4                    | spec.tasks            | at most
            retries: {limit: 1, onExitCodes: [4294967295]}         | onExitCodes           | 255
            notBefore: '2027-01-04T08:00:00+25:00'                 | spec.notBefore        | a time such as
            array: 100                                             | spec.array            | 1-7
            dependency: whenever                                   | spec.dependency       | afterok
            distribution: random                                   | spec.distribution     | cyclic
            topology: {required: rack, wait: 1m}                   | spec.topology.wait    | needs preferred
            topology: {preferred: rack, wait: 10}                  | spec.topology.wait    | 1h30m
            timelimit: 1h                                          | spec.timelimit        | not declared
            env: [{name: SEED, value: 1}]                          | value                 | string
            template: {spec: {nodeName: n1}}                       | spec.template.spec    | nodeName
            template: {spec: {schedulerName: other}}               | spec.template.spec    | schedulerName
            template: {spec: {priorityClassName: high}}            | spec.template         | priorityClassName
            template: {spec: {volumez: []}}                        | template.spec.volumez | not declared
            template: {metadata: {finalizers: [a/b]}}              | metadata.finalizers   | not declared
            template: {metadata: {labels: {berth.dev/rank: '1'}}}  | metadata.labels       | set by Berth
            notBefore: '9999-12-31T23:59:59-01:00'                 | spec.notBefore        | year 10000
            deadline: '9999-12-31T10:00:00-14:00'                  | spec.deadline         | year 10000
            memoryPerNode: 1024Pi                                  | spec.memoryPerNode    | at most 1Pi
            memoryPerCpu: 999999999999.5Pi                         | spec.memoryPerCpu     | at most 1Pi
            retries: {limit: 1, backoff: UNLIMITED}                | spec.retries.backoff  | unlimited
            template: {spec: {terminationGracePeriodSeconds: -1}}  | GracePeriodSeconds    | from 0
            nodes: 2, components: [{}]                             | nodes                 | in each component
            array: 1-2, components: [{}]                           | components            | array
            components: [{name: a}, {name: a}]                     | spec.components       | same name
            components: [{}, {nodes: 4, tasks: 2}]                 | components[1].tasks   | at least nodes
            components: [{memoryPerNode: 4000}]                    | memoryPerNode         | 64Gi
            components: [{template: {spec: {nodeName: n1}}}]       | components[0]         | nodeName
            components: [{partition: other}]                       | spec.partition        | no effect
            """)
    void refusesABadJobByField(String fields, String field, String hint) {
        assertThatThrownBy(() -> BOX.submit("bad", fields))
                .isInstanceOfSatisfying(
                        KubernetesClientException.class,
                        refusal -> assertThat(refusal.getStatus().getMessage()).contains(field, hint));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Partition | state: Open                                                | spec.state
            Partition | maxTime: 60                                                | spec.maxTime
            Partition | memoryHoldbackPercent: 100                                 | spec.memoryHoldbackPercent
            Partition | nodeSelector: {matchExpressions: [{key: a, operator: In}]} | values
            Partition | topologyKey: a, topologyLevels: [{name: a, key: a}]        | only one
            Partition | topologyLevels: [{name: a, key: a}, {name: a, key: b}]     | spec.topologyLevels
            QOS       | priority: -1                                               | spec.priority
            QOS       | preempts: [bad]                                            | spec.preempts
            QOS       | limits: {perJob: {runningJobs: 1}}                         | spec.limits.perJob
            Account   | parent: bad                                                | spec.parent
            Account   | budget: {period: Month}                                    | spec.budget
            Account   | budget: {period: Month, gpuTypeHours: {h100: -1}}          | must not be negative
            Account   | limits: {total: {gpuTypes: {h100: -1}}}                    | must not be negative
            Partition | billingWeights: {gpuTypes: {h100: 2000000}}                | must be from 0 to 1000000
            Job       | image: work                                                | command
            Job       | components: [{command: [a]}, {}]                           | each needs a command
            """)
    void refusesOtherBadObjectsByField(String kind, String fields, String field) {
        String yaml = "{apiVersion: berth.dev/v1, kind: %s, metadata: {name: bad, namespace: %s}, spec: {%s}}"
                .formatted(kind, BOX.name, fields);

        assertThatThrownBy(() -> BOX.apply(yaml))
                .isInstanceOfSatisfying(
                        KubernetesClientException.class,
                        refusal -> assertThat(refusal.getStatus().getMessage()).contains(field));
    }

    @Test
    void tellsEachOfSeveralFaultsInWords() {
        assertThatThrownBy(() ->
                        BOX.submit("bad", "timeLimit: 4 hours, qos: High, memoryPerNode: 16GB, env: [{value: a}]"))
                .hasMessageContainingAll("1h30m", "lower-case letters", "64Gi", "spec.env[0].name: Required");
        assertThatThrownBy(() -> BOX.submit("bad", "gpuType: a100, nodes: 4, tasks: 2"))
                .hasMessageContaining(
                        "spec.gpuType needs gpus, gpusPerNode or gpusPerTask; spec.tasks must be at least nodes");
    }

    /** A change of status skips the rules across fields, and an edit must not pass for one. */
    @ParameterizedTest
    @ValueSource(strings = {"Pending", "Running"})
    void refusesABadEditWhateverStatusComesWithIt(String state) {
        var job = BOX.submit("edited", "nodes: 4");
        job.awaitReason("InvalidPartition");
        String patch = "{\"spec\": {\"tasks\": 2}, \"status\": {\"state\": \"%s\"}}".formatted(state);

        assertThatThrownBy(() -> BOX.client.resource(job.get()).patch(PatchContext.of(PatchType.JSON_MERGE), patch))
                .hasMessageContaining("spec.tasks must be at least nodes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"90s", "1h30m", "'4:00:00'", "2-00:00:00", "UNLIMITED"})
    void takesEachSpellingOfADuration(String limit) {
        var job = BOX.submit("good-" + Integer.toHexString(limit.hashCode()), "timeLimit: " + limit);

        assertThat(job.awaitStatus(status -> true).timeLimit()).isNotNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            command: [LONG]                                                | 900000 | 128 KiB
            command: [LONG], env: [{name: A, value: LONG}]                 | 70000  | 128 KiB
            command: [a], template: {spec: {containers: [{args: [LONG]}]}} | 33000  | 32 KiB
            script: '#!/bin/sh', signal: USR1@65536                        | 0      | 65535 seconds
            """)
    void refusesAJobThatIsTooLarge(String fields, int length, String limit) {
        String yaml = "{apiVersion: berth.dev/v1, kind: Job, metadata: {name: large, namespace: %s}, spec: {%s}}"
                .formatted(BOX.name, fields.replace("LONG", "x".repeat(length)));

        assertThatThrownBy(() -> BOX.apply(yaml)).hasMessageContaining(limit);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            notBefore: '9999-12-31T23:59:59.999Z'                                              | Pending | BeginTime
            notBefore: '0000-01-01T00:00:00+14:00', deadline: '9999-12-31T23:59:59Z'           | Running |
            memoryPerNode: 1Pi                                                                 | Pending | BadConstraints
            memoryPerNode: 0                                                                   | Running |
            memoryPerCpu: 1Ti, cpusPerTask: 65533, tasksPerNode: 65533                         | Failed  | InvalidSpec
            template: {spec: {containers: [{name: a, resources: {limits: {memory: 1024Pi}}}]}} | Failed  | InvalidSpec
            template: {spec: {containers: [{name: main, env: null, envFrom: null}]}}           | Running |
            """)
    void givesAStatusToValuesAtTheLimits(String fields, String state, String reason) {
        var job = WITH_NODE.submit("edge-" + Integer.toHexString(fields.hashCode()), fields);

        assertThat(job.awaitStatus(status -> status.state().word().equals(state))
                        .reason())
                .isEqualTo(reason);
        job.delete();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            QOS         | limits: {total: {memory: 1024Pi}}                                                      | the most is 32Pi
            QOS         | graceTime: UNLIMITED                                                                   | graceTime
            Partition   | defaultMemoryPerCpu: 2Pi, nodeSelector: {matchLabels: {pool: none}}                    | at most 1Pi
            Reservation | startTime: '9999-12-31T23:59:59-01:00', duration: 1h, nodes: other, maintenance: true | year 10000
            """)
    void stallsPolicyThatPassesALimit(String kind, String fields, String message) {
        String name = "large-" + Integer.toHexString(fields.hashCode());
        String object = kind + ".berth.dev/" + name;
        BOX.apply(
                "{apiVersion: berth.dev/v1, kind: %s, metadata: {name: %s}, spec: {%s}}".formatted(kind, name, fields));

        TestPartition.until(
                "it is stalled",
                () -> BOX.site
                        .plane()
                        .kubectl("get", object, "-o=jsonpath={.status.conditions[?(@.type=='Stalled')].message}")
                        .orThrow()
                        .contains(message));
        BOX.site.plane().kubectl("delete", object).orThrow();
    }

    @Test
    void takesTheExamplePolicy() {
        String examples = Checkout.path("manifests/examples/policy").toString();

        assertThat(BOX.site
                        .plane()
                        .kubectl("apply", "--dry-run=server", "-f", examples)
                        .orThrow())
                .contains("account.", "qos.", "reservation.");
    }

    @Test
    void explainsFieldsAndPrintsColumns() {
        BOX.submit("listed", "").awaitReason("InvalidPartition");

        assertThat(BOX.site.plane().kubectl("explain", "bjob.spec.timeLimit").orThrow())
                .contains("backfill");
        assertThat(BOX.site
                        .plane()
                        .kubectl("get", "bjob", "listed", "-n", BOX.name)
                        .orThrow())
                .containsPattern("NAME +ID +PARTITION +STATE +REASON")
                .contains("Pending", "InvalidPartition");
    }
}
