/** The foragers that shorten schedules in exclusive timing. */
package dev.slackline.internal.search.exclusive;
