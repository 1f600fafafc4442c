/**
 * Facts about a graph. An analysis changes nothing, and holds only while its graph is unchanged.
 */
@NullMarked
package dev.caraway.translator.analysis;

import org.jspecify.annotations.NullMarked;
