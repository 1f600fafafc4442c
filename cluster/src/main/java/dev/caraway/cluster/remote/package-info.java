/** Other hosts' devices and sessions, as a server uses them. */
@NullMarked
package dev.caraway.cluster.remote;

import org.jspecify.annotations.NullMarked;
