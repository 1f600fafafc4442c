package dev.caraway.translator.region;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Value;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Code with one way in and no sync inside. */
final class Region {
  /** From 1, in reverse post-order. A thread that is in no region, 0, has exited. */
  final int number;

  final Block entry;

  /** The sync that leads into it, if that is the way in. */
  final Detail.@Nullable Sync sync;

  /** In reverse post-order. Code that leads to no sync may belong to several regions. */
  final Set<Block> blocks = new LinkedHashSet<>();

  final Set<Region> targets = new LinkedHashSet<>();
  boolean endsThreads;

  Region(int number, Block entry, Detail.@Nullable Sync sync) {
    this.number = number;
    this.entry = entry;
    this.sync = sync;
  }

  Stream<Value> instructions() {
    return blocks.stream().flatMap(block -> block.instructions().stream());
  }

  boolean followsBarrier() {
    return sync != null && sync.isBlockWide();
  }
}
