package dev.berth.crdgen;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import dev.berth.api.Account;
import dev.berth.api.Checkpoint;
import dev.berth.api.Job;
import dev.berth.api.OutputRequest;
import dev.berth.api.Partition;
import dev.berth.api.Qos;
import dev.berth.api.Reservation;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.crdv2.generator.CRDPostProcessor;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionSpec;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs Fabric8's generator, adds what its annotations cannot say, and writes the reference page. */
public final class CrdWriter {
    private static final List<Class<? extends HasMetadata>> RESOURCES = List.of(
            Job.class,
            Partition.class,
            Qos.class,
            Account.class,
            Reservation.class,
            Checkpoint.class,
            OutputRequest.class);

    private CrdWriter() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        ReferencePage reference = new ReferencePage();
        RESOURCES.forEach(
                resource -> write(resource, folder.resolve(HasMetadata.getPlural(resource) + ".yaml"), reference));
        Files.writeString(Path.of(args[1]), reference.markdown());
    }

    @SuppressWarnings("unchecked") // The generator takes generic varargs.
    private static void write(Class<? extends HasMetadata> resource, Path file, ReferencePage reference) {
        new CRDGenerator()
                .customResourceClasses(resource)
                .withMinQuotes(true)
                .withPostProcessor(new CRDPostProcessor() {
                    @Override
                    public HasMetadata process(HasMetadata crd, String crdSpecVersion) {
                        CustomResourceDefinitionSpec spec = ((CustomResourceDefinition) crd).getSpec();
                        CustomResourceDefinitionVersion version =
                                spec.getVersions().get(0);
                        if (resource == Job.class) {
                            ComponentSchema.arrange(version.getSchema().getOpenAPIV3Schema());
                        }
                        refine(version, resource);
                        reference.add(spec);
                        PatternWording.addTo(version.getSchema().getOpenAPIV3Schema());
                        if (resource == Job.class) {
                            JobStatusSchema.arrange(version.getSchema().getOpenAPIV3Schema());
                        }
                        return crd;
                    }
                })
                .withOutput(new CRDGenerator.AbstractCRDOutput<OutputStream>() {
                    @Override
                    protected OutputStream createStreamFor(String crdName) throws IOException {
                        return Files.newOutputStream(file);
                    }

                    @Override
                    public URI crdURI(String crdName) {
                        return file.toUri();
                    }
                })
                .generate();
    }

    private static void refine(CustomResourceDefinitionVersion version, Class<?> resource) {
        // The generator sorts columns by path, which is not the order in which people read them.
        List<String> declared = Stream.of(resource.getAnnotationsByType(AdditionalPrinterColumn.class))
                .map(AdditionalPrinterColumn::name)
                .toList();
        version.getAdditionalPrinterColumns().sort(Comparator.comparing(column -> declared.indexOf(column.getName())));
        // The API server drops a zero, so Helm and GitOps tools would see a difference for ever.
        version.getAdditionalPrinterColumns().stream()
                .filter(column -> Integer.valueOf(0).equals(column.getPriority()))
                .forEach(column -> column.setPriority(null));

        JSONSchemaProps root = version.getSchema().getOpenAPIV3Schema();
        root.setDescription(resource.getAnnotation(JsonClassDescription.class).value());
        root.setRequired(List.of("spec"));
        requireNonNull(root.getProperties().get("spec")).setDescription("What is asked for.");
        Optional.ofNullable(root.getProperties().get("status"))
                .ifPresent(status -> status.setDescription("What the operator last observed."));
        SchemaRefiner.refine(root);
    }
}
