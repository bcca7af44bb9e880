package dev.berth.operator.simulation;

import static dev.berth.testkit.NvidiaSlices.H100;
import static dev.berth.testkit.NvidiaSlices.T4;
import static dev.berth.testkit.NvidiaSlices.claim;
import static dev.berth.testkit.NvidiaSlices.deviceClass;
import static dev.berth.testkit.NvidiaSlices.gpu;
import static dev.berth.testkit.NvidiaSlices.mig;
import static dev.berth.testkit.NvidiaSlices.slice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.Account;
import dev.berth.api.JobState;
import dev.berth.api.JobStatus;
import dev.berth.api.Qos;
import dev.berth.testkit.NvidiaSlices;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.resource.v1.Device;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClass;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaimTemplate;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceSlice;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** GPUs and other devices that come from ResourceSlices. */
class ClaimsTest {
    private static final String OF_TEMPLATE =
            "template: {spec: {resourceClaims: [{name: own, resourceClaimTemplateName: wanted}]}}";
    private static final String NAMED = "template: {spec: {resourceClaims: [{name: own, resourceClaimName: wanted}]}}";
    private static final String ANY_GPU = "exactly: {deviceClassName: gpu.nvidia.com}";

    private final SimulatedCluster cluster = new SimulatedCluster(0);

    @BeforeEach
    void installTheDriver() {
        NvidiaSlices.classes().forEach(cluster.store::create);
    }

    @Test
    void aJobGetsTheTypeThatItNamesFromEitherKindOfNode() {
        node("slices", gpu(0, T4), gpu(1, H100), mig(2, 0), mig(2, 1));
        cluster.addNode("plugin", "", "nvidia.com/gpu: 1");
        cluster.label("plugin", "nvidia.com/gpu.product", "NVIDIA-H100-80GB-HBM3");

        List<Pod> gang = cluster.submit("gang", "nodes: 2, gpusPerNode: 1, gpuType: h100")
                .running()
                .pods();

        assertThat(gang)
                .map(pod -> pod.getSpec().getNodeName()
                        + cluster.allocator.devicesOf(pod)
                        + limitsOf(pod).get("nvidia.com/gpu"))
                .containsExactlyInAnyOrder("slices[gpu-1]null", "plugin[]1");
        assertThat(gang)
                .flatMap(pod -> pod.getSpec().getContainers().get(0).getEnv())
                .map(EnvVar::getName)
                .doesNotContain("NVIDIA_VISIBLE_DEVICES");
        assertThat(devicesOf(cluster.submit("part", "gpusPerNode: 2, gpuType: 1g.10gb")))
                .containsExactly("gpu-2-mig-1g10gb-19-0", "gpu-2-mig-1g10gb-19-1");
        assertThat(devicesOf(cluster.submit("any", "gpusPerNode: 1"))).containsExactly("gpu-0");
        cluster.submit("more", "gpusPerNode: 1").awaitReason("Resources");
    }

    @Test
    void eachComponentClaimsItsOwnType() {
        node("n1", gpu(0, T4), gpu(1, H100));
        SimulatedJob job = cluster.submit(
                "job",
                "components: [{name: a, gpusPerNode: 1, gpuType: h100}, {name: b}, {name: c, gpusPerNode: 1, gpuType: t4}]");

        assertThat(job.running().pods())
                .map(cluster.allocator::devicesOf)
                .containsExactly(List.of("gpu-1"), List.of(), List.of("gpu-0"));
    }

    @Test
    void anExclusiveJobClaimsEveryWholeGpuAndToleratesTheNodesTaint() {
        cluster.addNode("n1", "taints: [{key: nvidia.com/gpu, effect: NoSchedule}]", "");
        cluster.store.create(slice("n1", gpu(0, T4), gpu(1, H100), mig(2, 0)));
        SimulatedJob job = cluster.submit("all", "gpusPerNode: 1, exclusive: true");

        assertThat(devicesOf(job)).containsExactlyInAnyOrder("gpu-0", "gpu-1");
        assertThat(job.lastPod().getSpec().getTolerations())
                .map(Toleration::getKey)
                .contains("nvidia.com/gpu");
    }

