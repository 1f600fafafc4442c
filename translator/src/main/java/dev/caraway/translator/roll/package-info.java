/** Turns long unrolled code back into loops, so that drivers build it quickly. */
@NullMarked
package dev.caraway.translator.roll;

import org.jspecify.annotations.NullMarked;
