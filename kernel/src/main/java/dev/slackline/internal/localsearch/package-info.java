/** Local search on exact prices: random moves, descents and repair. */
package dev.slackline.internal.localsearch;
