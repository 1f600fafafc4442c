package dev.caraway.translator.abi;

import java.util.List;

/**
 * The global memory that a kernel may change.
 *
 * @param anchors it may change their allocations
 * @param anywhere whether it writes through a pointer that it looks up
 */
public record Writes(List<Anchor> anchors, boolean anywhere) {}
