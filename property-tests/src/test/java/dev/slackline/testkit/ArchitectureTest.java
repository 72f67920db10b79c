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
    /** From the ground up. */
    private static final List<String> FLOORS = List.of(
            "dev.slackline.model..",
            "dev.slackline.graph..",
            "dev.slackline.eval..",
            "dev.slackline.heuristic..",
            "dev.slackline.search..",
            "dev.slackline",
            "dev.slackline.online..");

    private static final String[] EXPORTED = {"dev.slackline", "dev.slackline.model", "dev.slackline.online"};
    private static final JavaClasses KERNEL = new ClassFileImporter()
            .importUrl(Slackline.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void eachFloorUsesOnlyThoseBelowItAndFastutil() {
        classes().should().resideInAnyPackage(FLOORS.toArray(String[]::new)).check(KERNEL);
        List<String> allowed = new ArrayList<>(List.of("java..", "it.unimi.dsi.fastutil..", "org.jspecify.."));
        for (String floor : FLOORS) {
            allowed.add(floor);
            classes()
                    .that()
                    .resideInAPackage(floor)
                    .should()
                    .onlyDependOnClassesThat(resideInAnyPackage(allowed.toArray(String[]::new)))
                    .allowEmptyShould(true)
                    .check(KERNEL);
        }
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
                        Expansion.class, Layout.class, Schedule.class, Outcome.class, Limits.class, BruteForce.class);
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(FLOORS.stream().skip(1).toArray(String[]::new))
                .check(reference);
    }
}
