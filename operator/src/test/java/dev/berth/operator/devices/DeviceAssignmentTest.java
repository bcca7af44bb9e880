package dev.berth.operator.devices;

import static dev.berth.operator.devices.DeviceAssignment.Result.IMPOSSIBLE;
import static dev.berth.operator.devices.DeviceAssignment.Result.POSSIBLE;
import static dev.berth.operator.devices.DeviceAssignment.Result.TOO_MANY_WAYS;
import static dev.berth.operator.devices.DeviceAssignment.search;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.operator.devices.DeviceAssignment.Rule;
import dev.berth.operator.devices.DeviceAssignment.Want;
import dev.berth.testkit.NvidiaSlices;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceConstraintBuilder;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeviceAssignmentTest {
    private static final String PARENT = "gpu.nvidia.com/parentUUID";

    /** Eight GPUs of seven instances each. */
    private static final List<PublishedDevice> MIGS = IntStream.range(0, 56)
            .mapToObj(each -> new PublishedDevice(
                    new PoolId(NvidiaSlices.DRIVER, "n1"),
                    NvidiaSlices.mig(each / 7, each % 7),
                    Set.of(),
                    null,
                    null,
                    null))
            .toList();

    @Test
    void aFullNodeOfInstancesIsDecidedBothWays() {
        assertThat(search(List.of(want("a", 7)), List.of(same(PARENT)))).isEqualTo(POSSIBLE);
        assertThat(search(List.of(want("a", 8)), List.of(same(PARENT)))).isEqualTo(IMPOSSIBLE);
        assertThat(search(List.of(want("a", 8)), List.of(distinct(PARENT)))).isEqualTo(POSSIBLE);
        assertThat(search(List.of(want("a", 9)), List.of(distinct(PARENT)))).isEqualTo(IMPOSSIBLE);
        assertThat(search(List.of(want("a", 28), want("b", 28)), List.of())).isEqualTo(POSSIBLE);
        assertThat(search(List.of(want("a", 28), want("b", 29)), List.of())).isEqualTo(IMPOSSIBLE);
    }

    @Test
    void aConstraintCoversTheRequestsThatItNamesInItsOwnClaim() {
        List<Want> two = List.of(want("a", 4), want("b", 4));
        assertThat(search(two, List.of(same(PARENT)))).isEqualTo(IMPOSSIBLE);
        assertThat(search(two, List.of(same(PARENT, "a"), same(PARENT, "b")))).isEqualTo(POSSIBLE);
        assertThat(search(List.of(want("a", 4), new Want(1, "a", MIGS, 8, false)), List.of(same(PARENT))))
                .isEqualTo(POSSIBLE);
    }

    @Test
    void aChoiceIsTakenBackForARequestThatHasNoOther() {
        Want first = new Want(0, "b", MIGS.subList(0, 1), 1, false);
        assertThat(search(List.of(want("a", 6), first), List.of(same(PARENT)))).isEqualTo(POSSIBLE);
        assertThat(search(List.of(want("a", 7), first), List.of(same(PARENT)))).isEqualTo(IMPOSSIBLE);
    }

    @Test
    void administrativeAccessSharesADeviceWithAnotherClaim() {
        assertThat(search(List.of(want("a", 56), new Want(1, "a", MIGS, 1, true)), List.of()))
                .isEqualTo(POSSIBLE);
    }

    @Test
    void aSearchWithoutEndIsGivenUp() {
        assertThat(search(List.of(want("a", 28), want("b", 29)), List.of(distinct("gpu.nvidia.com/uuid"))))
                .isEqualTo(TOO_MANY_WAYS);
    }

    private static Want want(String request, int count) {
        return new Want(0, request, MIGS, count, false);
    }

    private static Rule same(String attribute, String... requests) {
        return new Rule(
                0,
                new DeviceConstraintBuilder()
                        .withMatchAttribute(attribute)
                        .withRequests(requests)
                        .build());
    }

    private static Rule distinct(String attribute) {
        return new Rule(
                0,
                new DeviceConstraintBuilder().withDistinctAttribute(attribute).build());
    }
}
