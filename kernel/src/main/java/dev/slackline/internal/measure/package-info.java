/** The measures that users declare, each with its plain definition. The terms compile them to something faster. */
package dev.slackline.internal.measure;
