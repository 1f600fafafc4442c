/** Modules and asynchronous jobs in SQLite. */
@NullMarked
package dev.caraway.server.storage;

import org.jspecify.annotations.NullMarked;
