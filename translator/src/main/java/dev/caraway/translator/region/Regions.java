package dev.caraway.translator.region;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.analysis.Components;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Divides a graph into regions. One starts at the entry, after each sync, and wherever the ways
 * from two regions meet.
 */
final class Regions {
  private static final int BYTES_PER_MEMBER = 56;

  private final SyncPoints points;
  private final Predicate<Block> owned;
  private final Predicate<Block> convergent;
  private final Map<Block, Region> byEntry = new LinkedHashMap<>();
  private final Map<Block, Block> entryOf = new HashMap<>();

  /**
   * @param owned the blocks that belong to one region only. The others lead to no sync, and are
   *     copied into each region from which some threads reach them while others go on.
   * @param convergent the blocks that all threads leave the same way
   */
  Regions(SyncPoints points, Predicate<Block> owned, Predicate<Block> convergent) {
    this.points = points;
    this.owned = owned;
    this.convergent = convergent;
    Set<Block> entries = new HashSet<>(Set.of(points.blocks().get(0)));
    for (Block block : points.blocks()) {
      if (points.before(block) != null
          || (!owned.test(block) && block.predecessors().stream().anyMatch(this::leavesAsOne))) {
        entries.add(block);
      }
    }
    while (assign(entries)) {}

    for (Block block : points.blocks()) {

      if (entries.contains(block)) {
        Value sync = points.before(block);
        byEntry.put(
            block,
            new Region(byEntry.size() + 1, block, sync == null ? null : SyncPoints.kindOf(sync)));
      }
    }
    byEntry.values().forEach(this::collect);
  }

  List<Region> all() {
    return List.copyOf(byEntry.values());
  }

  /** The region of a block that belongs to one only. */
  @Nullable Region ownerOf(Block block) {
    return owned.test(block) ? byEntry.get(entryOf.get(block)) : null;
  }

  /** The region that an edge leads to, or null if it stays in the one that it is in. */
  @Nullable Region across(Block from, Block to) {
    boolean stays;
    if (points.endOf(from) != null) {
      stays = false;
    } else if (owned.test(to)) {
      stays = Objects.equals(entryOf.get(from), entryOf.get(to));
    } else {
      stays = !leavesAsOne(from);
    }
    return stays ? null : byEntry.get(to);
  }

  /** The ways from a block that stay in its region. */
  List<Block> within(Block block) {
    return block.successors().stream().filter(to -> across(block, to) == null).toList();
  }

  /** The blocks that a thread may run more than once in one run through a region. */
  List<Block> repeatedIn(Region region) {
    return Components.of(List.of(region.entry), this::within).stream()
        .filter(component -> Components.isCycle(component, this::within))
        .flatMap(List::stream)
        .toList();
  }

  private boolean leavesAsOne(Block block) {
    return owned.test(block) && convergent.test(block);
  }

  /** Returns whether a block turned out to be reached from two regions, and became an entry. */
  private boolean assign(Set<Block> entries) {
    entryOf.clear();
    List<Block> blocks = points.blocks().stream().filter(owned).toList();
    for (Block block : blocks) {
      Cancellation.check();
      List<Block> sources =
          block.predecessors().stream()
              .map(entryOf::get)
              .filter(Objects::nonNull)
              .distinct()
              .toList();
      if (sources.size() != 1) {
        entries.add(block);
      }
      entryOf.put(block, entries.contains(block) ? block : sources.get(0));
    }
    boolean changed = false;
    for (Block block : blocks) {
      Cancellation.check();
      if (block.predecessors().stream()
          .anyMatch(from -> !Objects.equals(entryOf.get(from), entryOf.get(block)))) {
        changed |= entries.add(block);
      }
    }
    return changed;
  }

  private void collect(Region region) {
    region.blocks.addAll(Graph.reversePostOrder(region.entry, this::within));
    points.budget().spend((long) BYTES_PER_MEMBER * region.blocks.size());
    for (Block block : region.blocks) {
      region.endsThreads |= block.successors().isEmpty();
      block.successors().stream()
          .map(to -> across(block, to))
          .filter(Objects::nonNull)
          .forEach(region.targets::add);
    }
  }
}
