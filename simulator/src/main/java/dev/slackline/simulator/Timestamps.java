package dev.slackline.simulator;

import dev.slackline.datasets.text.CsvTable;
import dev.slackline.datasets.text.Lines;
import dev.slackline.datasets.text.Numerals;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a column of dates, Unix times or plain seconds as seconds from the start. Dates and Unix times start with the earliest. */
final class Timestamps {
    /** Numbers from these on are a spreadsheet's days since 1900, Unix seconds, and Unix milliseconds. */
    private static final double SERIAL_DAYS = 20_000;

    private static final double UNIX_SECONDS = 1e8;
    private static final double UNIX_MILLISECONDS = 1e11;

    /** No number has two separators of a date in it, or a colon. */
    private static final Pattern DATE = Pattern.compile("\\d[-/].*[-/]|\\d\\.\\d\\d?\\.|:|[a-zA-Z]{3}");

    private static final List<DateTimeFormatter> NOTATIONS = Stream.of(
                    "uuuu-M-d",
                    "uuuu/M/d",
                    "d.M.uuuu",
                    "d.M.uu",
                    "M/d/uuuu",
                    "M/d/uu",
                    "d/M/uuuu",
                    "d/M/uu",
                    "d-M-uuuu",
                    "d-MMM-uuuu",
                    "d-MMM-uu",
                    "d MMM uuuu",
                    "MMM d, uuuu")
            .map(Timestamps::withTimeOfDay)
            .toList();

    private Timestamps() {}

    static double[] read(List<CsvTable.Row> rows, String column, Numerals numerals) {
        if (rows.isEmpty()) {
            return new double[0];
        }
        return DATE.matcher(rows.get(0).required(column)).find()
                ? dates(rows, column)
                : numbers(rows, column, numerals);
    }

    private static double[] numbers(List<CsvTable.Row> rows, String column, Numerals numerals) {
        double[] numbers = rows.stream()
                .mapToDouble(row -> numerals.parse(row.required(column), row.place(), column))
                .toArray();
        double least = Arrays.stream(numbers).min().orElseThrow();
        if (least < SERIAL_DAYS) {
            return numbers;
        }
        if (least < UNIX_SECONDS) {
            throw refuse(
                    rows.get(0), column, "could be seconds or a spreadsheet's days; write dates, or seconds from 0");
        }
        double perSecond = least < UNIX_MILLISECONDS ? 1 : 1000;
        return Arrays.stream(numbers)
                .map(number -> (number - least) / perSecond)
                .toArray();
    }

    /** One notation must fit all rows. Where several do, as day first and month first can, they must give the same times. */
    private static double[] dates(List<CsvTable.Row> rows, String column) {
        List<double[]> readings = new ArrayList<>();
        int mostRead = 0;
        for (DateTimeFormatter notation : NOTATIONS) {
            List<Instant> instants = rows.stream()
                    .map(row -> parse(row.required(column), notation))
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList();
            mostRead = Math.max(mostRead, instants.size());
            if (instants.size() == rows.size()) {
                Instant first = instants.stream().min(Instant::compareTo).orElseThrow();
                readings.add(instants.stream()
                        .mapToDouble(instant -> Scenario.seconds(Duration.between(first, instant)))
                        .toArray());
            }
        }
        if (readings.isEmpty()) {
            String example = mostRead == 0 ? "2024-03-01 14:30:00" : rows.get(0).cell(column);
            throw refuse(rows.get(mostRead), column, "is not a date and time like " + Lines.quote(example));
        }
        for (double[] other : readings) {
            int differs = Arrays.mismatch(readings.get(0), other);
            if (differs >= 0) {
                throw refuse(
                        rows.get(differs), column, "could have its day or its month first; write it as 2024-03-01");
            }
        }
        return readings.get(0);
    }

    /** A time without an offset is taken as UTC, which has no summer time. */
    private static Optional<Instant> parse(String text, DateTimeFormatter notation) {
        try {
            TemporalAccessor fields = notation.parse(text.replace('\u202F', ' '));
            LocalTime time = fields.query(TemporalQueries.localTime());
            ZoneOffset offset = fields.query(TemporalQueries.offset());
            return Optional.of(LocalDate.from(fields)
                    .atTime(Objects.requireNonNullElse(time, LocalTime.MIDNIGHT))
                    .toInstant(Objects.requireNonNullElse(offset, ZoneOffset.UTC)));
        } catch (DateTimeException otherNotation) {
            return Optional.empty();
        }
    }

    private static DateTimeFormatter withTimeOfDay(String date) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(date)
                .appendPattern("[[,] h:mm[:ss] a][[,][ ]['T']H:mm[:ss]")
                .optionalStart()
                .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
                .optionalEnd()
                .appendPattern("[ ][XXX][XX][X]['UTC']]")
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    private static RuntimeException refuse(CsvTable.Row row, String column, String reason) {
        return row.refuse("the " + column + " " + Lines.quote(row.cell(column)) + " " + reason);
    }
}
