package dev.berth.operator.workload;

import dev.berth.api.JobSpec;
import dev.berth.api.PartitionSpec;
import dev.berth.api.PartitionState;
import dev.berth.operator.inventory.Policies;
import dev.berth.scheduler.Hold;
import dev.berth.scheduler.Reason;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The partitions that a job wants, and those that have taken it. A partition that drains keeps the jobs that it has. */
public final class PartitionSelection {
    private static final int MOST_NAMES_SHOWN = 20;

    private final Policies policies;
    private final Set<String> entered = new LinkedHashSet<>(2);

    public PartitionSelection(Policies policies, @Nullable String stored) {
        this.policies = policies;
        entered.addAll(namesIn(stored));
    }

    public @Nullable String entered() {
        return entered.isEmpty() ? null : String.join(",", entered);
    }

    /** A job stays with the partition that took it, even if that stops being the default. */
    public List<String> wanted(JobSpec spec) {
        entered.retainAll(policies.partitionNames());
        if (spec.partition() == null) {
            return entered.isEmpty()
                    ? policies.defaultPartitions().stream().limit(1).toList()
                    : List.copyOf(entered);
        }
        List<String> named = namesIn(spec.partition());
        entered.retainAll(named);
        return named;
    }

    public Hold noDefault() {
        return new Hold(Reason.INVALID_PARTITION, "It names no partition, and none is the default." + known());
    }

    /** Says why not, if the partition does not take the job. */
    public Optional<Hold> enter(String name) {
        PartitionSpec partition = policies.partition(name).orElse(null);
        if (partition == null) {
            return Optional.of(new Hold(Reason.INVALID_PARTITION, "There is no partition " + name + "." + known()));
        }
        if (!entered.contains(name) && !partition.stateOrDefault().takesJobs()) {
            Reason reason = partition.stateOrDefault() == PartitionState.DRAIN
                    ? Reason.PARTITION_DRAIN
                    : Reason.PARTITION_INACTIVE;
            return Optional.of(new Hold(reason, "Partition " + name + " takes no new jobs."));
        }
        entered.add(name);
        return Optional.empty();
    }

    private String known() {
        Set<String> names = policies.partitionNames();
        return names.isEmpty()
                ? ""
                : " The partitions are: "
                        + names.stream().limit(MOST_NAMES_SHOWN).collect(Collectors.joining(", ")) + ".";
    }

    private static List<String> namesIn(@Nullable String list) {
        return list == null ? List.of() : Stream.of(list.split(",")).distinct().toList();
    }
}
