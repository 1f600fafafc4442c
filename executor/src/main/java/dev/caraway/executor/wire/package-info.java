/**
 * What crosses the socket between a host and its worker. Both come from the same jar, so nothing
 * here is versioned.
 *
 * <p>The host sends a frame that starts with a {@link dev.caraway.executor.wire.Request}, and the
 * worker answers with one frame. Bulk data follows the frames raw.
 */
@NullMarked
package dev.caraway.executor.wire;

import org.jspecify.annotations.NullMarked;
