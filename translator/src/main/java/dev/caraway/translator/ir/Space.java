package dev.caraway.translator.ir;

import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;

/** Where an access goes: a space of CUDA's at first, and then memory that OpenCL knows. */
public sealed interface Space {
  /** Addresses are I64 pointers in the first two, and I32 offsets in the others. */
  enum Cuda implements Space {
    GENERIC,
    GLOBAL,
    SHARED,
    LOCAL
  }

  /** Addresses are I64 byte offsets from where the anchor points. */
  record Anchored(Anchor anchor) implements Space {}

  /** Addresses are I64 locations, as the allocation table holds them. */
  record Slabs() implements Space {}

  /** Addresses are byte offsets into a buffer or the local memory that the host passes. */
  record Passed(Argument.Kind kind) implements Space {}

  /** Addresses are I32 byte offsets into an array that the kernel declares. */
  record Array(String name, boolean local, Type element, int bytes) implements Space {}
}
