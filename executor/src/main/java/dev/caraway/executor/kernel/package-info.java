/** From a module's PTX to kernels that a worker can load: translating, building, specialising. */
@NullMarked
package dev.caraway.executor.kernel;

import org.jspecify.annotations.NullMarked;
