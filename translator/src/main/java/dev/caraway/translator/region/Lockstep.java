package dev.caraway.translator.region;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the skeleton of a kernel whose threads meet in a fixed order. */
final class Lockstep implements RegionCopier.Skeleton {
  private static final int MAX_COPIED_INSTRUCTIONS = 600;

  private final WorkItem item;
  private final Builder builder;
  private final SyncPoints points;
  private final LockstepPlan plan;
  private final RegionCopier copier;

  private final @Nullable WarpBoards exchange;
  private final TeamExchange teams;
  private final WarpTotals totals;
  private final Tally decisions;
  private final Tally sums;
  private final Map<Region, Block> starts = new HashMap<>();
  private final Map<LockstepPlan.Zone, Block> zoneStarts = new LinkedHashMap<>();

  /**
   * The region that each thread is at, or 0 once it has exited. Outside zones the number may be an
   * earlier one, since all threads that are left are at the same region.
   */
  private final Cell position;

  /** The region that the work-item's threads have left for, or 0. */
  private final Variable next = new Variable(Type.I32);

  /** Whether a thread has gone back within its zone. */
  private final Variable again = new Variable(Type.I32);

  private final Variable sum = new Variable(Type.I32);

  /** Whether any of the work-item's threads has exited. */
  private final Variable lost = new Variable(Type.I32);

  /** What the threads share in the loop over them that is being built. */
  private SharedWrites writes;

  /** Whether that loop's checks wait for its end. */
  private boolean checksWait;

  private @Nullable TurnChecks checks;

  /** Where a thread's turn ends, or null where it goes straight on to the next region. */
  private @Nullable Block endOfTurn;

  Lockstep(WorkItem item, SyncPoints points, LockstepPlan plan) {
    this.item = item;
    this.points = points;
    this.plan = plan;
    builder = item.builder;
    boolean losesThreads = plan.regions.all().stream().anyMatch(plan::losesThreads);
    totals = new WarpTotals(item, points, plan.regions);
    exchange =
        plan.regions.all().stream().anyMatch(this::usesBoards)
            ? new WarpBoards(
                item,
                Math.max(1, points.sharedWords()),
                losesThreads && plan.regions.all().stream().anyMatch(this::readsMembers))
            : null;
    teams = new TeamExchange(item);
    decisions = new Tally(item, "decisions");
    sums = new Tally(item, "sums");
    position =
        plan.regions.all().stream().anyMatch(plan::isGuarded)
            ? item.workspace.cell(Type.I32)
            : Cell.of(new Variable(Type.I32));
    copier = new RegionCopier(item, plan.regions, plan::isShared);
    writes = new SharedWrites(builder, List.of());
  }

  void build() {
    List<Region> regions = plan.regions.all();
    builder.set(lost, builder.i32(0));
    builder.jump(startOf(regions.get(0)));
    for (Region region : regions) {
      if (!plan.isZoneMember(region)) {
        builder.moveTo(startOf(region));
        buildAlone(region);
      }
    }
    zoneStarts.forEach(this::buildZone);
  }

  private Block startOf(Region region) {
    return plan.isZoneMember(region)
        ? zoneStartOf(region)
        : starts.computeIfAbsent(region, unused -> builder.graph().newBlock());
  }

  private Block zoneStartOf(Region region) {
    return zoneStarts.computeIfAbsent(
        requireNonNull(plan.zoneOf(region)), unused -> builder.graph().newBlock());
  }

  private void buildAlone(Region region) {
    synchronize(region);
    if (item.shape.threadsPerItem() == 1
        && !plan.losesThreads(region)
        && plan.zoneOf(region) == null) {
      endOfTurn = null;
      RegionCopier.Copy copy = copier.prepare(region, this);
      item.threads.forEachThread(false, copy::build);
      return;
    }
    builder.set(next, builder.i32(0));
    runThreads(region);
    if (plan.zoneOf(region) != null) {
      builder.jump(zoneStartOf(region));
      return;
    }
    // A loop must end once its threads are gone, even if it has no branch of its own.
    boolean loops = region.targets.stream().anyMatch(target -> target.number <= region.number);
    goOn(region.targets, plan.losesThreads(region) && (loops || region.targets.size() > 1));
  }

