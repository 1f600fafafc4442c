package dev.caraway.executor.worker;

import dev.caraway.executor.wire.Run;
import dev.caraway.translator.Dim3;
import dev.caraway.translator.abi.TermQueues;
import java.nio.IntBuffer;
import org.jocl.cl_mem;

/**
 * The memory of the {@link TermQueues}. A term that finds them full is slow to add, so a large grid
 * goes in waves, for as long as its kernel is seen to need that.
 */
final class TermBacklog {
  private static final int MAX_ADDER_GROUP = 256;
  private static final int MAX_GROWTH = 16;

  /** Waves that allowed for more would leave the device idle. */
  private static final int MAX_TERMS_PER_THREAD = 16;

  /** Queues do not fill evenly, so a wave aims at this part of their room. */
  private static final double FILL = 0.5;

  private final OpenDevice device;
  private final WorkBuffer memory;

  TermBacklog(OpenDevice device, cl_mem placeholder) {
    this.device = device;
    memory = new WorkBuffer(device, placeholder);
  }

  cl_mem buffer() {
    return memory.buffer();
  }

  void reserve(Run run) throws NoRoom {
    if (memory.reserve(run.termBytes())) {
      device.zero(memory.buffer(), 0, TermQueues.COUNT_BYTES);
    }
  }

  void drop() {
    memory.drop();
  }

  /** The most blocks whose terms are likely to find room. */
  long mostBlocks(LoadedKernel kernel, Run run) {
    if (kernel.adder == null) {
      return Long.MAX_VALUE;
    }
    double room = FILL * TermQueues.COUNT * run.termDepth();
    return Math.max(1, (long) (room / kernel.termsPerThread / run.block().volume()));
  }

  /** Waits for a wave of so many blocks, and notes how many terms it has left. */
  void measure(LoadedKernel kernel, Run run, long blocks) {
    IntBuffer counts = device.read(memory.buffer(), 0, TermQueues.COUNT_BYTES).asIntBuffer();
    double terms = 0;
    while (counts.hasRemaining()) {
      terms += Math.min(counts.get(), run.termDepth());
    }
    double seen = Math.min(MAX_TERMS_PER_THREAD, terms / blocks / run.block().volume());
    kernel.termsPerThread = Math.max(seen, kernel.termsPerThread / MAX_GROWTH);
  }

  Dim3 workGroupOf(LoadedKernel adder) {
    return new Dim3(Math.min(MAX_ADDER_GROUP, adder.workGroupLimit(device)), 1, 1);
  }
}