    @Test
    void aLabelNamesANodesOneModelAndGpusOfferedBothWaysCountOnce() {
        node("n1", gpu(0, H100));
        cluster.label("n1", "berth.dev/gpu-type", "fast");
        cluster.addNode("n2", "", "nvidia.com/gpu: 1");
        cluster.store.create(slice("n2", gpu(0, T4)));

        assertThat(devicesOf(cluster.submit("fast", "gpusPerNode: 1, gpuType: fast")))
                .containsExactly("gpu-0");
        assertThat(limitsOf(cluster.submit("slow", "gpusPerNode: 1, gpuType: t4")
                        .running()
                        .lastPod()))
                .containsKey("nvidia.com/gpu");
        cluster.submit("more", "gpusPerNode: 1").awaitReason("Resources");
    }

    @Test
    void theTasksOfAnArrayTakeTurnsOnOneTemplateAndOutlastARestart() {
        node("n1", gpu(0, H100), gpu(1, H100));
        SimulatedJob array = cluster.submit("array", 20, "array: 1-6, gpusPerNode: 1");
        cluster.run(30);
        cluster.stopOperator();
        cluster.startOperator();

        assertThat(array.awaitState(JobState.COMPLETED).progress().launches()).isEqualTo(6);
        assertThat(cluster.store.list(ResourceClaimTemplate.class))
                .singleElement()
                .satisfies(template -> assertThat(template.hasOwnerReferenceFor(array.submitted()))
                        .isTrue());
    }

    @Test
    void theGpusOfATemplatesClaimArePlannedAndChargedByType() {
        node("n1", gpu(0, T4), gpu(1, H100));
        cluster.addNode("plugin", "", "nvidia.com/gpu: 4");
        cluster.editPartition("billingWeights: {gpu: 1, gpuTypes: {h100: 40}}");
        template(selecting("device.attributes['gpu.nvidia.com'].architecture == 'Hopper'"));
        SimulatedJob first = cluster.submit("first", "gpusPerNode: 1, " + OF_TEMPLATE);

        assertThat(devicesOf(first)).containsExactlyInAnyOrder("gpu-0", "gpu-1");
        assertThat(first.status().attempts().get(0).billing()).isEqualTo(41);
        SimulatedJob second = cluster.submit("second", OF_TEMPLATE);
        second.awaitReason("Resources");
        first.cancel();
        assertThat(devicesOf(second)).containsExactly("gpu-1");
        assertThat(second.pods()).hasSize(1);
    }

    @Test
    void devicesOfAnyClassArePlanned() {
        cluster.store.create(deviceClass("fpga.example.com", "device.attributes[device.driver].type == 'fpga'"));
        Device fpga = ObjectStore.parse("name: fpga-0\nattributes: {type: {string: fpga}}", Device.class);
        node("n1", gpu(0, T4));
        node("n2", fpga);
        template("exactly: {deviceClassName: fpga.example.com}");

        assertThat(devicesOf(cluster.submit("first", OF_TEMPLATE))).containsExactly("fpga-0");
        assertThat(cluster.submit("second", OF_TEMPLATE)
                        .awaitReason("Resources")
                        .message())
                .contains("1 device of class fpga.example.com");
    }

    @Test
    void aPodThatAsksForAnExtendedResourceKeepsOffSlicesUnlessAClassStandsForIt() {
        node("n1", gpu(0, T4));
        SimulatedJob job = cluster.submit(
                "sidecar",
                "template: {spec: {containers: [{name: side, image: side, resources: {limits: {nvidia.com/gpu: 1}}}]}}");
        job.awaitReason("BadConstraints");

        cluster.store.edit(
                cluster.get(DeviceClass.class, "gpu.nvidia.com"),
                live -> live.getSpec().setExtendedResourceName("nvidia.com/gpu"));

        assertThat(job.running().lastPod().getSpec().getSchedulerName())
                .as("the default scheduler binds it")
                .isNull();
        cluster.submit("more", "gpusPerNode: 1").awaitReason("Resources");
    }

    @Test
    void theClaimOfAnotherSchedulersPodIsTakenRoom() {
        node("n1", gpu(0, H100), gpu(1, T4));
        template(ANY_GPU);
        Pod plain = plainPod();
        SimulatedJob job = cluster.submit("job", "gpusPerNode: 1, gpuType: h100");

        job.awaitReason("Resources");
        assertThat(devicesOf(cluster.submit("other", "gpusPerNode: 1"))).containsExactly("gpu-1");
        assertThat(job.pods()).isEmpty();
        cluster.kubelets.exit(plain, 0);
        assertThat(devicesOf(job)).containsExactly("gpu-0");
        assertThat(job.pods()).hasSize(1);
    }

