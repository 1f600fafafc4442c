/** The source names behind linker symbols, which compilers mangle as the Itanium C++ ABI says. */
@NullMarked
package dev.caraway.translator.symbol;

import org.jspecify.annotations.NullMarked;
