/** What all searches share: the run with its best answer and its proof, threads, and random numbers. */
package dev.slackline.search;
