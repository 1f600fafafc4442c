package dev.caraway.cluster.protocol;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * What a host says of itself every few seconds. Every release can read these fields.
 *
 * @param number counts its node's announcements
 * @param left whether its node has ended
 * @param offer an {@link Offer}, for the nodes of the same version
 */
public record Announcement(
    String name, String node, String version, long number, boolean left, JsonNode offer) {}
