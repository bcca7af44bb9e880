package dev.berth.testkit;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds the programs of a cluster: on PATH, else where hack/install-tools puts them. */
public final class Tools {
    private static final Path PREFIX =
            Path.of(requireNonNullElse(System.getenv("BERTH_TOOLS"), System.getenv("HOME") + "/.cache/berth/tools"));

    private Tools() {}

    /** The program's path. A missing one is installed, or the error says what to install. */
    public static String path(String program) {
        installUnlessFound(program);
        return find(program)
                .orElseThrow(() -> new IllegalStateException("Install " + program + " and put it on PATH"))
                .toString();
    }

    /** The path of a program that comes from Debian. If it is missing, root installs it, and others skip the test. */
    public static synchronized String fromDebian(String program, String debianPackage) {
        if (find(program).isEmpty()) {
            if (!System.getProperty("user.name").equals("root")) {
                String message = "This test needs %s, which only root can install: Debian has it in %s"
                        .formatted(program, debianPackage);
                System.err.println(message);
                Assumptions.abort(message);
            }
            Subprocess.run(Checkout.path("hack/install-tools").toString(), "debian", debianPackage)
                    .orThrow();
        }
        return find(program).orElseThrow().toString();
    }

    /** The path of a program that hack/install-tools keeps in a folder of its own, such as helm3. */
    public static synchronized String named(String name) {
        List<String> printed = Subprocess.run(
                        Checkout.path("hack/install-tools").toString(), name)
                .orThrow()
                .lines()
                .toList();
        return printed.get(printed.size() - 1);
    }

    static synchronized void installUnlessFound(String program) {
        if (find(program).isEmpty()) {
            Subprocess.run(Checkout.path("hack/install-tools").toString()).orThrow();
        }
    }

    private static Optional<Path> find(String program) {
        Stream<Path> onPath = Pattern.compile(File.pathSeparator)
                .splitAsStream(requireNonNullElse(System.getenv("PATH"), ""))
                .map(Path::of);
        return Stream.concat(onPath, Stream.of(PREFIX.resolve("bin")))
                .map(folder -> folder.resolve(program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
