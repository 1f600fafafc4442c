/** Uploads, their compilation, and each tenant's modules. */
@NullMarked
package dev.caraway.server.module;

import org.jspecify.annotations.NullMarked;