    @Test
    void jobsShareAClaimThatTheyNameAndItIsCountedOnceUntilTheLastEnds() {
        node("n1", gpu(0, H100), gpu(1, H100));
        node("n2");
        cluster.create(ResourceClaim.class, claim("ResourceClaim", "team", "wanted", ANY_GPU));
        SimulatedJob first = cluster.submit("first", NAMED).running();
        SimulatedJob second = cluster.submit("second", NAMED);

        assertThat(devicesOf(second)).containsExactly("gpu-0");
        assertThat(devicesOf(cluster.submit("beside", "gpusPerNode: 1"))).containsExactly("gpu-1");
        assertThat(cluster.submit("wide", "nodes: 2, " + NAMED)
                        .awaitReason("InvalidDeviceRequest")
                        .message())
                .contains("ResourceClaim wanted");
        first.cancel();
        SimulatedJob next = cluster.submit("next", "gpusPerNode: 1");
        cluster.run(10);
        assertThat(next.pods()).isEmpty();
        second.cancel();
        next.running();
    }

    @Test
    void ofDevicesThatShareCountersOnlyWholeGpusCountAndAPartTakesItsGpu() {
        node(
                "n1",
                sharing(gpu(0, H100), "a"),
                sharing(mig(0, 0), "a"),
                sharing(mig(0, 1), "a"),
                sharing(gpu(1, H100), "b"));
        template("exactly: {deviceClassName: mig.nvidia.com, count: 2}");
        plainPod();

        assertThat(cluster.submit("part", "gpusPerNode: 1, gpuType: 1g.10gb")
                        .awaitReason("BadConstraints")
                        .message())
                .contains("gpu-0-mig-1g10gb-19-0", "shares counters");
        cluster.submit("both", "gpusPerNode: 2").awaitReason("Resources");
        cluster.submit("one", "gpusPerNode: 1").running();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            exactly: {deviceClassName: nothing}                                                 | DeviceNotFound       | DeviceClass nothing
            exactly: {deviceClassName: mig.nvidia.com, count: 3}                                | DeviceNotFound       | needs 3 of DeviceClass mig.nvidia.com
            exactly: {deviceClassName: mig.nvidia.com, selectors: [{cel: {expression: device.a}}]} | DeviceNotFound    | fails on device gpu-2-mig
            exactly: {deviceClassName: mig.nvidia.com, selectors: [{cel: {expression: odd(1)}}]} | InvalidDeviceRequest | does not compile
            exactly: {deviceClassName: broken}                                                  | InvalidDeviceRequest | DeviceClass broken has the selector
            exactly: {deviceClassName: gpu.nvidia.com}                                          | InvalidDeviceRequest | NVIDIA-H100-80GB-HBM3 and Tesla-T4 on node n1
            exactly: {deviceClassName: mig.nvidia.com, allocationMode: All}                     | InvalidDeviceRequest | allocationMode All
            exactly: {deviceClassName: mig.nvidia.com, capacity: {requests: {memory: 1Gi}}}     | InvalidDeviceRequest | capacity
            firstAvailable: [{name: a, deviceClassName: gpu.nvidia.com}]                        | InvalidDeviceRequest | firstAvailable
            """)
    void aRequestThatCannotBeMetIsNamedAndTheJobGoesOnOnceItIsMended(String request, String reason, String words) {
        cluster.store.create(deviceClass("broken", "odd(1)"));
        node("n1", gpu(0, H100), gpu(1, T4), mig(2, 0));
        node("n2", mig(2, 0), mig(2, 1));
        ResourceClaimTemplate faulty = template(request);
        SimulatedJob job = cluster.submit("job", OF_TEMPLATE);

        assertThat(job.awaitReason(reason).message())
                .contains("The request dev of ResourceClaimTemplate wanted", words);
        cluster.store.remove(faulty);
        job.awaitStatus(status ->
                status.message().equals("The ResourceClaimTemplate wanted does not exist in namespace team."));
        template("exactly: {deviceClassName: mig.nvidia.com}");
        job.running();
    }

    @Test
    void anIncompletePoolIsNamedAndOnlyItsNewestGenerationCounts() {
        cluster.addNode("n1", "", "");
        cluster.store.create(partOfPool("old", 1, gpu(7, H100)));
        cluster.store.create(partOfPool("a", 2, gpu(0, H100)));
        cluster.run(2);
        SimulatedJob job = cluster.submit("job", "gpusPerNode: 2");

        assertThat(job.awaitReason("BadConstraints").message())
                .contains("pool n1 of driver gpu.nvidia.com", "incomplete: it has 1 of its 2");
        cluster.store.create(partOfPool("b", 2, gpu(1, H100)));
        assertThat(devicesOf(job)).containsExactly("gpu-0", "gpu-1");
        cluster.submit("more", "gpusPerNode: 1").awaitReason("Resources");
    }

    @Test
    void aDeviceThatDisappearsIsNamedAndItsNodeIsNotBlamed() {
        node("n1", gpu(0, H100));
        cluster.kubelets.pullImagesFor(Duration.ofHours(1));
        SimulatedJob job = cluster.submit("job", "gpusPerNode: 1");
        cluster.run(5);

        cluster.store.remove(slice("n1"));

        assertThat(job.awaitStatus(status -> status.message().contains("disappeared"))
                        .reason())
                .isEqualTo("Starting");
        assertThat(job.awaitReason("BadConstraints").message())
                .contains("Device gpu-0 in pool n1 of driver gpu.nvidia.com has disappeared.");
        assertThat(job.status().attempts())
                .allMatch(attempt -> attempt.outcome().node() == null);
        cluster.kubelets.pullImagesFor(Duration.ZERO);
        cluster.store.create(slice("n1", gpu(0, H100)));
        assertThat(job.awaitState(JobState.RUNNING).restarts()).isZero();
    }

    @Test
    void aDeviceThatDisappearsWhileTheOperatorIsDownDoesNotGetItsNodeBlamed() {
        node("n1", gpu(0, H100));
        cluster.kubelets.pullImagesFor(Duration.ofHours(1));
        SimulatedJob job = cluster.submit("job", "gpusPerNode: 1");
        cluster.run(5);

        cluster.stopOperator();
        cluster.store.remove(slice("n1"));
        cluster.startOperator();

        assertThat(job.awaitStatus(status -> status.message().contains("disappeared"))
                        .message())
                .contains("Device gpu-0 in pool n1 of driver gpu.nvidia.com has disappeared.");
        job.awaitReason("BadConstraints");
        assertThat(job.status().attempts())
                .allMatch(attempt -> attempt.outcome().node() == null);
    }

    /** The node has four H100s on two PCIe roots. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            3 | {matchAttribute: resource.kubernetes.io/pcieRoot}    | DeviceNotFound       | with matchAttribute resource.kubernetes.io/pcieRoot
            3 | {distinctAttribute: resource.kubernetes.io/pcieRoot} | DeviceNotFound       | with distinctAttribute resource.kubernetes.io/pcieRoot
            1 | {matchAttribute: gpu.nvidia.com/parentUUID}          | DeviceNotFound       | with matchAttribute gpu.nvidia.com/parentUUID
            1 | {matchAttribute: example.com/uuid}                   | DeviceNotFound       | with matchAttribute example.com/uuid
            2 | {requests: [dev]}                                    | InvalidDeviceRequest | neither matchAttribute nor distinctAttribute
            """)
    void aJobWhoseConstraintNoNodeMeetsPreemptsNobody(int count, String constraint, String reason, String words) {
        node("n1", gpu(0, H100), gpu(1, H100), gpu(2, H100), gpu(3, H100));
        cluster.create(Qos.class, "high", "priority: 10, preempts: [normal]");
        SimulatedJob victim = cluster.submit("victim", "gpusPerNode: 4").running();
        template("exactly: {deviceClassName: gpu.nvidia.com, count: %d}".formatted(count), constraint);

        SimulatedJob job = cluster.submit("job", "qos: high, " + OF_TEMPLATE);
        cluster.run(120);

        assertThat(victim.status()).returns(JobState.RUNNING, JobStatus::state).returns(0, JobStatus::restarts);
        assertThat(job.awaitReason(reason).message()).contains("ResourceClaimTemplate wanted", words);
    }

