package dev.caraway.translator.region;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.analysis.Components;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Proves that all threads of a block reach their syncs in one fixed order, and holds that order.
 *
 * <p>Between two barriers, whole warps may take different ways through the regions, as in {@code if
 * (warp == 0) shuffle();}. Those regions form a <em>zone</em>. The block steps through every region
 * of a zone, and each thread runs only the one that it is at. If a warp has looped back, the block
 * steps through the zone again. Where every sync of a warp is of a small tile, tiles take the place
 * of warps. docs/translator.md has a worked example.
 */
final class LockstepPlan {
  // Code after the last sync is copied into each region that can reach it. A plan is dropped if
  // that makes more than MAX_GROWTH times the blocks, plus FREE_BLOCKS.
  private static final int MAX_GROWTH = 4;

  private static final int FREE_BLOCKS = 200;

  /** Regions in an order in which only syncs and whole warps lead backwards. */
  static final class Zone {
    final List<Region> members = new ArrayList<>();

    /** Each member's index. */
    final Map<Region, Integer> places = new HashMap<>();

    /** The regions outside it from which threads enter it, though perhaps not all threads. */
    final Set<Region> heads = new LinkedHashSet<>();
  }

  final Regions regions;

  /** Whether a warp's tiles go their own ways, so that only each tile stays together. */
  final boolean inTiles;

  private final Uniformity uniformity;
  private final Map<Region, Zone> zones = new HashMap<>();
  private final Set<Region> afterExits = new HashSet<>();

  /** In or after a head's loop, which warps may leave after different turns with other values. */
  private final Set<Block> fromLoopsOfHeads = new HashSet<>();

  private LockstepPlan(Regions regions, Uniformity uniformity, boolean inTiles) {
    this.inTiles = inTiles;
    this.regions = regions;
    this.uniformity = uniformity;
  }

  static Optional<LockstepPlan> of(Graph graph, SyncPoints points, BlockShape shape) {
    if (points.any(kind -> kind == Detail.Sync.YIELD) || !points.barriersAreWholeBlock()) {
      return Optional.empty();
    }
    Reconvergence anySync = new Reconvergence(graph, points, kind -> true);
    Uniformity uniformity =
        Uniformity.ofBlock(
            graph, anySync, new Reconvergence(graph, points, Detail.Sync::isBlockWide), shape);
    if (!uniformity.syncsInOrder()) {
      return Optional.empty();
    }
    Uniformity ofLanes =
        points.any(kind -> !kind.isBlockWide()) ? Uniformity.ofWarp(graph, anySync, shape) : null;
    boolean inTiles = ofLanes != null && !ofLanes.syncsInOrder();
    if (inTiles) {
      OptionalInt tile = points.commonTile(shape);
      ofLanes = tile.isEmpty() ? null : Uniformity.ofTile(graph, anySync, shape, tile.getAsInt());
      if (ofLanes == null || !ofLanes.syncsInOrder()) {
        return Optional.empty();
      }
    }
    LockstepPlan plan =
        new LockstepPlan(
            new Regions(points, anySync::leadsToSync, uniformity::isConvergent),
            uniformity,
            inTiles);
    long copied = plan.regions.all().stream().mapToLong(region -> region.blocks.size()).sum();
    if (copied > (long) MAX_GROWTH * points.blocks().size() + FREE_BLOCKS
        || !plan.formZones(anySync, ofLanes == null ? block -> false : ofLanes::isConvergent)) {
      return Optional.empty();
    }
    plan.findExits();
    plan.findLoopsInHeads();
    return Optional.of(plan);
  }

  int zoneMembers() {
    return (int) zones.keySet().stream().filter(this::isZoneMember).count();
  }

  /** The zone that a region is a member or a head of. */
  @Nullable Zone zoneOf(Region region) {
    return zones.get(region);
  }

  boolean isZoneMember(Region region) {
    Zone zone = zones.get(region);
    return zone != null && !zone.heads.contains(region);
  }

  /** Whether some threads may be elsewhere, or gone, while the block runs a region. */
  boolean isGuarded(Region region) {
    return isZoneMember(region) || afterExits.contains(region);
  }

  /** Whether some threads may be gone by the end of a region, while others go on. */
  boolean losesThreads(Region region) {
    return afterExits.contains(region)
        || (region.endsThreads && (!region.targets.isEmpty() || isZoneMember(region)));
  }

  boolean isUniform(Value value) {
    return uniformity.isUniform(value);
  }

  /** Whether one copy of a value serves all threads of a work-item. */
  boolean isShared(Value value) {
    Region owner = regions.ownerOf(value.block());
    return owner != null
        && !isZoneMember(owner)
        && !fromLoopsOfHeads.contains(value.block())
        && uniformity.isUniform(value);
  }

