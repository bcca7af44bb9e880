package dev.berth.e2e.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testkit.Checkout;
import dev.berth.testkit.ControlPlane;
import dev.berth.testkit.OperatorProcess;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The admission policy is there however Berth runs, and no way of installing it blocks another. */
class PolicyInstallIT {
    private static final String CHART = Checkout.path("helm/berth").toString();

    @Tag("slow")
    @Test
    void itPassesFromAnOperatorRunByHandToOneReleaseAfterAnother() {
        try (ControlPlane plane = ControlPlane.start()) {
            plane.apply(Checkout.path("crds"));
            OperatorProcess.start(plane.kubeconfig()).close();
            assertThat(managers(plane)).containsExactly("berth-operator", "berth-operator");

            for (String release : List.of("first", "first", "second")) {
                plane.helm("install", release, CHART).orThrow();
                assertThat(managers(plane)).containsExactly("Helm", "Helm");
                plane.helm("upgrade", release, CHART).orThrow();
                assertThat(plane.helm("get", "manifest", release).orThrow())
                        .contains("ValidatingAdmissionPolicyBinding");
                plane.helm("uninstall", release).orThrow();
                assertThat(managers(plane)).containsExactly("Helm", "Helm");
            }
        }
    }

    @Test
    void anOperatorThatMayNotApplyItSaysSoAndGoesOn() {
        try (ControlPlane plane = ControlPlane.start()) {
            plane.apply(Checkout.path("manifests/install.yaml"));
            try (var operator =
                    OperatorProcess.start(plane.kubeconfigFor("system:serviceaccount:berth-system:berth"))) {
                assertThat(operator.log()).contains("The admission policy could not be applied");
            }
        }
    }

    private static String[] managers(ControlPlane plane) {
        return plane.kubectl(
                        "get",
                        "validatingadmissionpolicy,validatingadmissionpolicybinding",
                        "berth-jobs",
                        "--output=jsonpath={..labels.app\\.kubernetes\\.io/managed-by}")
                .orThrow()
                .split(" ", -1);
    }
}
