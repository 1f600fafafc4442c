/** Starts worker processes, talks to them, and ends them. */
@NullMarked
package dev.caraway.executor.process;

import org.jspecify.annotations.NullMarked;
