/** The connection to NATS, and what is kept in JetStream. No other package names the client. */
@NullMarked
package dev.caraway.cluster.nats;

import org.jspecify.annotations.NullMarked;
