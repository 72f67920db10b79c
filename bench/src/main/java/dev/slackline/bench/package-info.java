/** The JMH suites. They run on the class path, and so reach packages that the kernel does not export. */
@NullMarked
package dev.slackline.bench;

import org.jspecify.annotations.NullMarked;