  private void buildZone(LockstepPlan.Zone zone, Block start) {
    builder.moveTo(start);
    builder.set(again, builder.i32(0));
    for (Region region : zone.members) {
      synchronize(region);
      runThreads(region);
    }
    if (zone.members.stream()
        .anyMatch(region -> region.targets.stream().anyMatch(target -> goesBack(region, target)))) {
      decisions.broadcast(again);
      builder.jumpIf(builder.op(Op.NE, builder.get(again), 0), start);
    }
    List<Region> all = Stream.concat(zone.heads.stream(), zone.members.stream()).toList();
    Set<Region> exits = new LinkedHashSet<>();
    all.forEach(
        region -> region.targets.stream().filter(Region::followsBarrier).forEach(exits::add));
    goOn(exits, !exits.isEmpty() && all.stream().anyMatch(plan::losesThreads));
  }

  private boolean goesBack(Region from, Region target) {
    if (!plan.isZoneMember(from) || !plan.isZoneMember(target)) {
      return false;
    }
    Map<Region, Integer> places = requireNonNull(plan.zoneOf(from)).places;
    return places.getOrDefault(target, -1) <= requireNonNull(places.get(from));
  }

  /**
   * @param ask whether a work-item may have no thread left that knows the way
   */
  private void goOn(Set<Region> targets, boolean ask) {
    if (ask) {
      decisions.broadcast(next);
    }
    Value chosen = builder.get(next);
    builder.set(next, builder.i32(0));
    int left = targets.size();
    for (Region target : targets) {
      if (--left == 0 && !ask) {
        builder.jump(startOf(target));
        return;
      }
      builder.jumpIf(builder.op(Op.EQ, chosen, target.number), startOf(target));
    }
    item.exit();
  }

  private void synchronize(Region region) {
    Value sync = points.before(region.entry);
    if (sync == null) {
      return;
    } else if (region.sync == Detail.Sync.TEAM) {
      teams.run(sync, region, isAt(region, item.threads.onlyTurn()));
      return;
    } else if (totals.serves(region)) {
      totals.form(region, turn -> isAt(region, turn));
      return;
    }
    item.barrier();
    if (region.sync == Detail.Sync.BARRIER_SUM) {
      builder.set(sum, sums.collect());
    } else if (exchange != null && usesBoards(region)) {
      exchange.show(sync.operands().size() - 1);
    }
  }

  /** Whether a thread is about to run a region. */
  private Value isAt(Region region, ThreadLoop.Turn turn) {
    if (!plan.isGuarded(region)) {
      return builder.bool(true);
    }
    Value at = position.load(builder, turn);
    return plan.isZoneMember(region)
        ? builder.op(Op.EQ, at, region.number)
        : builder.op(Op.NE, at, 0);
  }

  private boolean usesBoards(Region region) {
    Value sync = points.before(region.entry);
    return sync != null
        && !region.followsBarrier()
        && region.sync != Detail.Sync.TEAM
        && !totals.serves(region)
        && (sync.operandCount() > 1 || readsMembers(region));
  }

  private boolean readsMembers(Region region) {
    return !totals.serves(region)
        && region.entry.instructions().stream()
            .anyMatch(value -> value.op() == Op.MEMBERS || value.op() == Op.COMBINE);
  }

  private void runThreads(Region region) {
    if (region.targets.isEmpty()
        && !plan.isZoneMember(region)
        && region.blocks.size() == 1
        && region.entry.instructions().size() == 1) {
      return;
    }
    if (gainsFromSecondCopy(region)) {
      builder.choose(
          builder.op(Op.EQ, builder.get(lost), 0),
          () -> runThreads(region, false),
          () -> runThreads(region, true));
    } else {
      runThreads(region, plan.isGuarded(region));
    }
  }

  /**
   * A test such as {@code if (i >= n) return;} takes threads from few blocks. The others run a copy
   * with no guard, which a CPU vectorises without masks.
   */
  private boolean gainsFromSecondCopy(Region region) {
    return item.shape.isSerial()
        && item.shape.exact() != null
        && plan.isGuarded(region)
        && plan.zoneOf(region) == null
        && (!region.endsThreads || region.targets.isEmpty())
        && region.instructions().anyMatch(value -> value.op() != Op.SYNC && value.op() != Op.JUMP)
        && region.instructions().count() <= MAX_COPIED_INSTRUCTIONS;
  }

