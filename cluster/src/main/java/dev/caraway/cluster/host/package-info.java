/** Lends a host's pool to the cluster's servers. */
@NullMarked
package dev.caraway.cluster.host;

import org.jspecify.annotations.NullMarked;
