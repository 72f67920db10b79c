package dev.slackline.cli;

import dev.slackline.Improvement;
import dev.slackline.Options;
import dev.slackline.cli.text.Units;
import dev.slackline.model.Operator;
import java.nio.file.Path;
import java.util.function.Function;

/** Shows a search's best so far on a terminal. */
final class Progress {
    private Progress() {}

    /** With the objective's first figure. */
    static Options shown(Terminal terminal, Options options, Path file) {
        return showing(terminal, options, file, best -> {
            String figure =
                    Units.nameIn(best.problem(), options.objective().figures().get(0));
            return figure + " " + Units.figure(figure, best.figures().value(figure))
                    + (best.figures().feasible() ? "" : ", not feasible");
        });
    }

    /** With the rate of all sources, which is what {@code capacity} raises. */
    static Options ofRates(Terminal terminal, Options options, Path file) {
        return showing(
                terminal,
                options,
                file,
                best -> "bears "
                        + Units.rate(best.problem().applications().stream()
                                .flatMap(application -> application.operators().stream())
                                .mapToDouble(Operator::rate)
                                .sum()));
    }

    private static Options showing(
            Terminal terminal, Options options, Path file, Function<Improvement, String> standing) {
        return terminal.showsProgress()
                ? options.withListener(best -> terminal.progress("after " + Units.seconds(best.seconds()) + ": "
                        + standing.apply(best) + "  " + InputFlags.nameOf(file)))
                : options;
    }
}
