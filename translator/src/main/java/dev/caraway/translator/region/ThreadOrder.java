package dev.caraway.translator.region;

/**
 * How a CPU's work-item takes its threads through a loop that has no barrier. Which is fastest
 * depends on the addresses, the data and the processor, so the host times them.
 */
public enum ThreadOrder {
  /** The whole block takes each turn of the loop together, in vectors. */
  WHOLE_BLOCK(0),
  /** One vector of threads runs the whole kernel, and then the next. */
  VECTOR_STRIPS(16),
  /** The same with no vectors, whose gathers may be slow. The threads still overlap their waits. */
  SCALAR_STRIPS(8),
  /** Each thread runs the loop to its end, as plain C++ would. */
  ONE_BY_ONE(0);

  /** The most threads in a strip, a power of two; 0 where the block is not cut up. */
  final int stripWidth;

  ThreadOrder(int stripWidth) {
    this.stripWidth = stripWidth;
  }

  /** Whether code is bent to suit a vector of threads, at some cost to threads that run alone. */
  public boolean favoursVectors() {
    return this == WHOLE_BLOCK || this == VECTOR_STRIPS;
  }
}
