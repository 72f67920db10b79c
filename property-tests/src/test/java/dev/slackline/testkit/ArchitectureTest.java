package dev.slackline.testkit;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.slackline.Slackline;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A problem holds users' rules, and those name its parts, so these three form one layer. */
    private static final List<String> MODEL =
            List.of("dev.slackline.model..", "dev.slackline.spi..", "dev.slackline.internal.measure..");

    /** From the ground up. */
    private static final List<String> LAYERS = List.of(
            "dev.slackline.internal.util..",
            "dev.slackline.model..",
            "dev.slackline.spi..",
            "dev.slackline.internal.measure..",
            "dev.slackline.internal.graph..",
            "dev.slackline.internal.fit..",
            "dev.slackline.internal.tally..",
            "dev.slackline.internal.state..",
            "dev.slackline.internal.timing..",
            "dev.slackline.internal.evaluation..",
            "dev.slackline.internal.bound..",
            "dev.slackline.internal.term..",
            "dev.slackline.internal.run..",
            "dev.slackline.internal.construct..",
            "dev.slackline.internal.localsearch..",
            "dev.slackline.internal.paper..",
            "dev.slackline.internal.search..",
            "dev.slackline",
            "dev.slackline.online..");

    private static final String[] EXPORTED = {
        "dev.slackline", "dev.slackline.model", "dev.slackline.online", "dev.slackline.spi"
    };
    private static final JavaClasses KERNEL = new ClassFileImporter()
            .importUrl(Slackline.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void eachLayerUsesOnlyThoseBelowItAndFastutil() {
        classes().should().resideInAnyPackage(LAYERS.toArray(String[]::new)).check(KERNEL);
        List<String> allowed = new ArrayList<>(List.of("java..", "it.unimi.dsi.fastutil..", "org.jspecify.."));
        for (String layer : LAYERS) {
            allowed.addAll(MODEL.contains(layer) ? MODEL : List.of(layer));
            classes()
                    .that()
                    .resideInAPackage(layer)
                    .should()
                    .onlyDependOnClassesThat(resideInAnyPackage(allowed.toArray(String[]::new)))
                    .allowEmptyShould(true)
                    .check(KERNEL);
        }
    }

    @Test
    void theTestsOfThisModuleShareNoPackageWithTheKernel() {
        JavaClasses tests = new ClassFileImporter()
                .importUrl(ArchitectureTest.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation());
        noClasses().should().resideInAnyPackage(LAYERS.toArray(String[]::new)).check(tests);
    }

    @Test
    void noStaticFieldChanges() {
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .beFinal()
                .check(KERNEL);
    }

    @Test
    void exportedClassesCanGrow() {
        classes()
                .that()
                .resideInAnyPackage(EXPORTED)
                .and()
                .arePublic()
                .and()
                .areNotInterfaces()
                .and()
                .areNotEnums()
                .should()
                .haveModifier(JavaModifier.FINAL)
                .andShould()
                .notBeRecords()
                .check(KERNEL);
    }

    @Test
    void theReferenceSharesOnlyTheModelWithTheKernel() {
        JavaClasses reference = new ClassFileImporter()
                .importClasses(
                        Expansion.class,
                        Layout.class,
                        Schedule.class,
                        Outcome.class,
                        Limits.class,
                        NaiveMeasures.class,
                        BruteForce.class);
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        LAYERS.stream().filter(layer -> !MODEL.contains(layer)).toArray(String[]::new))
                .check(reference);
    }
}