  /**
   * @param warpsStayWhole the blocks that a warp's lanes are proved to leave together
   */
  private boolean formZones(Reconvergence anySync, Predicate<Block> warpsStayWhole) {
    Set<Region> forks = new LinkedHashSet<>(regions.all());
    forks.removeIf(region -> !forks(region, anySync));
    Function<Region, List<Region>> onward =
        region -> region.targets.stream().filter(target -> !target.followsBarrier()).toList();
    Set<Region> members = new HashSet<>();
    Components.of(forks.stream().flatMap(fork -> onward.apply(fork).stream()).toList(), onward)
        .forEach(members::addAll);
    Map<Region, List<Region>> neighbours = new LinkedHashMap<>();
    for (Region region : regions.all()) {
      if (members.contains(region) || forks.contains(region)) {
        for (Region target : onward.apply(region)) {
          neighbours.computeIfAbsent(region, unused -> new ArrayList<>()).add(target);
          neighbours.computeIfAbsent(target, unused -> new ArrayList<>()).add(region);
        }
      }
    }
    for (List<Region> connected :
        Components.of(neighbours.keySet(), region -> neighbours.getOrDefault(region, List.of()))) {
      Zone zone = new Zone();
      connected.forEach(region -> zones.put(region, zone));
      connected.stream().filter(region -> !members.contains(region)).forEach(zone.heads::add);
      if (!order(zone, connected.stream().filter(members::contains).toList(), warpsStayWhole)) {
        return false;
      }
    }
    return true;
  }

  /** Whether threads can leave a region for different ones. */
  private boolean forks(Region region, Reconvergence anySync) {
    return region.targets.size() > 1
        && region.blocks.stream()
            .filter(block -> anySync.splits(block) && !uniformity.isUniform(block.terminator()))
            .anyMatch(block -> !meetsWithin(region, block, anySync));
  }

  private boolean meetsWithin(Region region, Block branch, Reconvergence anySync) {
    Block meeting = anySync.meeting(branch);
    return meeting != null
        && Graph.reversePostOrder(
                branch,
                block ->
                    block.successors().stream()
                        .filter(to -> !to.equals(meeting) && anySync.leadsToSync(to))
                        .toList())
            .stream()
            .allMatch(region.blocks::contains);
  }

  /**
   * Sorts a zone so that lanes which part and meet again reach their next sync in the same round.
   * Returns false if they can do so in a loop with no sync.
   */
  private static boolean order(Zone zone, List<Region> members, Predicate<Block> warpsStayWhole) {
    Map<Region, List<Region>> later = new HashMap<>();
    Map<Region, Integer> waitingFor = new HashMap<>();
    for (Region region : members) {
      List<Region> targets =
          region.targets.stream()
              .filter(target -> mustFollow(region, target, warpsStayWhole))
              .toList();
      later.put(region, targets);
      targets.forEach(target -> waitingFor.merge(target, 1, Integer::sum));
    }
    PriorityQueue<Region> ready =
        new PriorityQueue<>(Comparator.comparingInt(region -> region.number));
    members.stream().filter(region -> !waitingFor.containsKey(region)).forEach(ready::add);
    while (!ready.isEmpty()) {
      Region region = ready.poll();
      zone.places.put(region, zone.members.size());
      zone.members.add(region);
      for (Region target : requireNonNull(later.get(region))) {
        if (waitingFor.merge(target, -1, Integer::sum) == 0) {
          ready.add(target);
        }
      }
    }
    return zone.members.size() == members.size();
  }

  /** An edge with no sync on it leads forwards, unless a whole warp loops back along it. */
  private static boolean mustFollow(Region from, Region target, Predicate<Block> warpsStayWhole) {
    return target.sync == null
        && (target.number > from.number
            || !target.entry.predecessors().stream()
                .filter(from.blocks::contains)
                .allMatch(warpsStayWhole));
  }

  private void findLoopsInHeads() {
    List<Block> repeated =
        zones.keySet().stream()
            .filter(region -> !isZoneMember(region))
            .flatMap(head -> regions.repeatedIn(head).stream())
            .toList();
    Components.of(repeated, regions::within).forEach(fromLoopsOfHeads::addAll);
  }

  private void findExits() {
    List<Region> starts = new ArrayList<>();
    Set<Zone> seen = new HashSet<>();
    for (Region region : regions.all()) {
      if (losesThreads(region)) {
        // A thread that exits anywhere in a zone is missing from all of it, and from what follows.
        Zone zone = zones.get(region);
        starts.addAll(region.targets);
        if (zone != null && seen.add(zone)) {
          starts.addAll(zone.members);
          zone.heads.forEach(head -> starts.addAll(head.targets));
        }
      }
    }
    Components.of(starts, region -> List.copyOf(region.targets)).forEach(afterExits::addAll);
  }
}
