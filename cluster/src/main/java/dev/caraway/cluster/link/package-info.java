/** Calls between nodes: streams of bytes in both directions, over plain NATS messages. */
@NullMarked
package dev.caraway.cluster.link;

import org.jspecify.annotations.NullMarked;
