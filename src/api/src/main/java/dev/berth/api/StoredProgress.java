package dev.berth.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.crd.generator.annotation.SchemaFrom;
import io.fabric8.generator.annotation.Required;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The part of a job's status from which a restarted operator carries on. */
@JsonIgnoreProperties(ignoreUnknown = true)
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record StoredProgress(
        @JsonPropertyDescription("How many attempts were made. It numbers the next one.")
        int launches,

        @JsonPropertyDescription("When the job became free to start, from which its age counts.")
        @JsonFormat(shape = JsonFormat.Shape.STRING)
        @Nullable
        Instant eligibleTime,

        @JsonPropertyDescription("The state and counters of each task, packed.") @Nullable
        String tasks,

        @JsonPropertyDescription(
                "How far the ID of an array's first task lies above the job's. With 1, the last task has the job's own ID.")
        @Nullable
        Integer firstIdOffset,

        @JsonPropertyDescription("The job's size and cost, as worked out before it had nodes.") @Nullable
        Requested requested,

        @JsonPropertyDescription("The jobs that spec.dependency was found to name, and what is settled about each.")
        @Nullable
        Dependencies dependencies,

        @JsonPropertyDescription(
                "The attempts that hold nodes, and those that ended last. Of more than 32, it has only a few.")
        @Nullable
        List<AttemptRecord> attempts,

        @JsonPropertyDescription("All of those attempts, packed, if there are more than 32. squeue --json lists them.")
        @SchemaFrom(type = String.class)
        @Nullable
        PackedAttempts packedAttempts,

        @JsonPropertyDescription(
                "The Job as it was first created. A restore from backup gives its metadata other values.")
        @Nullable
        Origin origin,

        @JsonPropertyDescription("How long it has waited for each reason.") @Nullable
        List<WaitRecord> waits) {

    private static final int MOST_PLAIN_ATTEMPTS = 32;

    /** This progress with these attempts, in the form that suits their number. */
    public StoredProgress withAttempts(List<AttemptRecord> all) {
        boolean many = all.size() > MOST_PLAIN_ATTEMPTS;
        List<AttemptRecord> plain = many ? decidingEdits(all) : all;
        return new StoredProgress(
                launches,
                eligibleTime,
                tasks,
                firstIdOffset,
                requested,
                dependencies,
                plain.isEmpty() ? null : plain,
                many ? new PackedAttempts(all) : null,
                origin,
                waits);
    }

    List<AttemptRecord> allAttempts() {
        return packedAttempts == null ? requireNonNullElse(attempts, List.of()) : packedAttempts.attempts();
    }

    /**
     * The policy berth-jobs cannot unpack attempts. It judges an edit by the shortest limit among those that run, and
     * among those that are being stopped for each outcome.
     */
    private static List<AttemptRecord> decidingEdits(List<AttemptRecord> all) {
        Comparator<AttemptRecord> byLimit =
                Comparator.comparing(attempt -> requireNonNullElse(attempt.limitSeconds(), Long.MAX_VALUE));
        return List.copyOf(all.stream()
                .filter(attempt -> attempt.endedAt() == null)
                .collect(Collectors.toMap(
                        attempt -> Optional.ofNullable(attempt.outcome()).map(Outcome::state),
                        attempt -> attempt,
                        BinaryOperator.minBy(byLimit),
                        LinkedHashMap::new))
                .values());
    }

    @ResourcePart
    public record Origin(
            @JsonPropertyDescription("Its UID, by which history knows it.") @Required
            String uid,

            @JsonPropertyDescription("When it was submitted.") @Required @JsonFormat(shape = JsonFormat.Shape.STRING)
            Instant submitTime) {
        public static Origin of(Job job) {
            StoredProgress progress =
                    job.getStatus() == null ? null : job.getStatus().progress();
            return progress == null || progress.origin == null ? ofObject(job) : progress.origin;
        }

        /** Whatever its status says. */
        public static Origin ofObject(Job job) {
            return new Origin(
                    job.getMetadata().getUid(), Instant.parse(job.getMetadata().getCreationTimestamp()));
        }
    }

    @ResourcePart
    public record Requested(
            @JsonPropertyDescription("The fewest nodes that it can run on.")
            int nodes,

            @JsonPropertyDescription("What it would be charged for each second, in billing units.")
            double billing,

            @JsonPropertyDescription(
                    "The spec.timeLimit that the job's attempts follow. Theirs may have been cut to fit.")
            @Nullable
            String timeLimit,

            @JsonPropertyDescription("What a mirror's pods ask for together. Its spec has no size.") @Nullable
            PodTotals pods) {}

    @ResourcePart
    public record PodTotals(
            @JsonPropertyDescription("How many pods there are, with those that are still to come.")
            int count,

            @JsonPropertyDescription("Their CPUs, in thousandths.")
            long cpuMillis,

            @JsonPropertyDescription("Their memory.") long memoryBytes,
            @JsonPropertyDescription("Their GPUs.") long gpus) {}

    @ResourcePart
    public record Dependencies(
            @JsonPropertyDescription("The spec.dependency that this is about.") @Required
            String spec,

            @JsonPropertyDescription("One entry for each of its terms.") @Required
            List<Term> terms) {}

    @ResourcePart
    public record Term(
            @JsonPropertyDescription("The ID of the job, once it has been found.") @Nullable
            Long job,

            @JsonPropertyDescription("Its array index, if the term is about one task.") @Nullable
            Integer index,

            @JsonPropertyDescription("True if the term is met, false if it never will be.") @Nullable
            Boolean met) {}
}
