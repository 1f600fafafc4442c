/**
 * Pools the devices of several hosts through NATS. An {@link dev.caraway.cluster.Agent} lends its
 * host's pool, and a {@link dev.caraway.cluster.ServerNode} borrows everyone's and lends its own.
 *
 * <p>Each process is a <em>node</em>, with an id that ends with it. A node that lends devices is a
 * <em>host</em>, with a name that outlasts it.
 */
@NullMarked
package dev.caraway.cluster;

import org.jspecify.annotations.NullMarked;
