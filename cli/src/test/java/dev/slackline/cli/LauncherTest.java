package dev.slackline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher in an empty checkout, with scripts in place of Maven and Java, so that nothing is really built. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(60)
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;
    private Path link;

    @BeforeEach
    void layOutACheckout() throws IOException {
        checkout = folder.resolve("my checkout");
        for (String module : List.of("kernel", "datasets", "simulator", "flink", "cli")) {
            Files.createDirectories(checkout.resolve(module + "/src/main"));
            Files.createFile(checkout.resolve(module + "/pom.xml"));
        }
        Files.createFile(checkout.resolve("pom.xml"));
        Files.copy(Path.of("../slackline"), checkout.resolve("slackline"));
        Files.createDirectory(folder.resolve("bin"));
        link = Files.createSymbolicLink(folder.resolve("bin/place it"), Path.of("../my checkout/slackline"));
        script("mvn", "cat; echo noise; echo \"$*\" >> builds; [ ! -f broken ] && echo jar > cli/target/slackline.jar");
        script("java", "printf '[%s]' \"$@\"; cat; case \"$*\" in *--version) exit 0;; esac; exit 1");
    }

    private void script(String name, String body) throws IOException {
        Path file = Files.writeString(folder.resolve("bin/" + name), "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private Process launch() throws IOException {
        return launch("place", "two words");
    }

    private Process launch(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(link.toString()).directory(folder.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("JAVA_HOME", folder.toString());
        builder.environment().put("JAVA_OPTS", "-Xmx1g *");
        builder.environment().merge("PATH", folder.resolve("bin").toString(), (rest, ours) -> ours + ":" + rest);
        Process process = builder.start();
        try (OutputStream in = process.getOutputStream()) {
            in.write("input".getBytes(UTF_8));
        }
        return process;
    }

    private static Call finish(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Call(process.waitFor(), out, err);
    }

    private int builds() throws IOException {
        return Files.readAllLines(checkout.resolve("builds")).size();
    }

    @Test
    void buildsOnceAndPassesEverythingOn() throws Exception {
        Call first = finish(launch()).exits(1).warns("noise").prints("[-Xmx1g][*][-jar]", "[place][two words]input");
        Call second = finish(launch());
        assertEquals(first.out(), second.out());
        assertEquals("", second.err());
        assertEquals(1, builds());
    }

    @ParameterizedTest
    @CsvSource({
        "1, place a.json",
        "1, place a.json --time 500ms --iterations 20",
        "1, size a.json --time 1.25s --drain n1h",
        "4, place a.json --time 30.5s",
        "4, place a.json --time 60000ms",
        "4, place a.json --time 10s",
        "4, place --time=2m a.json",
        "4, place a.json --iterations 500",
        "4, place bin/java bin/java bin/java bin/java bin/java bin/java",
        "4, simulate a.json b.json"
    })
    void onlyALongRunHasTheOptimisingCompiler(int tier, String command) throws Exception {
        finish(launch(command.split(" ", -1))).prints("[-XX:TieredStopAtLevel=" + tier + "]");
    }

    @Test
    void buildsAgainWhenASourceIsNewerThanTheJar() throws Exception {
        finish(launch());
        for (String jar : List.of("cli/target/slackline.jar", "cli/target/launcher/slackline.jar")) {
            Files.setLastModifiedTime(checkout.resolve(jar), FileTime.fromMillis(0));
        }
        finish(launch());
        assertEquals(2, builds());
    }

    @Test
    void aFailedBuildExitsWithThreeAndIsTriedAgain() throws Exception {
        Path broken = Files.createFile(checkout.resolve("broken"));
        assertEquals("", finish(launch()).exits(3).warns("the build failed").out());
        Files.delete(broken);
        finish(launch()).exits(1);
    }

    @Test
    void launchesAtOnceShareOneBuild() throws Exception {
        for (Process process : List.of(launch(), launch(), launch())) {
            finish(process).exits(1);
        }
        assertEquals(1, builds());
    }

    @Test
    void theLockOfADeadLaunchIsTakenOver() throws Exception {
        Process dead = new ProcessBuilder("true").start();
        dead.waitFor();
        Path cache = Files.createDirectories(checkout.resolve("cli/target/launcher"));
        Files.createSymbolicLink(cache.resolve("lock"), Path.of(Long.toString(dead.pid())));
        finish(launch()).exits(1);
    }
}
