/** Prints a verified graph of one work-item as OpenCL C 1.2. */
@NullMarked
package dev.caraway.translator.emit;

import org.jspecify.annotations.NullMarked;
