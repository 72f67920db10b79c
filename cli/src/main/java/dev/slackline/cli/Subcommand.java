package dev.slackline.cli;

/** A command whose flags picocli has filled in. */
interface Subcommand {
    /** Does the work and returns one of the codes of {@link Exit}. */
    int run(Terminal terminal);
}
