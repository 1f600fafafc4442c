/** Errors, limits and byte handling that the other packages share. */
@NullMarked
package dev.caraway.server.support;

import org.jspecify.annotations.NullMarked;
