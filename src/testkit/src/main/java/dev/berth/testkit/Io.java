package dev.berth.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Random;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plumbing for code in which any I/O failure simply fails the test. */
public final class Io {
    interface Action {
        void run() throws IOException, InterruptedException;
    }

    public interface Source<T> {
        T get() throws IOException, InterruptedException;
    }

    static final ThreadFactory DAEMON_THREADS = task -> {
        Thread thread = new Thread(task, "testkit");
        thread.setDaemon(true);
        return thread;
    };

    private static final int FIRST_PORT = 11_000;
    private static final int PORTS = 18_000;
    private static final AtomicInteger NEXT_PORT = new AtomicInteger(new Random().nextInt(PORTS));

    private Io() {}

    public static <T> T get(Source<T> source) {
        try {
            return source.get();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    static void run(Action action) {
        get(() -> {
            action.run();
            return true;
        });
    }

    /** One below the range of outgoing connections, which could take it before the caller listens. */
    public static int freePort() {
        return IntStream.generate(() -> FIRST_PORT + NEXT_PORT.getAndIncrement() % PORTS)
                .limit(PORTS)
                .filter(Io::isFree)
                .findFirst()
                .orElseThrow();
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    static void deleteTree(Path folder) {
        run(() -> {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        });
    }
}
