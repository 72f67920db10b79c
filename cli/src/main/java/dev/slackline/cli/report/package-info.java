/** Single-file HTML reports. Java writes the tables and the data; scripts in the page draw the charts with D3. */
@NullMarked
package dev.slackline.cli.report;

import org.jspecify.annotations.NullMarked;
