package dev.berth.operator.config;

import dev.berth.api.Berth;
import dev.berth.mapping.GpuNames;
import dev.berth.scheduler.SchedulingPolicy;
import dev.berth.slurm.Durations;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code berth.*} properties. Durations are spelt as in the resources. */
@ConfigMapping(prefix = "berth")
public interface OperatorConfig {
    Optional<String> namespace();

    /** The name of the pod that this process runs in. */
    Optional<String> pod();

    /** Whether other replicas stand by. */
    @WithDefault("false")
    boolean replicated();

    @WithDefault("cluster.local")
    String clusterDomain();

    Gpu gpu();

    Jobs jobs();

    Pods pods();

    Agent agent();

    Workloads workloads();

    Scheduling scheduling();

    interface Gpu {
        @WithDefault(GpuNames.DEFAULT_RESOURCES)
        List<String> resources();

        @WithDefault(GpuNames.DEFAULT_DEVICE_CLASSES)
        List<String> deviceClasses();

        @WithDefault(GpuNames.DEFAULT_TYPE_LABELS)
        List<String> typeLabels();
    }

    interface Workloads {
        /** Names beside berth. */
        Optional<List<String>> schedulerAliases();

        @WithDefault("5m")
        String holdTime();
    }

    interface Agent {
        Optional<String> image();
    }

    interface Jobs {
        Optional<String> ttlAfterFinished();
    }

    interface Pods {
        Optional<String> priorityClass();

        @WithDefault("10m")
        String startDeadline();

        @WithDefault("5")
        int maxRequeues();

        @WithDefault("168h")
        String retention();

        @WithDefault("2000")
        int maxRetained();
    }

    /** What is left out has the engine's default. */
    interface Scheduling {
        Optional<SchedulingPolicy.Order> order();

        Optional<String> halfLife();

        Optional<String> maxAge();

        OptionalInt reservationDepth();

        Optional<Boolean> favorSmall();

        Weights weights();
    }

    interface Weights {
        OptionalLong age();

        OptionalLong fairShare();

        OptionalLong qos();

        OptionalLong partition();

        OptionalLong size();

        OptionalLong cpu();

        OptionalLong memory();

        OptionalLong gpu();
    }

    default Settings settings(MonitoringConfig monitoring) {
        return new Settings(
                namespace(),
                clusterDomain(),
                monitoring.routes(),
                new GpuNames(gpu().resources(), gpu().deviceClasses(), gpu().typeLabels()),
                pods().priorityClass(),
                agent().image(),
                duration("pods.start-deadline", pods().startDeadline()),
                pods().maxRequeues(),
                duration("pods.retention", pods().retention()),
                pods().maxRetained(),
                jobs().ttlAfterFinished().map(text -> duration("jobs.ttl-after-finished", text)),
                new Settings.Workloads(
                        Stream.concat(
                                        Stream.of(Berth.SCHEDULER_NAME),
                                        workloads().schedulerAliases().stream().flatMap(List::stream))
                                .collect(Collectors.toUnmodifiableSet()),
                        duration("workloads.hold-time", workloads().holdTime())));
    }

    default SchedulingPolicy policy() {
        SchedulingPolicy.Builder policy = SchedulingPolicy.builder();
        scheduling().order().ifPresent(policy::order);
        scheduling().halfLife().ifPresent(text -> policy.halfLife(duration("scheduling.half-life", text)));
        scheduling().maxAge().ifPresent(text -> policy.maxAge(duration("scheduling.max-age", text)));
        scheduling().reservationDepth().ifPresent(policy::reservationDepth);
        scheduling().weights().age().ifPresent(policy::ageWeight);
        scheduling().weights().fairShare().ifPresent(policy::fairShareWeight);
        scheduling().weights().qos().ifPresent(policy::qosWeight);
        scheduling().weights().partition().ifPresent(policy::partitionWeight);
        scheduling().weights().size().ifPresent(policy::sizeWeight);
        scheduling().weights().cpu().ifPresent(policy::cpuWeight);
        scheduling().weights().memory().ifPresent(policy::memoryWeight);
        scheduling().weights().gpu().ifPresent(policy::gpuWeight);
        scheduling().favorSmall().ifPresent(policy::favorSmall);
        return policy.build();
    }

    private static Duration duration(String property, String text) {
        try {
            return Durations.parse(text).orElseThrow(() -> new IllegalArgumentException("it cannot be unlimited"));
        } catch (IllegalArgumentException error) {
            throw new IllegalArgumentException("berth." + property + ": " + error.getMessage(), error);
        }
    }
}
