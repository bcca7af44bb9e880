package dev.berth.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Many attempts, which a status stores as one short text. Either form is made from the other only when it is asked for,
 * since most who read a Job never look at its attempts.
 */
public final class PackedAttempts {

    private volatile @Nullable List<AttemptRecord> attempts;
    private volatile @Nullable String text;

    PackedAttempts(List<AttemptRecord> attempts) {
        this.attempts = attempts;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public PackedAttempts(String text) {
        this.text = text;
    }

    List<AttemptRecord> attempts() {
        List<AttemptRecord> known = attempts;
        if (known == null) {
            known = AttemptColumns.unpack(requireNonNull(text)).attempts();
            attempts = known;
        }
        return known;
    }

    /** The stored form. */
    @JsonValue
    @Override
    public String toString() {
        String known = text;
        if (known == null) {
            known = AttemptColumns.of(requireNonNull(attempts)).pack();
            text = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PackedAttempts packed && attempts().equals(packed.attempts());
    }

    @Override
    public int hashCode() {
        return attempts().hashCode();
    }
}
