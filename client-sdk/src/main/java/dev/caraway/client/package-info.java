/**
 * The Java client of a Caraway server. Start at {@link dev.caraway.client.CarawayClient}.
 *
 * <p>Builders are for one thread. Everything else may be shared between threads, provided that an
 * array or buffer is left alone while a call is sending or filling it. Nothing is null unless it is
 * marked so. A refusal by the server, or a failure to reach it, is a {@link
 * dev.caraway.client.CarawayException}; trouble with a local file is an {@link
 * java.io.UncheckedIOException}.
 */
@NullMarked
package dev.caraway.client;

import org.jspecify.annotations.NullMarked;