  private void runThreads(Region region, boolean guarded) {
    RegionCopier.Copy copy = copier.prepare(region, this);
    // In a zone, a thread that passes a region by may still need its values.
    if (item.shape.threadsPerItem() == 1 && !plan.isZoneMember(region)) {
      copier.forget(region, item.threads.onlyTurn());
    }
    boolean takesTurns = item.shape.threadsPerItem() != 1 && !plan.isZoneMember(region);
    Stream<Variable> shared = Stream.concat(copier.sharedSetIn(region), Stream.of(next));
    writes = new SharedWrites(builder, takesTurns ? shared.toList() : List.of());
    boolean lastTurnKnows = !guarded && !region.endsThreads && plan.zoneOf(region) == null;
    Consumer<ThreadLoop.Turn> body =
        turn -> {
          writes.restore();
          Block end = builder.graph().newBlock();
          endOfTurn = end;
          if (guarded) {
            builder.jumpIf(builder.not(isAt(region, turn)), end);
          }
          copy.build(turn);
          builder.moveTo(end);
          if (!lastTurnKnows) {
            writes.gather();
          }
        };
    checksWait =
        item.shape.order().favoursVectors()
            && region.instructions().anyMatch(value -> value.op() == Op.FAIL_IF)
            && areIndependent(region)
            && plan.regions.repeatedIn(region).isEmpty();
    if (checksWait) {
      checks().forEachThread(body);
    } else {
      item.threads.forEachThread(areIndependent(region), body);
    }
    if (!lastTurnKnows) {
      writes.settle();
    }
  }

  private TurnChecks checks() {
    if (checks == null) {
      checks = new TurnChecks(item);
    }
    return checks;
  }

  /**
   * Threads that do not synchronise touch each other's memory only through atomics or volatiles. A
   * store to one place for all gains nothing from a vector, and can crash LLVM's vectoriser.
   */
  private boolean areIndependent(Region region) {
    return region
        .instructions()
        .noneMatch(
            value ->
                value.op() == Op.FENCE
                    || value.op() == Op.ATOMIC
                    || isCommonStore(value)
                    || (value.detail() instanceof Detail.Access access
                        && (access.ordering() == Detail.Ordering.VOLATILE
                            || (access.space() == Space.Cuda.LOCAL
                                && item.workspace.reusesLocals()))));
  }

  private boolean isCommonStore(Value value) {
    return value.op() == Op.STORE
        && value.access().space() != Space.Cuda.LOCAL
        && plan.isUniform(value.operand(0));
  }

  @Override
  public void leave(Region from, Region target, List<Value> sync, ThreadLoop.Turn turn) {
    if (target.sync == Detail.Sync.BARRIER_SUM) {
      sums.add(sync.get(2));
    } else if (target.sync == Detail.Sync.TEAM) {
      teams.post(sync);
    } else if (totals.serves(target)) {
      totals.post(sync.get(1), turn);
    } else if (exchange != null && usesBoards(target)) {
      List<Value> words = sync.isEmpty() ? sync : sync.subList(1, sync.size());
      exchange.post(
          sync.isEmpty() ? builder.i32(-1) : sync.get(0), words, readsMembers(target), turn);
    }
    // A thread that passes a zone by must say so too, since the block still steps through it.
    if (plan.zoneOf(from) != null
        || plan.isZoneMember(target)
        || (plan.isGuarded(target) && !plan.isGuarded(from))) {
      position.store(builder, turn, builder.i32(target.number));
    }
    if (endOfTurn == null) {
      builder.jump(startOf(target));
      return;
    }
    if (plan.zoneOf(from) == null || target.followsBarrier()) {
      builder.set(next, builder.i32(target.number));
    } else if (goesBack(from, target)) {
      builder.set(again, builder.i32(1));
    }
    builder.jump(endOfTurn);
  }

  @Override
  public void end(Region from, ThreadLoop.Turn turn) {
    if (endOfTurn == null) {
      builder.exit();
      return;
    }
    if (!from.targets.isEmpty() || plan.isZoneMember(from)) {
      position.store(builder, turn, builder.i32(0));
      builder.set(lost, builder.op(Op.OR, builder.get(lost), 1));
      writes.restore();
      if (exchange != null) {
        exchange.threadEnds(turn);
      }
    }
    builder.jump(endOfTurn);
  }

  @Override
  public void check(Value check, List<Value> operands) {
    if (checksWait) {
      checks().add(check, operands);
    } else {
      builder.copy(check, operands);
    }
  }

  @Override
  public Value readSync(Region region, Value reader, List<Value> operands, ThreadLoop.Turn turn) {
    return switch (reader.op()) {
      case PEEK -> requireNonNull(exchange).peek(reader, operands, turn);
      case COMBINE ->
          totals.serves(region)
              ? totals.totalFor(reader, operands.get(0), turn)
              : requireNonNull(exchange).combine(Teams.kindOf(reader), turn);
      case MEMBERS -> requireNonNull(exchange).members(turn);
      case TEAM_RESULT -> teams.result();
      default -> builder.get(sum);
    };
  }
}
