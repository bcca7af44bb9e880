package dev.berth.e2e.gitops;

import static dev.berth.e2e.gitops.HelmCluster.CHART;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testkit.Subprocess;
import dev.berth.testkit.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The same under Helm 3. */
class Helm3Suite extends UpgradeIT {
    @Override
    String helm() {
        return Tools.named("helm3");
    }

    /** Helm 3 cannot hand the CRDs over, so once they change it stops and gives the commands that do. */
    @Test
    @Override
    void aReleaseOfAnotherNameUpdatesTheCrdsToo() {
        platform.helm("install", "other", olderChart, "--create-namespace").orThrow();
        platform.helm("upgrade", "other", olderChart).orThrow();

        Subprocess refused = platform.helm("upgrade", "other", CHART);
        assertThat(refused.exitCode()).isNotZero();
        String commands = refused.output()
                .substring(refused.output().indexOf("kubectl label"))
                .lines()
                .findFirst()
                .orElseThrow();
        Path tools = Path.of(Tools.path("kubectl")).getParent();
        platform.plane.run("env", "PATH=" + tools, "/bin/sh", "-c", commands).orThrow();
        platform.helm("upgrade", "other", CHART).orThrow();

        assertThat(partitionCrd()).contains("drainsWait");
    }
}
