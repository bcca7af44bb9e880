package dev.berth.crdgen;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.berth.api.FieldPatterns;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaPropsOrArray;
import java.util.Map;
import java.util.Optional;

/**
 * Begins each pattern with words for what it takes. The API server refuses a mismatch by quoting the pattern, and runs no
 * rule that could explain it while the object has a fault of another kind.
 */
final class PatternWording {

    /** They become part of a regular expression, and so have none of its brackets or repeats. */
    private static final Map<String, String> WORDS = Map.ofEntries(
            entry(FieldPatterns.DURATION, "a duration such as 90s, 1h30m, 4:00:00, 2-00:00:00 or UNLIMITED"),
            entry(FieldPatterns.MEMORY, "a size with a unit, such as 512Mi or 64Gi"),
            entry(FieldPatterns.TIME, "a time such as 2027-01-04T18:00:00Z"),
            entry(FieldPatterns.NAME, "a name of lower-case letters, digits, dots and hyphens"),
            entry(FieldPatterns.NAMES, "up to 16 names in lower case, with commas between them and no spaces"),
            entry(FieldPatterns.NODES, "a number from 1 to 9999, or a range such as 2-4"),
            entry(FieldPatterns.ARRAY, "indexes such as 0-99, 1,3,5 or 0-999:2%10"),
            entry(FieldPatterns.INDEXES, "the word failed, or indexes such as 0-99 or 1,3,5"),
            entry(FieldPatterns.DEPENDENCY, "a dependency such as afterok:prepare, afterany:12:13 or singleton"),
            entry(FieldPatterns.DISTRIBUTION, "block, cyclic, or plane= with a number"),
            entry(FieldPatterns.SIGNAL, "a signal such as USR1, SIGTERM or 10"),
            entry(
                    FieldPatterns.WARNING_SIGNAL,
                    "a signal and its seconds before the limit, such as USR1@60 or B:TERM@300"),
            entry(
                    FieldPatterns.COMPONENT_NAME,
                    "a name of lower-case letters, digits and hyphens that begins with a letter"),
            entry(FieldPatterns.USER_ALIAS, "a login name of up to 32 letters, digits, dots, hyphens and underscores"),
            entry(FieldPatterns.VARIABLE_NAME, "a name of ASCII characters other than ="),
            entry(FieldPatterns.SHA_256, "a SHA-256 in 64 lower-case hexadecimal digits"));

    private PatternWording() {}

    static void addTo(JSONSchemaProps schema) {
        String pattern = schema.getPattern();
        if (pattern != null) {
            String words = requireNonNull(WORDS.get(pattern), "PatternWording has no words for " + pattern);
            // What is repeated zero times matches at any place.
            schema.setPattern("(" + words + "){0}" + pattern);
        }
        schema.getProperties().values().forEach(PatternWording::addTo);
        Optional.ofNullable(schema.getItems())
                .map(JSONSchemaPropsOrArray::getSchema)
                .ifPresent(PatternWording::addTo);
    }
}
