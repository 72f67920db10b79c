package dev.slackline.cli;

import static dev.slackline.cli.Call.slackline;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesInFilesTest {
    private static final Path RULES = Path.of("../datasets/examples/rules.json");

    @TempDir
    Path folder;

    @Test
    void anObjectiveNamesARuleAndTheHardOnesHold() {
        Call call = slackline("place", RULES, "--objective near-broker,soft --iterations 3 --json")
                .exits(0);

        assertEquals(
                "{\"soft\":0,\"local-cache\":0,\"near-broker\":0}",
                call.json().get("userFigures").toString());
        slackline("place", RULES, "--objective near-brokr").isRefused("did you mean \"near-broker\"?");
    }

    @Test
    void everyCommandKeepsThem() throws IOException {
        Path result = folder.resolve("result.json");
        Path page = folder.resolve("page.html");
        Path sized = folder.resolve("sized.json");
        String breach = "its instances are on 4 nodes and may be on 2";
        slackline("place", RULES, "--algorithm round-robin -o", result).exits(1).prints(breach);
        slackline("evaluate", RULES, result).exits(1).prints(breach);
        slackline("report", RULES, result, "-o", page);
        slackline("size", RULES, "--iterations 2 -o", sized).exits(0);

        assertTrue(Files.readString(page).contains(breach));
        assertEquals(rulesOf(slackline("convert", RULES)), rulesOf(slackline("convert", sized)));
        assertEquals(
                6, Call.parse(slackline("convert", RULES).out()).get("rules").size());
    }

    @Test
    void aRuleThatNamesNothingIsRefusedWithItsLine() throws IOException {
        refused(
                "{\"cache\": []}, \"scope\"",
                "{\"cach\": []}, \"scope\"",
                "line 28, rule \"two-zones\": there is no application \"cach\"");
        refused(
                "{\"cache\": []}, \"scope\"",
                "{}, \"scope\"",
                "line 28, rule \"two-zones\": select selects no instance");
        refused("[\"read\"]", "[\"raed\"]", "line 31, rule \"near-broker\": there is no operator \"raed\"");
        refused(
                "{\"zone-a\": 0",
                "{\"zone-c\": 0",
                "line 31, rule \"near-broker\": there is no node, group or rack \"zone-c\"");
        refused(
                "\"scope\": \"rack\", \"limit\": 2",
                "\"scope\": \"label:gpu\", \"limit\": 2",
                "there is no label \"gpu\"");
        refused(
                "\"resource\": \"disk\"",
                "\"resource\": \"dsk\"",
                "line 29, rule \"copies\": there is no resource \"dsk\"");
        refused(
                "\"amount\": \"state\"",
                "\"others\": \"all\"",
                "line 27, rule \"state-in-zone\": sumOver has no others");
        refused("\"kind\": \"soft\", \"weight\"", "\"weight\"", "only a rule of the kind \"soft\" has a weight");
        refused("\"copies\"", "\"licence\"", "line 29, rule \"licence\": an earlier rule has this name too");
    }

    private void refused(String text, String replacement, String words) throws IOException {
        Path file = Files.writeString(
                folder.resolve("bad.json"), Files.readString(RULES).replace(text, replacement));
        slackline("place", file).isRefused("bad.json", words);
    }

    private static String rulesOf(Call convert) {
        return Call.parse(convert.out()).get("rules").toString();
    }
}
