package dev.slackline.bench.race;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.bench.peer.Trajectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RaceTest {
    private static Trajectory of(double... secondsAndValues) {
        Trajectory trajectory = new Trajectory();
        for (int at = 0; at < secondsAndValues.length; at += 2) {
            trajectory.add(secondsAndValues[at], secondsAndValues[at + 1]);
        }
        return trajectory;
    }

    @Test
    void aSpeedUpComparesTheTimesAtWhichTheRivalsBestWasFirstReached() {
        RaceTable table = new RaceTable(10);
        table.addOurs("ours", List.of(of(0.005, 15, 0.02, 11, 3, 10)));
        table.addRival("slow", List.of(of(0.5, 20, 4, 12, 9, 12)));
        table.addRival("lost", List.of(of()));
        List<String> lines = table.markdown().lines().toList();
        assertEquals("| ours | - | 1.500 | 1.100 | 1.100 | 1.000 |  |  |  |", lines.get(2));
        assertEquals("| slow | - | - | - | 2.000 | 1.200 | 4 s | 20 ms | 200× |", lines.get(3));
        assertEquals("| lost | - | - | - | - | - | - | - | - |", lines.get(4));
    }

    @Test
    void aHeuristicEntersBesideThePeersThatCanStateTheProblem() {
        String table = new Race("fleet:60", "latency", 1, Duration.ofMillis(200)).run(List.of("RandomDescent"));
        assertTrue(
                table.contains("| `RandomDescent` |") && table.contains("| Timefold from our first placement |"),
                table);
        assertTrue(table.contains("CP-SAT does not cover contention"), table);
    }

    @Test
    void renewingKeepsTheBetterValue(@TempDir Path folder) throws IOException {
        Path table = Files.writeString(
                folder.resolve("best.csv"),
                "problem,objective,best\nfleet-tight-60-1,power,1e9\nfleet-60-2,latency,1e-9\n");
        new FleetSuite(table).renew("abc", Duration.ofMillis(200));
        List<FleetSuite.Row> rows = new FleetSuite(table).rows();
        assertTrue(rows.get(0).best() < 1e9);
        assertEquals(1e-9, rows.get(1).best());
    }

    @Test
    void noBestKnownValueIsUnderItsBound() {
        for (FleetSuite.Row row : new FleetSuite(Path.of("../datasets/suite/best-known.csv")).rows()) {
            assertTrue(
                    Double.isFinite(row.best())
                            && row.solve("abc", Duration.ZERO).bound() <= row.best() * (1 + 1e-6),
                    row::toString);
        }
    }
}
