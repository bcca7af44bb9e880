package dev.berth.api;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@JsonIgnoreProperties(ignoreUnknown = true)
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record JobStatus(
        @JsonPropertyDescription("The job's ID, which is never used twice.") @Required
        long id,

        @JsonPropertyDescription("Where the job is in its life. It is Pending until all of its pods run.") @Required
        JobState state,

        @JsonPropertyDescription("Why the job waits or ended, in Slurm's word where Slurm has one.") @Nullable
        String reason,

        @JsonPropertyDescription("The reason in plain words.") @Nullable
        String message,

        @JsonPropertyDescription("The partition that the job runs in, or those that took it while it waits.") @Nullable
        String partition,

        @JsonPropertyDescription("The job's quality of service.") @Nullable
        String qos,

        @JsonPropertyDescription("The account that the job is charged to.") @Nullable
        String account,

        @JsonPropertyDescription("The job's user, by the alias that the account gives, if any.") @Nullable
        String user,

        @JsonPropertyDescription("The time limit, after defaults.") @Nullable
        String timeLimit,

        @JsonPropertyDescription(
                "The most seconds to which the limit of the running job can be raised. It is set only while its pods carry a deadline backstop.")
        @Nullable
        Long maxTimeLimitSeconds,

        @JsonPropertyDescription("When the job should start, if the jobs ahead use all of their time.")
        @JsonFormat(shape = JsonFormat.Shape.STRING)
        @Nullable
        Instant expectedStart,

        @JsonPropertyDescription("When all of the job's pods ran.")
        @JsonFormat(shape = JsonFormat.Shape.STRING)
        @Nullable
        Instant startTime,

        @JsonPropertyDescription("When the job ended.") @JsonFormat(shape = JsonFormat.Shape.STRING) @Nullable
        Instant endTime,

        @JsonPropertyDescription("The job's nodes, in rank order.") @Nullable
        List<String> nodes,

        @JsonPropertyDescription("The exit code of the container main; of the first to fail, on several nodes.")
        @Nullable
        Integer exitCode,

        @JsonPropertyDescription("How often the job was requeued.") @Nullable
        Integer restarts,

        @JsonPropertyDescription("The states of an array's tasks.") @Nullable
        ArrayStatus array,

        @JsonPropertyDescription("The entries of spec.requests that have been carried out.") @Nullable
        List<ActionRequest.Receipt> requests,

        @JsonPropertyDescription("What a restarted operator needs to carry on. Its form may grow.") @Nullable
        StoredProgress progress,

        @JsonPropertyDescription(
                "Ready, Reconciling and Stalled for GitOps tools; Complete and Failed for kubectl wait.")
        @Nullable
        List<Condition> conditions,

        @JsonPropertyDescription("The generation of the spec that this status describes.") @Nullable
        Long observedGeneration) {

    /** The attempts that hold nodes, and those that ended last. */
    public List<AttemptRecord> attempts() {
        return progress == null ? List.of() : progress.allAttempts();
    }
}
