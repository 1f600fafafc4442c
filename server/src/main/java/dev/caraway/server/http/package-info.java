/** Routes, and how requests and replies are read and written. */
@NullMarked
package dev.caraway.server.http;

import org.jspecify.annotations.NullMarked;
