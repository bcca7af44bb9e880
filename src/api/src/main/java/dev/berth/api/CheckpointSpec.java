package dev.berth.api;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@JsonIgnoreProperties(ignoreUnknown = true)
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record CheckpointSpec(
        @JsonPropertyDescription("The lowest job ID that is not yet reserved.") @Required @Min(1)
        long nextJobId,

        @JsonPropertyDescription("The time up to which usage is counted.")
        @Required
        @JsonFormat(shape = JsonFormat.Shape.STRING)
        Instant asOf,

        @JsonPropertyDescription("The decayed usage of each account and user.") @Nullable
        List<Usage> usage,

        @JsonPropertyDescription("How recent jobs ended, for dependencies on those that are gone.") @Nullable
        Outcomes outcomes,

        @JsonPropertyDescription("The mean run time of all jobs, which decides when a job is overdue.") @Nullable
        MeanRun meanRun) {

    @ResourcePart
    public record MeanRun(
            @JsonPropertyDescription("In seconds, with each job weighted by its charge.") @Min(0)
            double seconds,

            @JsonPropertyDescription("The decayed sum of those charges.") @Min(0)
            double billingSeconds,

            @JsonPropertyDescription("How many jobs have ended.") @Min(0)
            long jobs) {}

    @ResourcePart
    public record Outcomes(
            @JsonPropertyDescription("The first ID that is covered.")
            long firstId,

            @JsonPropertyDescription("Two bits for each ID, ended and succeeded, packed.") @Required
            String bits) {}

    @ResourcePart
    public record Spent(
            @JsonPropertyDescription("Billing units times seconds.") @Min(0)
            double billingSeconds,

            @JsonPropertyDescription("GPUs times seconds.") @Min(0)
            double gpuSeconds,

            @JsonPropertyDescription("Those whose type is known, by type.") @Nullable
            Map<String, Double> gpuTypeSeconds) {}

    @ResourcePart
    public record Usage(
            @JsonPropertyDescription("The account.") @Required
            String account,

            @JsonPropertyDescription("The user. Absent for jobs without one.") @Nullable
            String user,

            @JsonPropertyDescription("Billing units times seconds.") @Min(0)
            double billingSeconds,

            @JsonPropertyDescription("The same with a half-life of a day.") @Min(0) @Nullable
            Long recentBillingSeconds,

            @JsonPropertyDescription("From when it has had jobs waiting without a break, if it has any.")
            @JsonFormat(shape = JsonFormat.Shape.STRING)
            @Nullable
            Instant waitingSince,

            @JsonPropertyDescription("What was spent in the month of asOf, without decay.") @Nullable
            Spent month,

            @JsonPropertyDescription("What was spent in its quarter.") @Nullable
            Spent quarter,

            @JsonPropertyDescription("How long its jobs are predicted to run.") @Nullable
            RunTimes runTimes) {}

    @ResourcePart
    public record RunTimes(
            @JsonPropertyDescription("In seconds, for a job with any time limit.") @Min(0)
            long seconds,

            @JsonPropertyDescription("The same for the latest time limits, which are in seconds too.") @Nullable
            Map<String, Long> byLimit,

            @JsonPropertyDescription(
                    "The longest recent run, for those of the limits under which enough runs succeeded.")
            @Nullable
            Map<String, Long> longestByLimit) {}
}
