package dev.berth.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.Http;
import dev.berth.testkit.Io;
import dev.berth.testkit.Subprocess;
import dev.berth.testkit.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Builds a release of the last commit for both architectures, on Debian's Java, and pushes it to a registry on loopback
 * as the documentation says. It needs Debian on amd64, as root.
 */
class ImageSuite {
    private static final List<String> ARCHITECTURES = List.of("amd64", "arm64");
    private static final Map<Integer, String> ELF_MACHINES = Map.of(62, "amd64", 183, "arm64");
    private static final byte[] ELF = {0x7f, 'E', 'L', 'F'};
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    static Path home;

    private static Process registry;
    private static String image;

    @BeforeAll
    static void releaseAndPush() throws IOException {
        String host = "127.0.0.1:" + Io.freePort();
        registry = new ProcessBuilder(
                        Tools.named("crane"),
                        "registry",
                        "serve",
                        "--address",
                        host,
                        "--disk",
                        Files.createDirectory(home.resolve("registry")).toString())
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("registry.log").toFile())
                .start();
        await().ignoreExceptions()
                .until(() -> Http.get(URI.create("http://" + host + "/v2/")).statusCode() == 200);

        sh("git clone --quiet '%s' clone".formatted(Checkout.path("")));
        for (String architecture : ARCHITECTURES) {
            sh("clone/hack/debian-java-image %1$s base.tar && crane push base.tar %2$s/java:%1$s"
                    .formatted(architecture, host));
        }
        sh("crane index append --tag %1$s/java:17 --manifest %1$s/java:amd64,%1$s/java:arm64".formatted(host));
        sh(
                "MAVEN_OPTS=-Djib.allowInsecureRegistries=true clone/hack/release --base %1$s/java:17 --repository %1$s/berth"
                        .formatted(host));

