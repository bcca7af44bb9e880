package dev.berth.e2e.install;

import dev.berth.testkit.Checkout;
import dev.berth.testkit.Subprocess;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A copy of a release's files, as a download leaves them. */
record Release(Path folder) {
    private static final String BUILD = """
            git clone --quiet --no-checkout "$1" "$2" && cd "$2" && git checkout --quiet "$3" &&
              hack/release --local-java --repository registry.example.com/berth &&
              mkdir -p "${4%/*}" && mv dist "$4.part" && mv "$4.part" "$4" && rm -rf "$2"
            """;

    /** Builds the commit in a clone, unless target/releases still has that build, and copies it to a new folder. */
    static Release of(String revision, Path folder) {
        String checkout = Checkout.path("").toString();
        String commit = Subprocess.run("git", "-C", checkout, "rev-parse", "--verify", revision + "^{commit}")
                .orThrow()
                .strip();
        Path built = Checkout.path("target/releases/" + commit);
        if (!Files.exists(built)) {
            Subprocess.run("bash", "-c", BUILD, "build", checkout, folder + "-clone", commit, built.toString())
                    .orThrow();
        }
        Subprocess.run("cp", "-R", built.toString(), folder.toString()).orThrow();
        return new Release(folder);
    }

    Path file(String glob) throws IOException {
        try (DirectoryStream<Path> matches = Files.newDirectoryStream(folder, glob)) {
            return matches.iterator().next();
        }
    }

    /** Gives a new folder with what the archive has in its top folder. */
    Path unpack(String glob) throws IOException {
        Path target = Files.createTempDirectory(folder.getParent(), "unpacked");
        Subprocess.run("tar", "-xzf", file(glob).toString(), "--strip-components=1", "-C", target.toString())
                .orThrow();
        return target;
    }

    void installCommands(Path prefix) throws IOException {
        Subprocess.run(unpack("berth-commands-*.tar.gz") + "/install", prefix.toString())
                .orThrow();
    }
}
