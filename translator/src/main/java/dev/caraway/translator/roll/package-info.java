/** Turns unrolled code back into loops, and short loops into straight code. */
@NullMarked
package dev.caraway.translator.roll;

import org.jspecify.annotations.NullMarked;
