package dev.berth.operator.memory;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import org.jspecify.annotations.Nullable;

/** Gives one instance for equal values, to any thread. Nobody may change a value that has been through here. */
public final class SharedValues {
    private static final int LONGEST_SHORT_TEXT = 256;

    private static final Interner<Object> VALUES = Interners.newWeakInterner();

    /**
     * Short texts by their hash, each until another takes its place. Many, such as UIDs, occur only once, and an entry
     * in the interner would double their size.
     */
    private static final @Nullable String[] RECENT = new String[1 << 14];

    private SharedValues() {}

    @SuppressWarnings("unchecked") // An equal value is of the same type.
    public static <T> T of(T value) {
        return (T)
                (value instanceof String text && text.length() <= LONGEST_SHORT_TEXT
                        ? recent(text)
                        : VALUES.intern(value));
    }

    /** Strings are immutable, so a race costs no more than a second copy. */
    private static String recent(String text) {
        int place = text.hashCode() & (RECENT.length - 1);
        String known = RECENT[place];
        if (known != null && known.equals(text)) {
            return known;
        }
        RECENT[place] = text;
        return text;
    }
}
