package dev.berth.e2e.plane;

import dev.berth.testkit.Io;
import dev.berth.testkit.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.tls.HeldCertificate;

/** The server aiosmtpd, which takes mail only after STARTTLS and keeps it in a Maildir. */
final class SmtpServer implements AutoCloseable {
    private final int port = Io.freePort();
    private final HeldCertificate certificate =
            new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1").build();
    private final Path folder = Io.get(() -> Files.createTempDirectory(Path.of("target"), "mail"));
    private final Process server = Io.get(() -> new ProcessBuilder(
                    Tools.named("aiosmtpd"),
                    "--nosetuid",
                    "--listen=127.0.0.1:" + port,
                    "--tlscert=" + Files.writeString(folder.resolve("certificate"), certificate.certificatePem()),
                    "--tlskey=" + Files.writeString(folder.resolve("key"), certificate.privateKeyPkcs8Pem()),
                    "--class=aiosmtpd.handlers.Mailbox",
                    folder.resolve("box").toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start());

    /** What an operator needs to send here. */
    Map<String, String> settings() {
        return Map.of(
                "berth.monitoring.mail.host", "127.0.0.1",
                "berth.monitoring.mail.port", Integer.toString(port),
                "berth.monitoring.mail.from", "berth@example.org",
                "berth.monitoring.mail.domain", "example.org",
                "berth.monitoring.mail.authorities", certificate.certificatePem());
    }

    /** Each mail that the envelope addressed so, with its headers. */
    List<String> to(String address) {
        return Io.get(() -> {
            try (Stream<Path> files = Files.list(folder.resolve("box/new"))) {
                return files.map(file -> Io.get(() -> Files.readString(file)))
                        .filter(mail -> mail.contains("\nX-RcptTo: " + address + "\n"))
                        .toList();
            }
        });
    }

    @Override
    public void close() {
        server.destroy();
    }
}
