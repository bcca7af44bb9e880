package dev.berth.scheduler.fairshare;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.stream.LongStream;

/** The lengths of an owner's last runs under one time limit, as evidence of how much time its jobs need. */
final class RecentRuns {
    private static final int MOST = 10;
    private static final int ENOUGH = 3;

    private final long[] seconds = new long[MOST];
    private long count;

    private final Queue<Long> ofAnyOutcome = new ArrayDeque<>(MOST);

    /** Stands for just enough runs of this length. */
    static RecentRuns ofLongest(long longest) {
        var runs = new RecentRuns();
        Arrays.fill(runs.seconds, 0, ENOUGH, longest);
        runs.count = ENOUGH;
        return runs;
    }

    /** A run that did not succeed shows only that a job needs at least that long, so it lengthens the last one. */
    void add(long run, boolean succeeded) {
        int slot = (int) ((succeeded ? count : Math.max(0, count - 1)) % MOST);
        boolean replaces = succeeded && count > 0;
        seconds[slot] = replaces ? run : Math.max(run, seconds[slot]);
        count += succeeded ? 1 : 0;
        if (ofAnyOutcome.size() == MOST) {
            ofAnyOutcome.remove();
        }
        ofAnyOutcome.add(run);
    }

    /** Each as it was, whatever its outcome. A restart forgets them. */
    LongStream oldestFirst() {
        return ofAnyOutcome.stream().mapToLong(Long::longValue);
    }

    /** Empty until enough runs have succeeded. */
    OptionalLong longest() {
        return count < ENOUGH ? OptionalLong.empty() : Arrays.stream(seconds).max();
    }
}
