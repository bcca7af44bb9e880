package dev.berth.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** How an attempt ended. With the state Pending, it never ran and the job simply waits again. */
@ResourcePart
public record Outcome(
        @JsonPropertyDescription("The job's state, unless it is requeued.") @Required
        JobState state,

        @JsonPropertyDescription("The cause in a word.") @Nullable
        String reason,

        @JsonPropertyDescription("The cause in plain words.") @Nullable
        String message,

        @JsonPropertyDescription("The exit code of the container main.") @Nullable
        Integer exitCode,

        @JsonPropertyDescription("The node that is to blame.") @Nullable
        String node) {

    public static Outcome of(JobState state, @Nullable String reason, @Nullable String message) {
        return new Outcome(state, reason, message, null, null);
    }

    public boolean is(EndReason cause) {
        return cause.word().equals(reason);
    }

    /** Whether the cluster ended the attempt, through no fault of the job. */
    public boolean interruption() {
        return state == JobState.NODE_FAIL || state == JobState.PREEMPTED;
    }

    /** Whether the attempt came to nothing, so that its task waits as if it had never been placed. */
    public boolean unplaced() {
        return state == JobState.PENDING && !is(EndReason.REQUEUED);
    }

    public Outcome withState(JobState other) {
        return new Outcome(other, reason, message, exitCode, node);
    }

    public Outcome withExitCode(@Nullable Integer code) {
        return new Outcome(state, reason, message, code, node);
    }

    public Outcome withoutMessage() {
        return new Outcome(state, reason, null, exitCode, node);
    }

    public Outcome cutTo(int length) {
        return message == null || message.length() <= length
                ? this
                : new Outcome(state, reason, message.substring(0, length) + "...", exitCode, node);
    }

    public Outcome blaming(String culprit) {
        return new Outcome(state, reason, message, exitCode, culprit);
    }
}
