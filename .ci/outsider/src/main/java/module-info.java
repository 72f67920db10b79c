module example {
    requires dev.slackline;
}
