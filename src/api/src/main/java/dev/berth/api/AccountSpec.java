package dev.berth.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@ResourcePart
@ValidationRule(
        value = "!has(self.limits) || !has(self.limits.perAccount)",
        fieldPath = ".limits",
        message = "use total for the account as a whole; perAccount is for a QOS")
public record AccountSpec(
        @JsonPropertyDescription("The account above this one. By default, the root.")
        @Pattern(FieldPatterns.NAME)
        @Nullable
        String parent,

        @JsonPropertyDescription("Its claim on the cluster, against those of its siblings. By default, 1.")
        @Min(0)
        @Max(Integer.MAX_VALUE)
        @Nullable
        Integer shares,

        @JsonPropertyDescription("Namespaces whose jobs may charge the account.") @Nullable
        List<String> namespaces,

        @JsonPropertyDescription("Users who may charge the account, from any namespace.") @Size(max = 10_000) @Nullable
        List<User> users,

        @JsonPropertyDescription("Take only jobs of the listed users, also from the listed namespaces.") @Nullable
        Boolean requireUser,

        @JsonPropertyDescription("The QOSes that its jobs may use. By default, as its parent, and at the top all.")
        @Nullable
        List<String> allowQos,

        @JsonPropertyDescription("The QOS of jobs that name none. By default, as its parent, and at the top normal.")
        @Pattern(FieldPatterns.NAME)
        @Nullable
        String defaultQos,

        @JsonPropertyDescription("Limits on its jobs and those of the accounts below it.") @Nullable
        Limits limits,

        @JsonPropertyDescription("How much it, with the accounts below it, may use in each period.") @Nullable
        Budget budget,

        @JsonPropertyDescription("What it can always get, by preempting accounts that run beyond their own guarantee.")
        @Nullable
        Guarantee guaranteed) {

    @ResourcePart
    public record User(
            @JsonPropertyDescription("The Kubernetes user name.") @Required @Size(min = 1, max = 253)
            String name,

            @JsonPropertyDescription("A short name to show in its place.") @Pattern(FieldPatterns.USER_ALIAS) @Nullable
            String alias,

            @JsonPropertyDescription("The user's claim within the account. By default, 1.")
            @Min(0)
            @Max(Integer.MAX_VALUE)
            @Nullable
            Integer shares,

            @JsonPropertyDescription("Limits on this user's jobs in the account, in place of limits.perUser.")
            @ValidationRule(value = Limits.NO_TIME, message = Limits.TIME_IS_PER_JOB)
            Limits.@Nullable Scope limits,

            @JsonPropertyDescription("The user ID that the user's jobs run as.")
            @Min(0)
            @Max(Integer.MAX_VALUE)
            @Nullable
            Long uid,

            @JsonPropertyDescription("The group ID that they run as.") @Min(0) @Max(Integer.MAX_VALUE) @Nullable
            Long gid,

            @JsonPropertyDescription("Further groups that they belong to.") @Size(max = 64) @Nullable
            List<Long> groups) {

        public boolean hasIds() {
            return uid != null || gid != null || groups != null;
        }
    }

    @ResourcePart
    @ValidationRule(
            value = "has(self.billingHours) || has(self.gpuHours) || has(self.gpuTypeHours)",
            message = "set billingHours, gpuHours or gpuTypeHours")
    public record Budget(
            @JsonPropertyDescription("The calendar period, in UTC.") @Required
            Period period,

            @JsonPropertyDescription("Hours of billing units, by the partitions' billingWeights.") @Min(0) @Nullable
            Double billingHours,

            @JsonPropertyDescription("Hours of GPUs.") @Min(0) @Nullable
            Double gpuHours,

            @JsonPropertyDescription("Hours of GPUs of each type, such as {h100: 500}.")
            @Size(max = 64)
            @ValidationRule(value = Limits.NO_NEGATIVE_NUMBER, message = Limits.IS_NEGATIVE)
            @Nullable
            Map<String, Double> gpuTypeHours) {}

    public enum Period {
        @JsonProperty("Month")
        MONTH,
        @JsonProperty("Quarter")
        QUARTER
    }

    @ResourcePart
    public record Guarantee(
            @JsonPropertyDescription("CPUs.") @Min(0) @Max(Integer.MAX_VALUE) @Nullable
            Integer cpus,

            @JsonPropertyDescription("Memory, such as 1Ti.") @Pattern(FieldPatterns.MEMORY) @Nullable
            String memory,

            @JsonPropertyDescription("GPUs.") @Min(0) @Max(Integer.MAX_VALUE) @Nullable
            Integer gpus,

            @JsonPropertyDescription("GPUs of each type, such as {h100: 8}, for jobs that name the type.")
            @Size(max = 64)
            @ValidationRule(value = Limits.NOT_NEGATIVE, message = Limits.IS_NEGATIVE)
            @Nullable
            Map<String, Long> gpuTypes) {}
}
