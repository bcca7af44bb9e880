package dev.berth.operator.devices;

import static java.util.Objects.requireNonNull;

import dev.berth.mapping.GpuSupply;
import dev.berth.scheduler.GpuTypes;
import io.fabric8.kubernetes.api.model.resource.v1.Device;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceAttribute;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceCounterConsumption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A device of a ResourceSlice, with what Berth makes of it.
 *
 * @param classes the DeviceClasses that select it
 * @param gpuClass the first of those that is a class of GPUs
 * @param gpuType null unless it is a GPU
 * @param fault why it is not counted, as the end of a sentence about it
 */
record PublishedDevice(
        PoolId pool,
        Device device,
        Set<String> classes,
        @Nullable String gpuClass,
        @Nullable String gpuType,
        @Nullable String fault) {
    static final String GONE = "has disappeared";

    /** The attribute {@code type} of NVIDIA's and AMD's whole GPUs. */
    private static final Set<String> WHOLE_GPUS = Set.of("gpu", "amdgpu");

    private static final String PROFILE = "profile";
    private static final String PRODUCT = "productName";

    /** @param poolFault what keeps every device of its pool from being counted */
    static PublishedDevice of(
            PoolId pool, Device device, Set<String> classes, List<String> gpuClasses, Optional<String> poolFault) {
        var bare = new PublishedDevice(pool, device, classes, null, null, null);
        Optional<String> gpuClass =
                gpuClasses.stream().filter(classes::contains).findFirst();
        // Spelt as NVIDIA's node label is, so that one model has one name however it is offered.
        String type = bare.typeAttribute()
                .flatMap(bare::text)
                .map(name -> name.strip().replaceAll("[^\\w.+]+", "-"))
                .orElse(GpuTypes.ANY);
        return new PublishedDevice(
                pool,
                device,
                classes,
                gpuClass.orElse(null),
                gpuClass.isPresent() ? type : null,
                poolFault.or(bare::ownFault).orElse(null));
    }

    String name() {
        return device.getName();
    }

    boolean is(PoolId otherPool, String otherName) {
        return name().equals(otherName) && pool.equals(otherPool);
    }

    boolean is(PublishedDevice other) {
        return is(other.pool, other.name());
    }

    /** Takes a name with its domain, which a driver may leave out where that is its own. */
    Optional<DeviceAttribute> attribute(String qualified) {
        String own = pool.driver() + "/";
        return Optional.ofNullable(device.getAttributes().get(qualified))
                .or(() -> Optional.of(qualified)
                        .filter(name -> name.startsWith(own))
                        .map(name -> device.getAttributes().get(name.substring(own.length()))));
    }

    boolean counted() {
        return fault == null;
    }

    boolean gone() {
        return GONE.equals(fault);
    }

    boolean isWholeGpu() {
        return gpuType != null && text(PROFILE).isEmpty();
    }

    PublishedDevice named(String type) {
        return new PublishedDevice(pool, device, classes, gpuClass, type, fault);
    }

    PublishedDevice disappeared() {
        return new PublishedDevice(pool, device, classes, gpuClass, gpuType, GONE);
    }

    String describeFault() {
        return describe(pool, name(), fault);
    }

    static String describe(PoolId pool, String name, @Nullable String fault) {
        return "Device %s in %s %s.".formatted(name, pool, fault);
    }

    /** Whether using one of the two takes something of the other, as a MIG instance that is made on demand does of its GPU. */
    boolean overlaps(PublishedDevice other) {
        return pool.equals(other.pool)
                && (name().equals(other.name())
                        || counterSets().anyMatch(set -> other.counterSets().anyMatch(set::equals)));
    }

    /** How a claim asks for a GPU of this one's type. */
    GpuSupply.DeviceClass source() {
        return new GpuSupply.DeviceClass(
                requireNonNull(gpuClass),
                typeAttribute()
                        .map(name -> "device.attributes['%s'].?%s.orValue('') == '%s'"
                                .formatted(
                                        pool.driver(),
                                        name,
                                        text(name).orElseThrow().replaceAll("['\\\\]", "\\\\$0")))
                        .orElse(null));
    }

    private Optional<String> ownFault() {
        if (device.getTaints().stream().anyMatch(taint -> !"None".equals(taint.getEffect()))) {
            return Optional.of("is tainted");
        }
        if (Boolean.TRUE.equals(device.getAllowMultipleAllocations())) {
            return Optional.of("can be shared by several claims, and Berth plans only whole devices");
        }
        boolean part = counterSets().findAny().isPresent()
                && text("type").filter(WHOLE_GPUS::contains).isEmpty();
        return Optional.of("shares counters with other devices, and of those Berth plans only whole GPUs")
                .filter(any -> part);
    }

    private Stream<String> counterSets() {
        return device.getConsumesCounters().stream().map(DeviceCounterConsumption::getCounterSet);
    }

    private Optional<String> typeAttribute() {
        return Stream.of(PROFILE, PRODUCT)
                .filter(name -> text(name).isPresent())
                .findFirst();
    }

    private Optional<String> text(String attribute) {
        return attribute(pool.driver() + "/" + attribute).map(DeviceAttribute::getString);
    }
}
