/**
 * The worker process, which alone loads OpenCL. It knows nothing of jobs, names or tenants: it runs
 * the requests of {@link dev.caraway.executor.wire} on one device, one at a time.
 */
@NullMarked
package dev.caraway.executor.worker;

import org.jspecify.annotations.NullMarked;
