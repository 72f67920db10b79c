/** A placement under search, with its objective and penalties kept up to date. Each thread has its own. */
package dev.slackline.internal.search.state;
