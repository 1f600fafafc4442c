/** Where drivers are, and what their devices are taken to be. Nothing here loads one. */
@NullMarked
package dev.caraway.executor.driver;

import org.jspecify.annotations.NullMarked;
