/** CUDA or PTX and a description of a device in; OpenCL C and its launch signature out. */
@NullMarked
package dev.caraway.translator;

import org.jspecify.annotations.NullMarked;
