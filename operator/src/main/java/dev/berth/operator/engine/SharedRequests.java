package dev.berth.operator.engine;

import dev.berth.operator.memory.SharedValues;
import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.PartitionChoice;
import dev.berth.scheduler.PodSet;

/** A request stays in memory while its job waits, and most of it is the same for many jobs. */
final class SharedRequests {
    private SharedRequests() {}

    /** An equal request, with one copy of each part that others have too. */
    static JobRequest of(JobRequest request) {
        return new JobRequest(
                request.id(),
                request.submitTime(),
                request.account(),
                request.user(),
                request.qos(),
                request.timeLimit(),
                SharedValues.of(request.grace()),
                request.podSets().stream().map(SharedRequests::of).toList(),
                request.nice(),
                request.hold(),
                request.eligibleTime(),
                request.minTime(),
                request.notBefore(),
                request.deadline(),
                request.reservation(),
                request.array());
    }

    private static PodSet of(PodSet set) {
        return new PodSet(
                SharedValues.of(set.shape()),
                set.partitions().stream().map(SharedRequests::of).toList());
    }

    private static PartitionChoice of(PartitionChoice choice) {
        return new PartitionChoice(
                SharedValues.of(choice.partition()),
                SharedValues.of(choice.podOverhead()),
                SharedValues.of(choice.podFloor()),
                SharedValues.of(choice.filter()),
                choice.pods());
    }
}
