/** PTX's syntax tree, with every name resolved to its declaration, and its parser. */
@NullMarked
package dev.caraway.translator.ptx;

import org.jspecify.annotations.NullMarked;
