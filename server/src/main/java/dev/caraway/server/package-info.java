/** The HTTP server. {@link dev.caraway.server.CarawayServer} puts the other packages together. */
@NullMarked
package dev.caraway.server;

import org.jspecify.annotations.NullMarked;
