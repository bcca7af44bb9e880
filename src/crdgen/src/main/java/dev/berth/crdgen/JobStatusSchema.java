package dev.berth.crdgen;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.api.model.apiextensions.v1.ValidationRule;
import io.fabric8.kubernetes.api.model.apiextensions.v1.ValidationRuleBuilder;
import java.util.List;
import java.util.Map;

/** Spares the API server work on each write of a Job's status, which is its largest part in running a job. */
final class JobStatusSchema {
    /** Only the status subresource can change the status, and it leaves the spec alone. */
    private static final String CHANGES_STATUS =
            "has(self.status) && (!has(oldSelf.status) || self.status != oldSelf.status)";

    private JobStatusSchema() {}

    static void arrange(JSONSchemaProps job) {
        JSONSchemaProps status = requireNonNull(job.getProperties().get("status"));
        // It has one writer, so nobody needs the owner of each field.
        status.setXKubernetesMapType("atomic");
        JSONSchemaProps progress = requireNonNull(status.getProperties().get("progress"));
        progress.setProperties(Map.of());
        progress.setXKubernetesPreserveUnknownFields(true);

        JSONSchemaProps spec = requireNonNull(job.getProperties().get("spec"));
        List<ValidationRule> acrossFields = spec.getXKubernetesValidations().stream()
                .filter(rule -> !rule.getRule().contains("oldSelf"))
                .toList();
        spec.getXKubernetesValidations().removeAll(acrossFields);
        // An optional oldSelf is untyped and never equals self, so a creation and an update need a rule each.
        job.setXKubernetesValidations(List.of(
                unless("oldSelf.hasValue()", acrossFields).withOptionalOldSelf().build(),
                unless(CHANGES_STATUS, acrossFields).build()));
    }

    /**
     * The server runs the spec's rules on every write, and copies the spec's whole schema for each field that one names.
     * Only a rule at the root can tell that there is no need. It gives the messages of all that fail.
     */
    private static ValidationRuleBuilder unless(String needless, List<ValidationRule> rules) {
        String allHold = rules.stream().map(rule -> "(" + rule.getRule() + ")").collect(joining(" && "));
        String faults = rules.stream()
                .map(rule -> "((%s) ? '' : '; %s')"
                        .formatted(rule.getRule(), wording(rule).replace("'", "\\'")))
                .collect(joining(" + "));
        return new ValidationRuleBuilder()
                .withRule("(%s) || [self.spec].all(self, %s)".formatted(needless, allHold))
                .withFieldPath(".spec")
                .withMessageExpression("[self.spec].map(self, (%s).substring(2))[0]".formatted(faults));
    }

    private static String wording(ValidationRule rule) {
        return rule.getFieldPath() == null ? rule.getMessage() : "spec" + rule.getFieldPath() + " " + rule.getMessage();
    }
}
