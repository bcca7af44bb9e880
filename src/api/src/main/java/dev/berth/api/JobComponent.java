package dev.berth.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One part of a heterogeneous job. A field without a description is one that the Job then lacks: it gets its schema and its
 * rules from the {@link JobSpec}'s field of the same name.
 */
@ResourcePart
public record JobComponent(
        @JsonPropertyDescription("The value of its pods' label berth.dev/component. By default, its position, from 0.")
        @Size(max = 63)
        @Pattern(FieldPatterns.COMPONENT_NAME)
        @Nullable
        String name,

        @JsonPropertyDescription("The one partition that it runs in. By default, the job's.")
        @Pattern(FieldPatterns.NAME)
        @Nullable
        String partition,

        @JsonSerialize(using = NumberOrText.class) @Nullable String nodes,
        @Nullable Integer tasks,
        @Nullable Integer tasksPerNode,
        @Nullable Integer cpusPerTask,
        @Nullable String distribution,
        @Nullable Boolean exclusive,
        @Nullable String constraint,
        @Nullable String nodeList,
        @Nullable String excludeNodes,
        @Nullable String memoryPerNode,
        @Nullable String memoryPerCpu,
        @Nullable String memoryPerGpu,
        @Nullable Integer gpus,
        @Nullable Integer gpusPerNode,
        @Nullable Integer gpusPerTask,
        @Nullable String gpuType,

        @JsonPropertyDescription("The container image. By default, the job's.") @Size(min = 1, max = 1024) @Nullable
        String image,

        @JsonPropertyDescription("The program and its arguments. By default, the job's. A job with a script has none.")
        @Size(min = 1)
        @Nullable
        List<String> command,

        @JsonPropertyDescription(
                "Environment variables, which are added to the job's, and replace those of the same name.")
        @Nullable
        List<Variable> env,

        @JsonPropertyDescription("A pod template, merged over the job's.")
        @ValidationRule(
                value = "!has(self.spec) || !has(self.spec.priorityClassName)",
                message = "spec.priorityClassName may not be set: a job's priority comes from its QOS")
        @Nullable
        PodTemplate template) {

    public static final int MAX_PER_JOB = 16;

    /** The spec of a plain job that is like this component, apart from its template. */
    public JobSpec specIn(JobSpec job) {
        return specIn(job, job.image(), null);
    }

    /** The same, with its image unless it names one, and with this template. */
    public JobSpec specIn(JobSpec job, @Nullable String defaultImage, @Nullable PodTemplate merged) {
        Map<String, @Nullable Object> changes = new HashMap<>(RecordFields.presentIn(this));
        changes.put("components", null);
        changes.put("image", image != null ? image : defaultImage);
        changes.put("template", merged);
        changes.put(
                "env",
                Stream.of(job.env(), env)
                        .filter(Objects::nonNull)
                        .flatMap(List::stream)
                        .toList());
        return RecordFields.copy(job, changes);
    }
}
