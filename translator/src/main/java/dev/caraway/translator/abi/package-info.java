/** What generated kernels and the code that launches them agree on. */
@NullMarked
package dev.caraway.translator.abi;

import org.jspecify.annotations.NullMarked;
