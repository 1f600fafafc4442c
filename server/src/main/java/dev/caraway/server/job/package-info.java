/** Jobs from their arrival until their results expire. */
@NullMarked
package dev.caraway.server.job;

import org.jspecify.annotations.NullMarked;
