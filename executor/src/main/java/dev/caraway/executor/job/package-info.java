/** What a job is, what it returns, and both as JSON. Records check themselves when made. */
@NullMarked
package dev.caraway.executor.job;

import org.jspecify.annotations.NullMarked;