    @Test
    void aJobGoesOnlyToANodeThatMeetsItsConstraint() {
        node("n1", mig(0, 0), mig(1, 0));
        template("exactly: {deviceClassName: mig.nvidia.com, count: 2}", "{matchAttribute: gpu.nvidia.com/parentUUID}");
        SimulatedJob job = cluster.submit("job", OF_TEMPLATE);
        job.awaitReason("DeviceNotFound");

        node("n2", mig(0, 0), mig(0, 1));

        assertThat(job.running().status().nodes()).containsExactly("n2");
        assertThat(job.pods()).hasSize(1);
    }

    @Test
    void twoClaimsThatNeedTheSameDeviceAreNotPlanned() {
        node("n1", gpu(0, H100), gpu(1, H100));
        template(selecting("device.attributes['gpu.nvidia.com'].uuid == 'GPU-0'"));

        SimulatedJob job = cluster.submit(
                "job",
                "template: {spec: {resourceClaims: [{name: a, resourceClaimTemplateName: wanted}, {name: b, resourceClaimTemplateName: wanted}]}}");

        assertThat(job.awaitReason("DeviceNotFound").message())
                .isEqualTo("No node has devices that meet all requests of ResourceClaimTemplate wanted at once.");
    }

    @Test
    void aClaimThatTheDefaultSchedulerRefusesIsNamedAndTriedOnAnotherNode() {
        node("n1", gpu(0, H100), gpu(1, H100));
        template(selecting("device.attributes['gpu.nvidia.com'].uuid == 'GPU-0'"));
        plainPod();
        SimulatedJob job = cluster.submit("job", OF_TEMPLATE);

        assertThat(job.awaitReason("Unschedulable").message())
                .contains("claim from template wanted", "cannot allocate all claims");
        node("n2", gpu(0, H100), gpu(1, H100));
        assertThat(job.awaitState(JobState.RUNNING).nodes()).containsExactly("n2");
        assertThat(job.status().restarts()).isZero();
    }

