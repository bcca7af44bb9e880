package dev.berth.operator.loop;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/**
 * A queue of requests for each flow, served in turn, so that one flow's thousand requests do not hold up another's one.
 * Each flow may have only so many under way, as those queue ahead of others' in the client and in the API server.
 */
final class FairQueue {
    record Request(String flow, Runnable send) {}

    private final int mostUnderWay;
    private final Map<String, Queue<Request>> waiting = new LinkedHashMap<>();
    private final Multiset<String> underWay = HashMultiset.create();

    FairQueue(int mostUnderWay) {
        this.mostUnderWay = mostUnderWay;
    }

    synchronized void add(Request request) {
        waiting.computeIfAbsent(request.flow(), flow -> new ArrayDeque<>()).add(request);
    }

    /** The next request that may be sent. It is under way until it is {@link #done}. */
    synchronized Optional<Request> take() {
        return waiting.keySet().stream()
                .filter(flow -> underWay.count(flow) < mostUnderWay)
                .findFirst()
                .map(this::takeFrom);
    }

    synchronized void done(Request request) {
        underWay.remove(request.flow());
    }

    private Request takeFrom(String flow) {
        Queue<Request> requests = requireNonNull(waiting.remove(flow));
        Request first = requests.remove();
        if (!requests.isEmpty()) {
            waiting.put(flow, requests);
        }
        underWay.add(flow);
        return first;
    }
}
