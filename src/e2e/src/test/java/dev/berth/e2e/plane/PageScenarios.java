package dev.berth.e2e.plane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.berth.api.ActionRequest;
import dev.berth.api.Berth;
import dev.berth.api.JobState;
import dev.berth.query.Routes;
import dev.berth.query.UsageCsv;
import dev.berth.testkit.ControlPlane;
import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;

/** The web page in Chromium, reached through {@code berth dashboard}. Its pictures are left in target/screenshots. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PageScenarios {
    private static final String OVERLAPPING_BARS = """
            const bars = [...document.querySelectorAll('a.bar')].map(bar => [bar.ariaLabel, bar.getBoundingClientRect()]);
            const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1;
            return bars.flatMap(([name, a], place) => bars.slice(0, place)
                .filter(([, b]) => shared(a, b, 'left', 'right') && shared(a, b, 'top', 'bottom'))
                .map(([other]) => `${name} over ${other}`));
            """;

    private static final String CLIPPED = """
            return [...document.querySelectorAll('main :is(table, td, .job, .card, .state, dd)')]
                .filter(it => it.scrollWidth > it.clientWidth + 1 && it.clientWidth > 0
                    || it.getBoundingClientRect().right > innerWidth)
                .map(it => it.innerText);
            """;

    private final BusyCluster cluster;
    private Path cache;
    private DashboardCommand command;
    private URI page;
    private Browser browser;

    PageScenarios(BusyCluster cluster) {
        this.cluster = cluster;
    }

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        cache = folder;
        command = startCommand();
        browser = new Browser();
        page = command.page();
    }

    @AfterAll
    void stop() {
        command.close();
        if (browser != null) {
            browser.close();
        }
    }

    private DashboardCommand startCommand() throws IOException {
        return DashboardCommand.start(
                cluster.site.plane().kubeconfig(),
                cache,
                Map.of("BERTH_URL", cluster.api.base().toString()));
    }

    @BeforeEach
    void reset() {
        browser.resize(1280, 900);
        browser.open(URI.create("about:blank"), "");
        browser.errors();
    }

    @Test
    void thePlanDrawsTheReservationAndTheGapsThatBackfillFills() {
        browser.resize(1100, 900);
        browser.open(page, "plan?partition=gpu&hours=8");

        Rectangle wide = browser.find(".bar.reserved[tabindex='0']").getRect();
        assertThat(browser.texts(".bar.reserved")).containsOnly("pretrain");
        assertThat(browser.texts(".bar.backfilled")).containsOnly("evaluate", "cryo-em", "notebook", "export");
        assertThat(browser.texts(".bar.forecast")).contains("finetune");
        assertThat(browser.texts(".bar.window")).containsExactly("firmware (maintenance)");
        Rectangle backfill =
                browser.find(".bar.backfilled[aria-label*=evaluate]").getRect();
        assertThat(backfill.x + backfill.width).isBetween(wide.x - 50, wide.x);
        assertThat((List<?>) browser.run(OVERLAPPING_BARS)).isEmpty();
        browser.screenshot("plan-gpu");
        browser.screenshot("plan", ".legend", ".chart");
    }

    @Test
    void thePlanGroupsNodesByDomain() {
        browser.open(page, "plan?partition=cpu");

        assertThat(browser.awaitTexts(".domains li", domains -> !domains.isEmpty()))
                .containsExactly("east/r9", "east/r10");
        assertThat(browser.find(".domains li:last-child").getRect().y)
                .isCloseTo(browser.find(".nodes li:nth-child(3)").getRect().y, within(4));
        browser.screenshot("plan-domains");
        browser.open(page, "plan?search=east/r9");
        assertThat(browser.awaitTexts(".nodes bdi", nodes -> nodes.size() == 2)).containsExactly("cpu-01", "cpu-02");
    }

    @Test
    void everyViewFitsAWideAndANarrowScreenAndLoadsNothingFromOutside() {
        Map<String, String> views = Map.of(
                "plan",
                "protein-fold",
                "queue",
                "Dependency",
                "queue?show=running",
                "Time used",
                "jobs/" + cluster.id("finetune"),
                "Fair share",
                "partitions",
                "96 of 96",
                "shares",
                "alice",
                "usage?by=type",
                "h100",
                "history?state=FAILED",
                "crash");
        views.forEach((view, text) -> {
            browser.resize(1280, 900);
            browser.open(page, view);
            browser.awaitText(text);
            for (int width : List.of(1280, 920, 390)) {
                browser.resize(width, 900);
                assertThat(browser.run("return document.documentElement.scrollWidth <= innerWidth"))
                        .as("%s fits in %d pixels", view, width)
                        .isEqualTo(true);
                assertThat((List<?>) browser.run(CLIPPED))
                        .as("clipped in %s at %d pixels", view, width)
                        .isEmpty();
                browser.screenshot(view.replaceAll("/.*|\\?(show|state|by)", "").replace('=', '-') + "-" + width);
            }
            assertThat((List<?>) browser.run("return performance.getEntriesByType('resource').map(it => it.name)"))
                    .isNotEmpty()
                    .allMatch(address -> address.toString().startsWith(page.toString()));
        });
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void aJobNamedWithHtmlIsShownAsText() {
        for (String view : List.of("plan", "queue?show=running", "jobs/" + cluster.id("markup"))) {
            browser.open(page, view);
            browser.awaitText(BusyCluster.MARKUP);
            assertThat(browser.texts("main :is(img, b, script)")).isEmpty();
        }
        browser.awaitText("<script>alert(1)</script>");
        // Simulated nodes have no logs.
        assertThat(browser.errors()).allMatch(error -> error.contains("/api/v1/output?"));
    }

    @Test
    void theKeyboardLeadsFromThePlanToAJobsExplanation() {
        browser.open(page, "plan?partition=gpu");
        browser.awaitText("pretrain");

        browser.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB);
        Rectangle first = browser.focused().getRect();
        assertThat(browser.awaitTexts(".caption", texts -> !texts.isEmpty()).get(0))
                .contains("Running for");
        browser.press(Keys.ARROW_RIGHT);
        assertThat(browser.focused().getRect().x).isGreaterThan(first.x);
        for (int presses = 0; presses < 40 && !browser.focused().getText().equals("pretrain"); presses++) {
            browser.press(Keys.TAB);
        }
        browser.press(Keys.ENTER);

        assertThat(browser.awaitText("Why it waits")).contains("Resources", "Reserved", "QOS 100,000 of 100,000");
        browser.click("Show in the plan");
        browser.awaitTexts(".nodes li", nodes -> nodes.size() == 9);
        assertThat(browser.texts(".bar.marked")).containsOnly("pretrain");
    }

    @Test
    void aJobIsFollowedLiveFromTheQueueIntoHistory() {
        browser.open(page, "queue");
        browser.find("[name=search]").sendKeys("LATE");
        browser.awaitText("No such job waits");

        TestPartition.Handle job = cluster.box.submit("latecomer", "hold: true");
        browser.awaitText("JobHeldUser");
        assertThat(browser.focused().getDomProperty("value")).isEqualTo("LATE");
        browser.click("latecomer");
        browser.awaitText("Why it waits");
        long id = job.status().id();
        job.delete();

        browser.open(page, "jobs/" + id);
        browser.awaitText("latecomer Cancelled");
        browser.open(page, "jobs/987654");
        browser.awaitText("There is no job 987654.");
    }

    @Test
    void anArrayNamesItsFailedTaskAndHistoryHasEachTaskOnce() {
        TestPartition.Handle array =
                cluster.box.submit("sweep150", "array: '1-150%1'").running();
        long id = array.status().id();
        cluster.site.nodes().exit(array.lastPod(), 3);
        array.awaitStatus(status -> status.array().failed() == 1);
        // The end of a task that never ran is in whole seconds.
        long failedAt = Instant.now().getEpochSecond();
        TestPartition.until("the next second", () -> Instant.now().getEpochSecond() > failedAt);
        array.cancel();
        array.awaitState(JobState.FAILED);

        browser.open(page, "jobs/" + id);
        assertThat(browser.awaitText("Tasks that did not succeed"))
                .contains(id + " sweep150 Failed", "Unsuccessful tasks 1");

        browser.open(page, "history?name=sweep150");
        List<String> tasks = new ArrayList<>(browser.awaitTexts("td.lead", rows -> rows.size() == 100));
        browser.click("Older");
        tasks.addAll(browser.awaitTexts("td.lead", rows -> rows.size() == 50));
        assertThat(tasks).doesNotHaveDuplicates().last().asString().startsWith(id + "_1 ");
        assertThat(browser.texts(".pager a")).containsExactly("Newest");

        array.delete();
        TestPartition.until(
                "the Job is gone",
                () -> cluster.api.rows(Routes.JOBS + "?id=" + id).isEmpty());
        browser.open(page, "jobs/" + id);
        assertThat(browser.awaitText("and more")).contains(id + " sweep150 Failed");
    }

    @Test
    void anArrayIsFailedThoughItsLastTasksSucceeded() {
        TestPartition.Handle array = cluster.box.run("mixed", "sleep 9999", "array: 1-2");
        long id = array.awaitStatus(status -> status.attempts().stream()
                                .filter(attempt -> attempt.startedAt() != null)
                                .count()
                        == 2)
                .id();
        array.pods()
                .forEach(pod -> cluster.site
                        .nodes()
                        .exit(
                                pod,
                                TestPartition.variables(pod)
                                                .get("SLURM_ARRAY_TASK_ID")
                                                .equals("1")
                                        ? 3
                                        : 0));
        array.awaitState(JobState.FAILED);

        browser.open(page, "jobs/" + id);

        assertThat(browser.awaitText("Tasks that did not succeed"))
                .contains(id + " mixed Failed", "Unsuccessful tasks 1 Submitted");
    }

    @Test
    void theCommandAnswersOnlyAtItsOwnAddress() {
        assertThat(new ApiClient(page).send("api/v1/jobs").statusCode()).isEqualTo(200);
        assertThat(new ApiClient(page).send("/api/v1/jobs").statusCode()).isEqualTo(404);
    }

    @Test
    void neitherAddressActsForAnotherSite() {
        TestPartition.Handle job = cluster.box.submit("guarded", "hold: true");
        String address = "kubernetes/apis/berth.dev/v1/namespaces/%s/jobs/guarded".formatted(cluster.box.name);
        String bearer = "Bearer " + tokenOf("root", "system:masters");
        try {
            for (URI base : List.of(page, cluster.exposed)) {
                String comment = Integer.toString(base.getPort());
                String patch = "[{\"op\": \"add\", \"path\": \"/spec/comment\", \"value\": \"%s\"}]".formatted(comment);
                var client = new ApiClient(base);

                client.patch(address, patch, "Authorization", bearer, "Sec-Fetch-Site", "cross-site");
                assertThat(job.get().getSpec().comment()).isNotEqualTo(comment);
                client.patch(address, patch, "Authorization", bearer, "Sec-Fetch-Site", "same-origin");
                assertThat(job.get().getSpec().comment()).isEqualTo(comment);
            }
        } finally {
            job.delete();
        }
    }

    @Test
    void aPartitionWithAllNodesDownSaysSoAndALongReasonCanBeRead() {
        String reason = "The fan is broken, and the vendor has been told. ".repeat(5) + "Ask the night shift.";
        ControlPlane plane = cluster.site.plane();
        plane.kubectl("annotate", "node/cpu-05", Berth.DRAIN_REASON_ANNOTATION + "=" + reason)
                .orThrow();
        cluster.policy("Partition", "spare", "nodeSelector: {matchLabels: {kubernetes.io/hostname: cpu-05}}");
        try {
            browser.resize(920, 900);
            browser.open(page, "partitions");
            browser.awaitTexts(
                    ".card",
                    cards -> cards.stream()
                            .anyMatch(card -> card.matches("spare.*All nodes down.* 0 busy, 0 idle, 1 down .*")));

            browser.open(page, "plan?search=night+shift");
            browser.awaitTexts("td", List.of("cpu-05", "Drained", reason)::equals);
            assertThat((List<?>) browser.run(CLIPPED)).isEmpty();
            browser.screenshot("plan-down");
        } finally {
            plane.kubectl("delete", "partition/spare").orThrow();
            plane.kubectl("annotate", "node/cpu-05", Berth.DRAIN_REASON_ANNOTATION + "-")
                    .orThrow();
        }
    }

    @Test
    void theExposedPageAsksForATokenThatMayListAllJobs() {
        String rbac = "{apiVersion: rbac.authorization.k8s.io/v1, metadata: {name: watch-jobs, namespace: physics}, ";
        String binding =
                "kind: %s, roleRef: {kind: ClusterRole, name: watch-jobs}, subjects: [{kind: Group, name: %s}]}";
        cluster.box.apply(
                rbac + "kind: ClusterRole, rules: [{apiGroups: [berth.dev], resources: [jobs], verbs: [list]}]}");
        cluster.box.apply(rbac + binding.formatted("RoleBinding", "physicists"));
        cluster.box.apply(rbac + binding.formatted("ClusterRoleBinding", "viewers"));
        browser.open(cluster.exposed, "plan");
        browser.awaitText("needs a Kubernetes token");

        browser.signIn("no-such-token");
        browser.awaitText("does not accept this token");
        browser.signIn(tokenOf("alice", "physicists"));
        browser.awaitText("may not see the queue of all namespaces");
        browser.screenshot("sign-in");
        browser.signIn(tokenOf("vera", "viewers"));
        browser.awaitText("pretrain");
        browser.open(cluster.exposed, "jobs/" + cluster.id("finetune"));
        browser.find("[name=Hold]").click();
        browser.awaitText("User \"vera\" cannot get");
        browser.find("header button").click();
        browser.awaitText("needs a Kubernetes token");
    }

    @Test
    void theButtonsActOnAJobAndOnOneTaskOfAnArray() {
        TestPartition.Handle array =
                cluster.box.submit("steered", "array: '1-4%1'").running();
        long id = array.status().id();

        browser.open(page, "jobs/" + id + "_3");
        browser.find("[name=Hold]").click();
        assertThat(browser.awaitText("JobHeldUser")).startsWith(id + "_3 steered Pending");
        assertThat(array.status().array().indexes()).containsEntry("Held", "3");
        browser.find("[name=Release]").click();
        array.awaitStatus(status -> !status.array().indexes().containsKey("Held"));

        browser.open(page, "jobs/" + id + "_1");
        browser.find("[name=Requeue]").click();
        assertThat(array.get().getSpec().requests())
                .extracting(ActionRequest::action)
                .containsExactly(ActionRequest.Action.RELEASE);
        browser.find("[name=yes]").click();
        array.awaitStatus(status -> status.restarts() == 1);

        browser.open(page, "jobs/" + id);
        browser.find("[name=Cancel]").click();
        browser.find("[name=yes]").click();
        array.awaitState(JobState.CANCELLED);
    }

    @Test
    void countsAndNamesLeadToExactlyWhatTheyCount() {
        browser.open(page, "partitions");
        assertThat(browser.awaitText("node down")).contains("0 idle, 1 down");
        WebElement waiting = browser.find("a[href*='partition=cpu&show=waiting']");
        String count = waiting.getText().split(" ", -1)[0];
        waiting.click();
        assertThat(browser.awaitText("share a row")).contains("Waiting " + count);

        browser.open(page, "plan?state=down");
        assertThat(browser.awaitText("Cordoned")).contains("cpu-05 Drained").doesNotContain("cpu-04");

        browser.open(page, "shares");
        browser.awaitText("Over share");
        assertThat(browser.texts("a.branch[href]")).contains("alice").doesNotContain("jobs without a user");
        browser.click("science");
        assertThat(browser.awaitText("climate")).contains("assemble").doesNotContain("pretrain");
        browser.open(page, "queue?user=physic");
        browser.awaitText("No such job waits");
    }

    @Test
    void aTaskIsFoundByEitherOfItsIdsAndShownInThePlan() {
        long id = cluster.id("assemble");
        for (String typed : List.of("+" + id + "+_3", Long.toString(id + 3))) {
            browser.open(page, "queue?search=" + typed);
            assertThat(browser.awaitTexts("td.lead", rows -> !rows.isEmpty())).containsExactly(id + "_3 assemble");
        }
        browser.open(page, "jobs/" + (id + 3));
        browser.awaitText(id + "_3 assemble");
        browser.click("Show in the plan");
        browser.find(".bar.marked[aria-label*=assemble]");

        browser.open(page, "history?search=+CRA+sh");
        assertThat(browser.awaitText("crash")).contains("3:0").doesNotContain("hello");
    }

    @Test
    void timesInMessagesAreLocalToo() {
        TestPartition.Handle job = cluster.box.submit("later", "notBefore: '2099-01-04T20:00:00Z'");
        long id = job.awaitReason("BeginTime").id();
        browser.setTimeZone("Asia/Kolkata");
        try {
            browser.open(page, "jobs/" + id);
            browser.awaitText("BeginTime");
            assertThat(browser.texts(".card p").get(0)).contains("Jan 5 2099, 01:30");
        } finally {
            browser.setTimeZone("");
            job.delete();
        }
    }

    @Test
    void backReturnsToTheSamePlaceAndTheSameLink() {
        browser.resize(1280, 300);
        browser.open(page, "queue");
        WebElement last = browser.find("tr:last-child a.job");
        String job = last.getText();
        browser.run("arguments[0].focus()", last);
        browser.run("return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
        Object scrolled = browser.run("return scrollY");
        browser.press(Keys.ENTER);
        browser.awaitText("Why it waits");

        browser.back();

        browser.awaitTexts("a:focus", List.of(job)::equals);
        assertThat(browser.run("return scrollY")).isEqualTo(scrolled).isNotEqualTo(0L);
        browser.run("const row = document.activeElement.closest('tr'); row.parentNode.prepend(row)");
        browser.awaitTexts("a:focus", List.of(job)::equals);
    }

    @Test
    void aFrozenOperatorIsReportedAndLinksOutlastTheCommand() throws IOException {
        command.close();
        command = startCommand();
        assertThat(command.page()).isEqualTo(page);
        browser.open(page, "shares");
        browser.awaitText("alice");

        cluster.site.operator().pause();
        try {
            assertThat(browser.awaitText("has not answered for 6 seconds")).contains("alice");
        } finally {
            cluster.site.operator().resume();
        }
        browser.awaitTexts(".live", texts -> !texts.isEmpty());
    }

    @Test
    void usageIsChartedAndSreportWritesTheSameCsv(@TempDir Path folder) {
        browser.open(page, "usage?measure=gpuSeconds");
        browser.awaitText("biology");
        assertThat(browser.texts(".bars a")).containsExactlyInAnyOrder("biology", "physics", "vision");
        browser.click("vision");
        browser.awaitTexts(".bars a", List.of("vision")::equals);
        browser.run(
                "URL.createObjectURL = blob => { window.saved = blob; return 'blob:' + location.origin }; HTMLAnchorElement.prototype.click = () => {}");
        browser.find("[name=csv]").click();
        TestPartition.until(
                "the file is saved", () -> browser.run("return !!window.saved").equals(true));
        assertThat(browser.run("return saved.text()").toString().lines())
                .hasSize(2)
                .first()
                .asString()
                .endsWith("\"GPU hours: h100\"");

        Instant until = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        InProcessCli login = InProcessCli.administrator(cluster.box, folder);
        login.environment.put("BERTH_URL", cluster.api.base().toString());
        assertThat(login.run("sreport --csv cluster AccountUtilizationByUser start=2020-01-01 end="
                                + until.toString().replace("Z", ""))
                        .succeeded()
                        .out())
                .contains("\"physics\",\"physics\",")
                .isEqualTo(cluster.api
                        .send(UsageCsv.ROUTE + "?from=2020-01-01T00:00:00Z&until=" + until)
                        .body());
    }

    private String tokenOf(String user, String group) {
        return Config.fromKubeconfig(
                        cluster.site.plane().kubeconfigFor(user, group).toFile())
                .getAutoOAuthToken();
    }
}
