package dev.berth.operator.loop;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class ThreadLoopTest {
    @Test
    void closingAwaitsTheRequestUnderWayAndSendsNoOther() throws InterruptedException {
        List<String> answered = new CopyOnWriteArrayList<>();
        var underWay = new CountDownLatch(1);

        try (var loop = new ThreadLoop(Clock.systemUTC(), 1, () -> {})) {
            for (String request : List.of("first", "second")) {
                loop.call(
                        "flow",
                        () -> {
                            underWay.countDown();
                            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(500));
                            return answered.add(request);
                        },
                        answer -> {},
                        failure -> {});
            }
            underWay.await();
        }

        assertThat(answered).containsExactly("first");
    }
}
