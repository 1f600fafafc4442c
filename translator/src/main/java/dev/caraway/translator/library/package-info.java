/** The OpenCL C functions that generated kernels call. */
@NullMarked
package dev.caraway.translator.library;

import org.jspecify.annotations.NullMarked;
