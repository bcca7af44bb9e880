package dev.berth.operator.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.operator.loop.FairQueue.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairQueueTest {
    private final FairQueue queue = new FairQueue(3);
    private final List<String> sent = new ArrayList<>();

    @Test
    void aLatecomerWaitsForOneOfAFloodOnly() {
        add("a1", "a2", "a3", "b1", "b2");

        sendAll();

        assertThat(sent).containsExactly("a1", "b1", "a2", "b2", "a3");
    }

    @Test
    void aFlowThatComesBackJoinsAtTheEnd() {
        add("a1", "b1");
        queue.take().orElseThrow().send().run();
        add("a2");

        sendAll();

        assertThat(sent).containsExactly("a1", "b1", "a2");
    }

    @Test
    void aFlowWithItsMostUnderWayWaitsForOneOfThemAndHoldsUpNoOther() {
        add("a1", "a2", "a3", "a4", "a5");
        Request first = sendAll().get(0);
        add("b1");
        sendAll();

        queue.done(first);
        sendAll();

        assertThat(sent).containsExactly("a1", "a2", "a3", "b1", "a4");
    }

    /** Each request's first letter is its flow. */
    private void add(String... requests) {
        Stream.of(requests).forEach(name -> queue.add(new Request(name.substring(0, 1), () -> sent.add(name))));
    }

    private List<Request> sendAll() {
        List<Request> taken = Stream.generate(queue::take)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        taken.forEach(request -> request.send().run());
        return taken;
    }
}
