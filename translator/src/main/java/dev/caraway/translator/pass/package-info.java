/** Passes that change a graph in place. Each is named for what it does. */
@NullMarked
package dev.caraway.translator.pass;

import org.jspecify.annotations.NullMarked;
