package dev.slackline.cli;

import static dev.slackline.cli.Call.edge;
import static dev.slackline.cli.Call.slackline;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Heuristic;
import dev.slackline.Search;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompareCommandTest {
    /** HEFT takes 12 on one processor and 7 on two, where the optimum is 6. */
    private static final String JOBS =
            "digraph { a [Weight=3]; b [Weight=3]; c [Weight=2]; d [Weight=2]; e [Weight=2] }";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void ranksThePublishedExamples() {
        // HEFT has 80 and 133, PEFT 85 and 122.
        slackline("compare", edge("heft-example"), edge("peft-example"), "--algorithms heft,PEFT --seeds 2")
                .exits(0)
                .prints("2 problems, 8 runs", "peft-example.json heft 2 yes 133 s 1.0902")
                .prints("heft 4 of 4 0 2 (50.0%) 2 1.0451 1.0902", "peft 4 of 4 0 2 (50.0%) 2 1.0313 1.0625");
    }

    @Test
    void aFileIsRunOnceForEachRowOfTheReference() throws IOException {
        write("small/jobs.dot", JOBS);
        write("unlisted.dot", JOBS);
        Path optima = write(
                "optima.csv", "file,processors,optimum\nsmall/jobs.dot,1,12\nsmall/jobs.dot,2,6\nabsent.dot,2,1\n");
        slackline("compare", folder, "--algorithms heft --summary --reference", optima)
                .exits(0)
                .warns("left out 1 file")
                .prints("2 problems", "heft 1 (50.0%) 1 1.0833 1.0801 1.1667", "jobs.dot on 2 1 7 s 6 s 1.1667");
        slackline("compare", folder, "--algorithms heft --nodes 1 --reference", optima)
                .prints("1 problem,", "heft 1 (100.0%) 0");
    }

    @Test
    void readsAReferenceAsASpreadsheetSavesIt() throws IOException {
        Path marks = Files.writeString(
                folder.resolve("marks.csv"), "Case;Greedy;Mark\r\n;;\r\nheft-example;100;62,5\r\n", UTF_16);
        slackline("compare", edge("heft-example"), "--algorithms heft --reference", marks)
                .prints("1 1.2800 1.2800 1.2800");
        slackline("compare", edge("heft-example"), "--algorithms heft --column greedy --reference", marks)
                .prints("0 0.8000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file\toptimum\tnote\nheft-example.json\t62.5\tfirst run\n",
                "Known optima,,\n,,\nfile,optimum,note\nheft-example.json,62.5,first run\n",
                "\"Optima; \"\"known\"\"\"\nCase|Mark (s)\n# ours\nother|1,234.5\nheft-example|62.500\n"
            })
    void readsAReferenceAsATraceOfThatFormIs(String table) throws IOException {
        slackline("compare", edge("heft-example"), "--algorithms heft --reference", write("marks.csv", table))
                .prints("1 1.2800 1.2800 1.2800");
    }

    @Test
    void aColumnMayEndLikeAUnit() throws IOException {
        Path marks = write("marks.csv", "case,annealer_1s,annealer_10s\nheft-example,100,50\n");
        slackline("compare", edge("heft-example"), "--algorithms heft --column annealer_1s --reference", marks)
                .prints("0 0.8000");
    }

    @Test
    void saysWhenAReferenceCannotBeReached() throws IOException {
        Path marks = write("marks.csv", "case,mark\nheft-example,1\n");
        slackline("compare", edge("heft-example"), "--algorithms heft --reference", marks)
                .warns("under the lower bound");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            file,length/a,1                    | line 1: no line has the columns "file" or "case" or "problem" and "optimum"
            file,optimum/a,fast                | line 2: the latency "fast" is not a number
            file;optimum/a;1,234               | line 2: the latency "1,234" could be thousands
            file,optimum/a,1,5                 | line 2: it has 3 cells and the header 2
            file,optimum/a,1/a,2               | line 3: "a" is listed twice
            file,processors,optimum/a,two,1    | line 2: "two" is no number of processors
            """)
    void aBadReferenceIsRefusedWithItsLine(String lines, String message) throws IOException {
        slackline("compare", edge("feedback"), "--reference", write("bad.csv", lines.replace('/', '\n')))
                .isRefused("bad.csv, " + message);
    }

    @Test
    void aBadFileDoesNotEndTheRunAndAViolationIsNoError() {
        slackline("compare", edge("cycle"), edge("feedback"), "--algorithms heft")
                .exits(2)
                .warns("cycle.json")
                .prints("1 problem,");
        slackline("compare", edge("no-packing"), "--algorithms heft").exits(0).prints("heft 0 of 1 0 0 (0.0%) 1 - - -");
    }

    @Test
    void anEmptyFolderIsRefused() {
        slackline("compare", folder).isRefused("holds no file");
    }

    @Test
    void namesAreNoFormulasInTheCsv() throws IOException {
        write("=1+1;@x,y.dot", JOBS);
        Call call = slackline("compare", folder, "--nodes 2 --algorithms heft --csv -")
                .exits(0);
        List<String> lines = call.out().lines().toList();
        assertEquals(2, lines.size());
        assertTrue(lines.get(1).startsWith("\"'=1+1;'@x,y.dot\",,heft,1,true,false,done,7.0,"), lines.get(1));
    }

    @Test
    void anInterruptionKeepsWhatWasRun() {
        Call call = Call.with().interrupted().slackline("compare", edge("feedback"), edge("two-sinks"), "--time 1h");
        call.exits(3).prints("1 problem, 1 run");
        assertFalse(call.out().contains("two-sinks"));
    }

    /** Has a fault. */
    public static final class Failing implements Heuristic {
        @Override
        public void place(Search search) {
            throw new IllegalStateException("no idea");
        }
    }

    /** Stays where the search starts it. */
    public static final class Idle implements Heuristic {
        @Override
        public void place(Search search) {}
    }

    @Test
    void aHeuristicOfOnesOwnEntersTheComparison() {
        slackline("compare", Call.WORDCOUNT, "--algorithms heft --iterations 1 --heuristic", Idle.class.getName())
                .exits(0)
                .prints("Idle 1 ", "heft 1 ");
        slackline("compare", Call.WORDCOUNT, "--heuristic", Failing.class.getName())
                .exits(2)
                .warns("Failing threw", "no idea");
        slackline("compare", Call.WORDCOUNT, "--heuristic no.Such").isRefused("no.Such", "--class-path");
        slackline("compare", Call.WORDCOUNT, "--heuristic java.lang.String").isRefused("does not implement");
    }

    @Test
    void aReferenceCountsForTheObjectiveThatItNames(@TempDir Path own) throws IOException {
        Path marks = Files.writeString(
                own.resolve("marks.csv"), "case,objective,mark\nwordcount,latency,1\nwordcount,nodesUsed,0.5\n");
        String flags = "--algorithms abc --iterations 3 --objective nodesUsed";
        int used = slackline("place", Call.WORDCOUNT, "--iterations 3 --objective nodesUsed --json")
                .json()
                .get("nodesUsed")
                .asInt();
        slackline("compare", Call.WORDCOUNT, flags, "--reference", marks)
                .exits(0)
                .prints(" 0.5 " + 2 * used + ".0000");
    }
}
