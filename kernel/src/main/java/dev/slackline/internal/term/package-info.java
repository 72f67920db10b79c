/** One term for each rule and figure: how it compiles, its bound or proof of infeasibility, and its message. */
package dev.slackline.internal.term;
