/**
 * Controllers that keep a running system well placed: the caller passes an {@link dev.slackline.online.Observation} to
 * a {@link dev.slackline.online.Controller} and gets back a {@link dev.slackline.online.Plan}. They own no thread and no
 * clock.
 */
package dev.slackline.online;
