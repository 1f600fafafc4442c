/** The command line. */
@NullMarked
package dev.caraway.server.cli;

import org.jspecify.annotations.NullMarked;
