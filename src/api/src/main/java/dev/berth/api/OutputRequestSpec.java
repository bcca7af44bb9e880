package dev.berth.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;

@ResourcePart
public record OutputRequestSpec(
        @JsonPropertyDescription(
                "The SHA-256 digest, in hexadecimal, of a random key that the caller shows the operator.")
        @Required
        @Pattern(FieldPatterns.SHA_256)
        String keyDigest) {}
