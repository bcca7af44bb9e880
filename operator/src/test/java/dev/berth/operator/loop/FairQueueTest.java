package dev.berth.operator.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairQueueTest {
    private final FairQueue<String> queue = new FairQueue<>();

    @Test
    void aLatecomerWaitsForOneOfAFloodOnly() {
        List.of("a1", "a2", "a3", "a4").forEach(item -> queue.add("a", item));
        List.of("b1", "b2").forEach(item -> queue.add("b", item));

        assertThat(Stream.generate(queue::take).limit(6)).containsExactly("a1", "b1", "a2", "b2", "a3", "a4");
    }

    @Test
    void aFlowThatComesBackJoinsAtTheEnd() {
        queue.add("a", "a1");
        queue.add("b", "b1");
        assertThat(queue.take()).isEqualTo("a1");

        queue.add("a", "a2");

        assertThat(Stream.generate(queue::take).limit(2)).containsExactly("b1", "a2");
    }
}
