package dev.caraway.translator.region;

import dev.caraway.translator.HeapBudget;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where a graph's threads wait, once each sync has been made the end of its block. */
final class SyncPoints {
  private final Map<Block, Value> syncs = new HashMap<>();
  private final List<Block> blocks;
  private final HeapBudget budget;

  SyncPoints(Graph graph) {
    Set<Value> alreadySplit = new HashSet<>();
    for (Block block : graph.blocks()) {
      List<Value> code = block.instructions();
      if (code.size() > 1
          && block.successors().size() == 1
          && block.successor(0).predecessors().size() == 1
          && block.successor(0).phis().isEmpty()) {
        alreadySplit.add(code.get(code.size() - 2));
      }
    }
    Rewriter.rewrite(
        graph,
        (builder, value) -> {
          if (value.op() != Op.SYNC) {
            return null;
          } else if (alreadySplit.contains(value)) {
            syncs.put(builder.block(), value);
            return null;
          }
          syncs.put(builder.block(), builder.copy(value, value.operands()));
          Block after = graph.newBlock();
          builder.jump(after);
          builder.moveTo(after);
          return List.of();
        });
    blocks = graph.blocks();
    budget = graph.budget();
  }

  static Detail.Sync kindOf(Value sync) {
    return sync.detail(Detail.Sync.class);
  }

  List<Block> blocks() {
    return blocks;
  }

  HeapBudget budget() {
    return budget;
  }

  List<Value> all() {
    return blocks.stream().filter(syncs::containsKey).map(syncs::get).toList();
  }

  /** The sync that ends a block. */
  @Nullable Value endOf(Block block) {
    return syncs.get(block);
  }

  /** The sync that a thread has just passed when it enters a block. */
  @Nullable Value before(Block block) {
    return block.predecessors().size() == 1 ? syncs.get(block.predecessors().get(0)) : null;
  }

  boolean any(Predicate<Detail.Sync> test) {
    return syncs.values().stream().map(SyncPoints::kindOf).anyMatch(test);
  }

  /** The most words that a thread gives to a warp's sync. */
  int sharedWords() {
    return syncs.values().stream()
        .filter(sync -> kindOf(sync) == Detail.Sync.WARP)
        .mapToInt(sync -> sync.operands().size() - 1)
        .max()
        .orElse(0);
  }

  /** Whether every barrier is one that all of the block's live threads wait at. */
  boolean barriersAreWholeBlock() {
    return syncs.values().stream()
        .filter(sync -> kindOf(sync).isBlockWide())
        .allMatch(
            sync ->
                kindOf(sync) != Detail.Sync.ARRIVE
                    && sync.operand(0).isConstant()
                    && sync.operand(1).isConstant(0));
  }

  /**
   * The size of the tiles of a warp, if each of its syncs is proved to be of the lane's own tile.
   */
  OptionalInt commonTile(BlockShape shape) {
    List<Value> ofWarps = all().stream().filter(sync -> !kindOf(sync).isBlockWide()).toList();
    if (!shape.rowsAreWarps()
        || ofWarps.stream().anyMatch(sync -> kindOf(sync) != Detail.Sync.WARP)) {
      return OptionalInt.empty();
    }
    LaneBits bits = new LaneBits(shape);
    return IntStream.of(2, 4, 8, 16)
        .filter(size -> ofWarps.stream().allMatch(sync -> bits.isOwnTile(sync.operand(0), size)))
        .findFirst();
  }

  long barrierNumbers() {
    return syncs.values().stream()
        .filter(sync -> kindOf(sync).isBlockWide())
        .map(sync -> sync.operand(0))
        .distinct()
        .count();
  }
}
