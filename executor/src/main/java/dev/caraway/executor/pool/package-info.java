/** Queues, placement, retries, quotas and sessions, the same for any device. */
@NullMarked
package dev.caraway.executor.pool;

import org.jspecify.annotations.NullMarked;
