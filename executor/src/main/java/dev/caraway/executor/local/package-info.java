/** The devices of this host. A job is resolved here into one batch for a worker. */
@NullMarked
package dev.caraway.executor.local;

import org.jspecify.annotations.NullMarked;
