package dev.berth.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import org.jspecify.annotations.Nullable;

/** An environment variable. Unlike Fabric8's type, it has a schema that refuses what a pod would. */
@ResourcePart
public record Variable(
        @JsonPropertyDescription("The variable's name.") @Required @Pattern(FieldPatterns.VARIABLE_NAME)
        String name,

        @JsonPropertyDescription("Its value. Quote a number.") @Nullable
        String value,

        @JsonPropertyDescription("Where its value comes from, as in a container.") @Nullable
        EnvVarSource valueFrom) {}
