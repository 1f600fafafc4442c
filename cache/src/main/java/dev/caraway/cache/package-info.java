/** Bounded get-or-compute for byte strings: memory in front of a directory. */
@NullMarked
package dev.caraway.cache;

import org.jspecify.annotations.NullMarked;