    @Test
    void theClaimsOfAnotherControllersGangArePlannedAndCharged() {
        node("n1", gpu(0, H100), gpu(1, H100));
        cluster.addNode("plugin", "", "nvidia.com/gpu: 4");
        cluster.editPartition("billingWeights: {gpuTypes: {h100: 40}}");
        template(ANY_GPU);
        SimulatedJob job =
                cluster.submit("job", "gpusPerNode: 1, gpuType: h100").running();
        cluster.workloads.indexed(
                "gang",
                2,
                "",
                SimulatedWorkloads.BY_GATE + ", resourceClaims: [{name: own, resourceClaimTemplateName: wanted}], "
                        + SimulatedWorkloads.work(1, 600));

        cluster.mirror("gang").awaitReason("Resources");
        assertThat(cluster.workloads.nodesOf("gang")).isEmpty();
        job.cancel();
        assertThat(cluster.mirror("gang").running().status().attempts().get(0).billing())
                .isEqualTo(80);
        assertThat(cluster.workloads.pods("gang"))
                .flatMap(cluster.allocator::devicesOf)
                .containsExactlyInAnyOrder("gpu-0", "gpu-1");
    }

    @Test
    void anotherControllersClaimThatIsRefusedIsTriedOnAnotherNode() {
        node("n1", gpu(0, H100), gpu(1, H100));
        template(selecting("device.attributes['gpu.nvidia.com'].uuid == 'GPU-0'"));
        plainPod();
        var job = cluster.workloads.indexed(
                "gang",
                1,
                "",
                SimulatedWorkloads.BY_GATE + ", resourceClaims: [{name: own, resourceClaimTemplateName: wanted}], "
                        + SimulatedWorkloads.work(1, 600));
        SimulatedJob mirror = cluster.mirror("gang");
        mirror.awaitReason("Unschedulable");

        node("n2", gpu(0, H100), gpu(1, H100));
        cluster.run(40);

        assertThat(mirror.status().nodes()).containsExactly("n2");
        assertThat(cluster.workloads.field(job, "/status/failed")).isEqualTo("0");
    }

    @Test
    void noClaimTakesAGpuThatADevicePluginGivesOutToo() {
        cluster.addNode("both", "", "nvidia.com/gpu: 1");
        cluster.store.create(slice("both", gpu(0, H100)));
        template(ANY_GPU);

        assertThat(cluster.submit("job", OF_TEMPLATE)
                        .awaitReason("InvalidDeviceRequest")
                        .message())
                .contains("node both, which a device plugin gives out too");
    }

