package dev.berth.cli.recorded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.cli.Terminal;
import dev.berth.cli.json.Json;
import dev.berth.query.FactorsInfo;
import dev.berth.query.JobExplanation;
import dev.berth.query.JobId;
import dev.berth.query.JobRow;
import dev.berth.query.PendingInfo;
import dev.berth.query.ReservationInfo;
import dev.berth.query.Routes;
import dev.berth.query.RunInfo;
import dev.berth.query.State;
import dev.berth.query.Tres;
import dev.berth.query.UsageInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the recordings do not show: the calls of clients, Berth's own commands, and awkward input. */
class ListingTest {
    private FixtureServer server;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        server = new FixtureServer(folder);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            squeue --noheader -o %i,%t -t all -p gpu -u alice                  ; 7,R
            squeue --format=%i|%T --states=all --noheader --name failed        ; 2|FAILED
            squeue --noheader --format=%i,%t --job 6,12                        ; 12,PD 6,R
            squeue -h -j 8_[0,4-5] -o %i                                       ; 8_[4-5%2] 8_0
            squeue -h --notme -p gpu                                           ; ''
            squeue -h --notme -j 7,12 -o %i                                    ; 12
            squeue -h --running-over=1 -j 7,12 -o %i                           ; 7
            squeue -h --running-over=2 -o %i                                   ; ''
            squeue -h --running-under=2 -j 7,12 -o %i                          ; 7
            squeue -h -t S                                                     ; ''
            squeue -h -t R -S -l,i -o %i                                       ; 6 7 8_0 8_1
            sacct -X -P --clusters all -n --format=JobIdRaw,State --starttime 2026-12-25T16:00 --endtime now --name sweep ; 10|RUNNING 11|RUNNING 8|PENDING
            sacct -j 6 -n -X -o nodelist%-256                                  ; n[1-2]
            sacct -o JobID,State,NodeList --parsable2 -j 2 -j 15 -X            ; JobID|State|NodeList 2|FAILED|n1 15|PENDING|None assigned
            sacct -X --noheader --format=jobid,state%20 --job 1,9              ; 1 COMPLETED 9 CANCELLED
            sacct -nXu carol -o Account%20                                     ; chemistry chemistry
            sacct -nXa -s R -o jobid                                           ; 6 7 8_0 8_1
            sacct -nX -S 16:28:53 -E 16:28:56 -T -o jobid,elapsedraw -N n3 -k 30 ; 7 2
            sacct -nP -j 7 -X --units=M --delimiter=, -o reqmem,cputime        ; 4096M,00:04:24
            sacctmgr -n -s list user alice format=account%256                  ; physics
            sacctmgr -nP list assoc where account=chemistry format=user        ; carol dave
            sacctmgr -nP show tres                                             ; cpu||1 mem||2 node||4 billing||5 gres|gpu|1001
            sacctmgr -nP show tres type=gres format=name                       ; gpu
            sacctmgr -nP show qos where qos=normal format=name,MaxSubmitJobsPU,MaxTRESPerAcct,GrpMemory ; normal|||
            sacctmgr -nP show assoc where qos=normal user=carol format=Acct    ; chemistry
            sacctmgr -nP show assoc where qos=other                            ; ''
            sacct -nXP -j 7 -o Planned,Restarts,StdOut,StdErr                  ; 00:00:02|0|/run/cluster/home/alice/slurm-%j.out|
            squeue -h -j 7 --expand-patterns -O StdOut:50,StdErr               ; /run/cluster/home/alice/slurm-7.out (null)
            sshare -U --format Account%256 --noheader                          ; physics
            sinfo -h -o %D,%c,%N                                               ; 4,12,n[1-4]
            sinfo -h -t down -p gpu -o %P,%D,%t                                ; gpu,0,n/a
            scontrol show hostname n[1-2],x                                    ; n1 n2 x
            scontrol show hostlistsorted n10,n9                                ; n[9-10]
            """)
    void printsTheseWords(String line, String words) {
        assertThat(out(line.split(" +", -1)).strip().replaceAll("\\s+", " ")).isEqualTo(words);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "squeue -o %99999999999i",
                "squeue -i x",
                "squeue --json=v0.0.40",
                "seff 1.0",
                "squeue 12",
                "squeue -M nowhere",
                "sacct -S nope",
                "sacct -S now -E now-1hour",
                "sacct --units=X",
                "sacct -B",
                "sinfo -t nope",
                "sinfo -n n[1",
                "sacctmgr add user x",
                "sacctmgr show qos colour=red",
                "sreport",
                "scontrol",
                "explain",
                "explain nameless",
                "explain 99"
            })
    void badInputIsOneLine(String line) {
        Terminal.Result result = server.terminal(66).run(line.split(" ", -1));

        assertThat(result.exitCode()).isOne();
        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .hasLineCount(1)
                .startsWith(line.split(" ", -1)[0] + ": error: ")
                .doesNotContain("unexpected");
    }

    @ParameterizedTest
    @ValueSource(strings = {"squeue -o %j", "squeue --json", "sacct -P", "scontrol show job", "qstat", "qstat -f"})
    void controlCharactersNeverReachTheTerminal(String line) {
        server.show(new RecordedCluster(
                List.of(new Row(1, "\033[2J\u009b\nx", 0).runs("n1").build()), false));

        assertThat(out(line.split(" ", -1))).contains("[2J").doesNotContain("\033", "\u009b", "\nx");
    }

    @Test
    void theLoginNameMeansTheCallerUnderAnAlias() {
        server.callerIs("robert@example.org");
        Map<String, String> user = Map.of("name", "robert@example.org", "alias", "bob");
        server.answer(
                "/apis/berth.dev/v1/accounts",
                Map.of("items", List.of(Map.of("spec", Map.of("users", List.of(user))))));

        assertThat(server.terminal(66)
                        .as("rob")
                        .run("squeue", "-h", "-u", "rob", "-o", "%A")
                        .out())
                .isEqualTo("16\n15\n");
    }

    @Test
    void timesAreInTheCallersZone() {
        Terminal inTokyo = server.terminal(0).at(Clock.fixed(RecordedCluster.START, ZoneId.of("Asia/Tokyo")));

        assertThat(inTokyo.run("squeue", "-hj6", "-o%S").out()).isEqualTo("2026-12-26T01:28:54\n");
    }

    @Test
    void jsonHoldsTheSelectedRows() throws IOException {
        assertThat(Json.read(out("squeue", "--json", "-p", "gpu")).get("jobs")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            squeue -j 7             ; /jobs/0/job_state                      ; ["RUNNING"]
            squeue -j 7             ; /jobs/0/time_limit                     ; {"set":true,"infinite":false,"number":30}
            squeue -j 7             ; /jobs/0/memory_per_node/set            ; false
            squeue -j 7             ; /jobs/0/memory_per_cpu/number          ; 1024
            squeue -j 7             ; /jobs/0/tres_per_node                  ; "gres/gpu:a100:2"
            squeue -j 7             ; /jobs/0/stdout_expanded                ; "/run/cluster/home/alice/slurm-7.out"
            squeue -j 7             ; /meta/slurm/cluster                    ; "oracle"
            squeue -j 6             ; /jobs/0/job_resources/nodes/allocation/1/name ; "n2"
            squeue -j 8_1           ; /jobs/0/array_task_id/number           ; 1
            squeue -j 12            ; /jobs/0/job_resources                  ; {}
            squeue -t S             ; /jobs                                  ; []
            squeue -s6.0            ; /steps/0/id                            ; "6.0"
            scontrol show job 2     ; /jobs/0/exit_code/status               ; ["ERROR"]
            sacct -j 2              ; /jobs/0/state/current                  ; ["FAILED"]
            sacct -j 2              ; /jobs/0/steps/0/step/id                ; "2.batch"
            sacct -j 2 -X           ; /jobs/0/steps                          ; []
            sacct -j 7              ; /jobs/0/time/elapsed                   ; 66
            sacct -j 7              ; /jobs/0/tres/allocated/1               ; {"type":"mem","name":"","id":2,"count":4096}
            sinfo -p gpu -n n3      ; /sinfo/0/gres/used                     ; "gpu:a100:2"
            sinfo -p gpu -n n3      ; /sinfo/0/nodes/nodes                   ; ["n3"]
            sinfo -p gpu -n n3      ; /sinfo/0/partition/name                ; "gpu"
            scontrol show node n3   ; /nodes/0/state                         ; ["MIXED"]
            scontrol show partition ; /partitions/0/flags                    ; ["DEFAULT"]
            """)
    void jsonHasSlurmsSchema(String line, String pointer, String value) throws IOException {
        assertThat(Json.write(Json.read(out((line + " --json").split(" ", -1))).at(pointer)))
                .isEqualTo(value);
    }

    @Test
    void seffComparesUseWithTheAllocation() {
        JobRow job = new Row(1, "fit", 0)
                .size(2, 4, 8)
                .ran(State.FAILED, 0, 100, 3, "n1")
                .build();
        RunInfo.Consumption used = new RunInfo.Consumption(1L << 29, 150_000);
        RunInfo.Step step = new RunInfo.Step(
                "0", "fit", State.FAILED, RecordedCluster.START, null, List.of(), 4, Tres.NONE, 3, used);
        RunInfo run = new RunInfo(1, List.of("n1", "n2"), 4, job.run().allocated(), 3, used, List.of(step));
        server.show(new RecordedCluster(List.of(job.withDetails(job.demand(), job.times(), run, null)), false));

        assertThat(out("seff", "1")).isEqualTo("""
                Job ID: 1
                Cluster: oracle
                User/Group: alice/default
                State: FAILED (exit code 3)
                Nodes: 2
                Cores per node: 2
                CPU Utilized: 00:02:30
                CPU Efficiency: 37.50% of 00:06:40 core-walltime
                Job Wall-clock time: 00:01:40
                Memory Utilized: 2.00 GB (estimated maximum)
                Memory Efficiency: 25.00% of 8.00 GB (2.00 GB/core)
                """);
        assertThat(server.terminal(66).run("seff", "2")).isEqualTo(new Terminal.Result(2, "", "Job not found.\n"));
    }

    @Test
    void seffGivesNoFigureThatWasNotMeasured() {
        assertThat(List.of("1", "7", "12", "8_1"))
                .allSatisfy(job -> assertThat(out("seff", job))
                        .contains("Efficiency not available")
                        .doesNotContain("%"));
    }

    @Test
    void manyIdsAreAskedForInParts() {
        String ids = IntStream.range(1, 3000).mapToObj(Integer::toString).collect(Collectors.joining(","));

        assertThat(out("sacct", "-nX", "-j", ids)).hasLineCount(15);
    }

    @Test
    void qstatKnowsPbsIdsAndItsExitCode() {
        assertThat(server.terminal(66).run("qstat", "7.server", "8[3]", "99"))
                .isEqualTo(new Terminal.Result(153, """
                Job id              Name             Username        Time Use S Queue          \s
                ------------------- ---------------- --------------- -------- - ---------------\s
                7                   train            alice           00:01:06 R gpu            \s
                8_3                 sweep            alice           00:00:00 Q batch          \s
                """, "qstat: Unknown Job Id 99\n"));
    }

    @Test
    void explainSaysWhoIsAheadAndWhatWouldStart() {
        List<JobRow> jobs = RecordedCluster.before(22).jobs();
        List<JobExplanation.Alternative> smaller = List.of(
                new JobExplanation.Alternative(3599L, null, null, null, null),
                new JobExplanation.Alternative(null, 1, null, null, null));
        server.answer(
                Routes.explanation(JobId.of(13)),
                new JobExplanation(
                        jobs.get(11),
                        2,
                        List.of(jobs.get(10)),
                        smaller,
                        List.of(new JobExplanation.Looser(
                                "with required: block", Instant.parse("2026-12-26T18:00:00Z"), 1734L, 3, "rack")),
                        new JobExplanation.ShorterLimit(2400, 1190, Instant.parse("2026-12-26T18:00:00Z"), 600L)));

        assertThat(out("explain", "13")).isEqualTo("""
                Job 13 (next) has waited 1:02 in batch, for the reason Priority.
                It should start at 2026-12-26T18:28:54, in 1-01:58:54. That is a forecast: jobs of higher priority may still pass it.
                2 waiting jobs are ahead of it:
                  12 (wide) of carol: cpu=4,mem=4G,node=4 for 1:00:00, expected 2026-12-26T18:28:54
                  and 1 more
                It would start now with any one of:
                  --time=00:59:00
                  --nodes=1
                Its owner's recent jobs with this time limit ran for at most 19:50. With --time=00:40:00 it is likely to start at 2026-12-26T18:00:00, 10:00 sooner.
                A looser spec.topology would start it sooner:
                  with required: block, at 2026-12-26T18:00:00, 28:54 sooner, in 3 domains of the level rack
                """);
    }

    @Test
    void theLikelyStartIsShownWithItsRange() {
        JobRow next = RecordedCluster.before(22).jobs().get(11);
        Instant start = Instant.parse("2026-12-26T10:00:00Z");
        var likely = new PendingInfo.Likely(start, start.minusSeconds(3600), start.plusSeconds(7200));
        JobRow row = next.withDetails(
                next.demand(), next.times(), null, new PendingInfo(1, FactorsInfo.NONE, List.of(), false, likely));
        server.answer(Routes.JOBS, List.of(row));
        server.answer(
                Routes.explanation(JobId.of(13)), new JobExplanation(row, 0, List.of(), List.of(), List.of(), null));

        assertThat(out("squeue", "--start", "-l"))
                .contains(
                        "LIKELY_START",
                        " 13 ",
                        "next",
                        "2026-12-26T10:00:00 2026-12-26T09:00:00 2026-12-26T12:00:00 2026-12-26T18:28:54 (Priority)");
        assertThat(out("explain", "13"))
                .contains(
                        "likely to start at 2026-12-26T10:00:00, and probably between 2026-12-26T09:00:00 and 2026-12-26T12:00:00.");
    }

    @Test
    void sreportSumsUpTheTree() {
        server.answer(
                Routes.USAGE,
                List.of(
                        new UsageInfo("physics", "alice", 1, 7200, 0, 0, 0, Map.of()),
                        new UsageInfo("physics", "bob", 1, 3600, 0, 0, 0, Map.of()),
                        new UsageInfo("gone", "eve", 1, 18_000, 0, 0, 0, Map.of())));

        assertThat(out("sreport", "-nP", "-t", "hours", "cluster", "AccountUtil", "format=account,login,used")
                        .lines())
                .containsExactly("root||8", "gone||5", "gone|eve|5", "physics||3", "physics|alice|2", "physics|bob|1");
        assertThat(out("sreport", "-nP", "user", "top", "topcount=1", "format=login,used"))
                .isEqualTo("eve|300\n");
    }

    @Test
    void showsAReservation() {
        server.answer(
                Routes.RESERVATIONS,
                List.of(new ReservationInfo(
                        "r1",
                        RecordedCluster.START,
                        RecordedCluster.START.plusSeconds(3600),
                        false,
                        List.of("n4"),
                        new Tres(12, 0, 0, 1, 0),
                        null,
                        true,
                        "Daily",
                        List.of(),
                        List.of("bob"))));

        assertThat(out("sinfo", "-T")).isEqualTo("""
                RESV_NAME     STATE           START_TIME             END_TIME     DURATION  NODELIST
                r1         INACTIVE  2026-12-25T16:28:54  2026-12-25T17:28:54     01:00:00  n4
                """);
        assertThat(out("scontrol", "show", "res", "r1")).contains("Flags=MAINT,DAILY", "Users=bob");
    }

    private String out(String... line) {
        Terminal.Result result = server.terminal(66).run(line);
        assertThat(result.err()).isEmpty();
        assertThat(result.exitCode()).isZero();
        return result.out();
    }
}
