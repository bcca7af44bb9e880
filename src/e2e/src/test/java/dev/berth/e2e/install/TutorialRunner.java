package dev.berth.e2e.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.berth.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Types the console blocks of the tutorial into a terminal, and checks that each answer ends as the page shows it. */
final class TutorialRunner {
    private static final Pattern BLOCK = Pattern.compile("(?s)```console\n(.*?)```");
    private static final Pattern EXCHANGE = Pattern.compile("(?m)^[$>] (.*)\n((?:[^$>].*\n)*)");

    /** The page's job IDs. Each stands for whichever real one first appears in its place. */
    private static final Pattern JOB_ID = Pattern.compile("\\b10[1-9]\\b");

    /** What differs from run to run, each with the text that stands for all of its kind. */
    private static final Map<String, String> VARYING = Map.of(
            "\\bnode[0-9]\\b", "NODE",
            "-[a-z0-9]{8}-[0-9a-f]{8}-", "-POD-",
            "(?<= )[0-9]:[0-9]{2}(?= )", "ELAPSED",
            "\\b[0-9]+K\\b", "SIZE");

    /** A reader runs these again until the job has got far enough. */
    private static final Pattern LOOKS = Pattern.compile("(squeue|sstat|sacct|cat slurm-|cat chain.log).*");

    private static final Pattern GREETING = Pattern.compile("BusyBox v.*\nEnter 'help'.*");
    private static final String CTRL_C = "^C\n";

    private final TerminalSession screen;
    private final Map<String, String> realIds = new HashMap<>();

    private TutorialRunner(TerminalSession screen) {
        this.screen = screen;
    }

    static void followInLoginPod(InteractiveExample site) throws IOException {
        followPart(0, site.logIn("sh"));
    }

    /** The last part is typed outside the cluster, in a folder and with the commands of this machine. */
    static void followFromOutside(Path folder, Path kubeconfig, Path commands) throws IOException {
        String path = "PATH=" + commands + ":" + System.getenv("PATH");
        followPart(
                1,
                new TerminalSession(
                        List.of("env", "-C", folder.toString(), "KUBECONFIG=" + kubeconfig, path, "PS1=$ ", "sh")));
    }

    private static void followPart(int part, TerminalSession screen) throws IOException {
        try (screen) {
            String page = Files.readString(Checkout.path("docs/users/tutorial.md"))
                    .split("## From your own machine", 2)[part];
            assertThat(new TutorialRunner(screen).follow(page))
                    .isPositive()
                    .isEqualTo(
                            page.lines().filter(line -> line.matches("[$>] .*")).count());
        }
    }

    /** Gives the number of lines that it typed. */
    private int follow(String page) throws IOException {
        List<MatchResult> exchanges = BLOCK.matcher(page)
                .results()
                .flatMap(block -> EXCHANGE.matcher(block.group(1)).results())
                .toList();
        for (MatchResult exchange : exchanges) {
            type(withRealIds(exchange.group(1)), exchange.group(2));
        }
        return exchanges.size();
    }

    private void type(String line, String shown) throws IOException {
        if (shown.endsWith(CTRL_C)) {
            screen.press(line + "\r");
            screen.awaitAnswer(shown.replace(CTRL_C, "")::equals);
            screen.press("\u0003");
            screen.awaitPrompt();
        } else if (LOOKS.matcher(line).matches()) {
            await().pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(500))
                    .pollInSameThread()
                    .atMost(Duration.ofMinutes(2))
                    .untilAsserted(() -> check(screen.enter(line), shown));
        } else {
            check(screen.enter(line), shown);
        }
    }

    private void check(String answer, String shown) throws IOException {
        String printed = GREETING.matcher(answer.substring(0, answer.lastIndexOf('\n') + 1))
                .replaceAll("");
        assertThat(printed).as(screen.text()).doesNotContain("error", "not found");
        String expected = plain(shown);
        List<String> ids = new ArrayList<>();
        String pattern = JOB_ID.matcher(Pattern.quote(expected)).replaceAll(id -> {
            ids.add(id.group());
            return Matcher.quoteReplacement("\\E(" + realIds.getOrDefault(id.group(), "[0-9]+") + ")\\Q");
        });
        Matcher real = Pattern.compile("(^| )" + pattern + "$").matcher(plain(printed));
        assertThat(expected.isEmpty() || real.find())
                .as("%s%n%nends with%n%n%s", screen.text(), shown)
                .isTrue();
        for (int i = 0; i < ids.size(); i++) {
            realIds.put(ids.get(i), real.group(i + 2));
        }
    }

    private String withRealIds(String line) {
        return JOB_ID.matcher(line).replaceAll(id -> realIds.getOrDefault(id.group(), id.group()));
    }

    private static String plain(String text) {
        String plain = text.replaceAll("\\s+", " ").strip();
        for (Map.Entry<String, String> varying : VARYING.entrySet()) {
            plain = plain.replaceAll(varying.getKey(), varying.getValue());
        }
        return plain;
    }
}