    @Test
    void anExtendedResourceKeepsOffANodeWhereItCouldBeEitherType() {
        cluster.store.edit(
                cluster.get(DeviceClass.class, "gpu.nvidia.com"),
                live -> live.getSpec().setExtendedResourceName("nvidia.com/gpu"));
        node("n1", gpu(0, T4), gpu(1, H100));

        cluster.submit(
                        "sidecar",
                        "template: {spec: {containers: [{name: side, image: side, resources: {limits: {nvidia.com/gpu: 1}}}]}}")
                .awaitReason("BadConstraints");
    }

    @Test
    void anotherControllersPodWaitsForItsTemplateAndItsClaimCountsOnce() {
        node("n1", gpu(0, H100), gpu(1, H100));
        cluster.workloads.pod(
                null,
                "name: one",
                SimulatedWorkloads.BY_GATE + ", resourceClaims: [{name: own, resourceClaimTemplateName: wanted}], "
                        + SimulatedWorkloads.work(1, 600));

        cluster.mirror("one").awaitReason("DeviceNotFound");
        template(ANY_GPU);
        cluster.mirror("one").running();
        assertThat(devicesOf(cluster.submit("beside", "gpusPerNode: 1"))).containsExactly("gpu-1");
    }

    @Test
    void aPodThatBerthBindsGetsOnlyADevicePluginsGpus() {
        cluster.store.edit(
                cluster.get(DeviceClass.class, "gpu.nvidia.com"),
                live -> live.getSpec().setExtendedResourceName("nvidia.com/gpu"));
        node("n1", gpu(0, H100));
        cluster.workloads.pod(
                null,
                "name: one",
                SimulatedWorkloads.BY_NAME
                        + ", containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]");

        cluster.mirror("one").awaitReason("BadConstraints");
        cluster.addNode("plugin", "", "nvidia.com/gpu: 1");
        assertThat(cluster.mirror("one").running().status().nodes()).containsExactly("plugin");
    }

    @Test
    void theClaimOfAPodThatWentRoundTheQueueSpendsItsAccountsBudget() {
        node("n1", gpu(0, H100), gpu(1, H100));
        cluster.create(Account.class, "lab", "namespaces: [team], budget: {period: Quarter, gpuTypeHours: {h100: 1}}");
        template(ANY_GPU);
        plainPod();
        cluster.run(Duration.ofMinutes(50));

        cluster.submit("job", "gpusPerNode: 1, timeLimit: 20m").awaitReason("AssocGrpGRESMinutes");
    }

    private void node(String name, Device... devices) {
        cluster.addNode(name, "", "");
        cluster.store.create(slice(name, devices));
    }

    private ResourceClaimTemplate template(String request) {
        return cluster.create(ResourceClaimTemplate.class, claim("ResourceClaimTemplate", "team", "wanted", request));
    }

    private void template(String request, String constraint) {
        cluster.create(
                ResourceClaimTemplate.class,
                claim("ResourceClaimTemplate", "team", "wanted", request)
                        .replace("{requests: [{name", "{constraints: [%s], requests: [{name".formatted(constraint)));
    }

    /** A pod that the default scheduler has put on n1, with a claim from the template. */
    private Pod plainPod() {
        Pod pod = cluster.create(
                Pod.class,
                "metadata: {name: plain, namespace: team}\nspec: {nodeName: n1, containers: [{name: main}], resourceClaims: [{name: own, resourceClaimTemplateName: wanted}]}");
        assertThat(cluster.allocator.allocate(pod, "n1")).isTrue();
        cluster.run(2);
        return pod;
    }

    private List<String> devicesOf(SimulatedJob job) {
        return cluster.allocator.devicesOf(job.running().lastPod());
    }

    private static Map<String, Quantity> limitsOf(Pod pod) {
        return pod.getSpec().getContainers().get(0).getResources().getLimits();
    }

    private static String selecting(String expression) {
        return "exactly: {deviceClassName: gpu.nvidia.com, selectors: [{cel: {expression: \"%s\"}}]}"
                .formatted(expression);
    }

    private static Device sharing(Device device, String counters) {
        return device.edit()
                .addNewConsumesCounter()
                .withCounterSet(counters)
                .endConsumesCounter()
                .build();
    }

    private static ResourceSlice partOfPool(String name, long generation, Device device) {
        return slice("n1", device)
                .edit()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .editSpec()
                .withNewPool(generation, "n1", 2L)
                .endSpec()
                .build();
    }
}
