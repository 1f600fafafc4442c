/** Turns one PTX function into IR with mutable variables, by a table of instruction forms. */
@NullMarked
package dev.caraway.translator.lower;

import org.jspecify.annotations.NullMarked;