        String push = Files.readAllLines(Checkout.path("docs/administrators/install.md")).stream()
                .filter(line -> line.startsWith("skopeo copy"))
                .findFirst()
                .orElseThrow();
        sh("cd clone/dist && shasum --check SHA256SUMS && " + push + " --dest-tls-verify=false --insecure-policy");
        image = Files.readString(home.resolve("clone/dist/IMAGE")).strip();
        for (String architecture : ARCHITECTURES) {
            sh("mkdir %1$s && crane export --platform linux/%1$s %2$s - | tar -xC %1$s".formatted(architecture, image));
        }
    }

    @AfterAll
    static void stop() {
        if (registry != null) {
            registry.destroy();
        }
    }

    @Test
    void oneNameHasBothArchitecturesAndItsTagFollowsFromItsDigest() throws IOException {
        assertThat(JSON.readTree(sh("crane manifest " + image)).findValuesAsText("architecture"))
                .isEqualTo(ARCHITECTURES);
        assertThat(sh("crane digest " + image)).startsWith("sha256:" + image.substring(image.lastIndexOf('-') + 1));
        assertThat(sh("helm template berth clone/dist/berth-*.tgz")).contains("image: \"" + image + "\"");
    }

    @Test
    void jibPushesBothArchitecturesFromACheckout() throws IOException {
        String host = image.substring(0, image.indexOf('/'));
        sh(("cd clone && ./mvnw --quiet -pl src/image jib:build -Dimage=%1$s/direct -Dimage.base=%1$s/java:17"
                        + " -Djib.allowInsecureRegistries=true -Djib.disableUpdateChecks")
                .formatted(host));

        assertThat(JSON.readTree(sh("crane manifest " + host + "/direct")).findValuesAsText("architecture"))
                .containsExactlyInAnyOrderElementsOf(ARCHITECTURES);
    }

    @Test
    void theArchiveIsAlsoOneOfDockersWithTheImageForAmd64() throws IOException {
        String config = sh("skopeo inspect --config docker-archive:$(ls clone/dist/berth-image-*.tar):" + image);

        assertThat(JSON.readTree(config).get("rootfs"))
                .isEqualTo(JSON.readTree(sh("crane config --platform linux/amd64 " + image))
                        .get("rootfs"));
    }

    @ParameterizedTest
    @FieldSource("ARCHITECTURES")
    void everyProgramAndLibraryIsOfTheImagesArchitecture(String architecture) throws IOException {
        Set<String> ofFiles = new HashSet<>();
        Map<String, Set<String>> inJars = new HashMap<>();
        for (Path file : files(architecture)) {
            architectureOf(Files.newInputStream(file)).ifPresent(ofFiles::add);
            if (file.toString().endsWith(".jar")) {
                noteNativeLibraries(file, inJars);
            }
        }

        assertThat(JSON.readTree(sh("crane config --platform linux/" + architecture + " " + image))
                        .get("architecture")
                        .asText())
                .isEqualTo(architecture);
        assertThat(ofFiles).containsExactly(architecture);
        assertThat(inJars)
                .containsKey("libsqlitejdbc.so")
                .allSatisfy((library, builds) -> assertThat(builds).as(library).contains(architecture));
    }

    @ParameterizedTest
    @FieldSource("ARCHITECTURES")
    void theSbomHasTheBaseAndEveryLibrary(String architecture) throws IOException {
        JsonNode sbom = JSON.readTree(sh("cat clone/dist/berth-image-*-" + architecture + ".cdx.json"));
        JsonNode commands = JSON.readTree(sh("cat clone/dist/berth-commands-*.cdx.json"));
        List<String> jars = files(architecture + "/opt/berth/lib").stream()
                .map(jar -> jar.getFileName().toString())
                .toList();

        assertThat(sbom.findValuesAsText("purl"))
                .anyMatch(purl -> purl.matches("pkg:deb/.*libc6@.*arch=" + architecture + ".*"))
                .anyMatch(purl -> purl.contains("/openjdk-17-jre-headless@"));
        assertThat(jarsIn(sbom)).containsAll(jars);
        assertThat(jarsIn(commands))
                .anyMatch(jar -> jar.contains("kotlin-stdlib"))
                .noneMatch(jar -> jar.contains("junit"));
        assertThat(jarsIn(sbom)).containsAll(jarsIn(commands));
    }

    /** The job's image is a static shell, so the command has only what the init container copied. */
    @Test
    void underAnEmulatorTheArmImageGivesAJobItsOwnJava() {
        String qemu = Tools.fromDebian("qemu-aarch64-static", "qemu-user-static");
        String output = sh("""
                cp -a arm64 init && mkdir -p init/proc job/proc job/dev job/bin && cp %1$s init/qemu && cp %1$s job/qemu
                within() { unshare --mount --net --pid --fork --root "$1" --mount-proc "${@:2}"; }
                within init /qemu /usr/bin/java -cp '/opt/berth/lib/main/*' dev.berth.agent.Installer /.berth
                mv init/.berth job && cp %2$s job/bin/sh && ln -s sh job/bin/cat
                sed -i 's|^exec |exec /qemu |' job/.berth/bin/squeue
                within job /.berth/bin/squeue --version
                """.formatted(qemu, Tools.fromDebian("busybox", "busybox-static")));

        assertThat(output).startsWith("slurm ");
    }

    /** Each Maven library, under the name that Quarkus gives its jar. */
    private static List<String> jarsIn(JsonNode sbom) {
        return sbom.get("components").findValuesAsText("purl").stream()
                .filter(purl -> purl.startsWith("pkg:maven/"))
                .map(purl -> purl.replaceFirst("pkg:maven/(.+)/(.+)@([^?]+).*", "$1.$2-$3.jar"))
                .toList();
    }

    private static void noteNativeLibraries(Path jar, Map<String, Set<String>> builds) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry :
                    zip.stream().filter(it -> it.getName().endsWith(".so")).toList()) {
                architectureOf(zip.getInputStream(entry))
                        .ifPresent(builds.computeIfAbsent(
                                Path.of(entry.getName()).getFileName().toString(), name -> new HashSet<>())::add);
            }
        }
    }

    /** Empty unless the stream, which it closes, is an ELF file. */
    private static Optional<String> architectureOf(InputStream file) throws IOException {
        try (file) {
            byte[] header = file.readNBytes(20);
            return header.length == 20 && Arrays.equals(header, 0, ELF.length, ELF, 0, ELF.length)
                    ? Optional.of(ELF_MACHINES.getOrDefault(Byte.toUnsignedInt(header[18]), "another"))
                    : Optional.empty();
        }
    }

    private static List<Path> files(String folder) throws IOException {
        try (Stream<Path> all = Files.walk(home.resolve(folder))) {
            return all.filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                    .toList();
        }
    }

    private static String sh(String lines) {
        String path = String.join(
                ":",
                System.getenv("PATH"),
                Path.of(Tools.named("crane")).getParent().toString(),
                Path.of(Tools.named("skopeo")).getParent().toString(),
                Path.of(Tools.path("helm")).getParent().toString());
        return Subprocess.run(
                        Map.of("PATH", path),
                        List.of("bash", "-eo", "pipefail", "-c", "cd \"$0\"; " + lines, home.toString()))
                .orThrow();
    }
}
