package dev.slackline.spi;

/** Takes the edges of one vertex. */
@FunctionalInterface
public interface NeighbourConsumer {
    /** Takes the vertex at the other end of an edge, and the bytes a second sent to it and received from it over that edge. */
    void accept(int neighbour, double sent, double received);
}
