package dev.caraway.translator.region;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Copies a region's code into a thread's turn. A value from another region is computed again if
 * that is cheap, and otherwise kept in a cell.
 */
final class RegionCopier {
  private static final int MAX_RECOMPUTED = 12;

  /** What the skeleton builds for a thread. Leaving and ending must end the block. */
  interface Skeleton {
    /**
     * Ends a thread's run through a region.
     *
     * @param sync the operands of the sync that leads to the target; empty if there is none
     */
    void leave(Region from, Region target, List<Value> sync, ThreadLoop.Turn turn);

    void end(Region from, ThreadLoop.Turn turn);

    /** Builds a check, with these operands. */
    void check(Value check, List<Value> operands);

    /** A result of the latest sync: PEEK, MEMBERS, COMBINE, TEAM_RESULT or BARRIER_SUM. */
    Value readSync(Region region, Value reader, List<Value> operands, ThreadLoop.Turn turn);
  }

  private final WorkItem item;
  private final Builder builder;
  private final Regions regions;
  private final Map<Value, Cell> cells = new HashMap<>();
  private final Map<Value, Variable> shared = new HashMap<>();
  private final Map<Value, Integer> costs = new HashMap<>();

  /**
   * @param isShared whether one copy of a value serves all threads of a work-item
   */
  RegionCopier(WorkItem item, Regions regions, Predicate<Value> isShared) {
    this.item = item;
    this.regions = regions;
    builder = item.builder;
    boolean recompute = item.shape.threadsPerItem() != 1 || item.workspace.isPersistent();
    Set<Value> kept = new LinkedHashSet<>();
    for (Region region : regions.all()) {
      kept.addAll(region.entry.phis());
      for (Block block : region.blocks) {
        for (Value value : block.instructions()) {
          costs.put(value, recompute ? costOf(value, isShared) : MAX_RECOMPUTED + 1);
        }
      }
    }
    for (Region region : regions.all()) {
      inputsOf(region).forEach(kept::add);
    }
    for (Value value : kept) {
      if (isShared.test(value)) {
        shared.put(value, new Variable(value.type()));
      }
      Variable variable = shared.get(value);
      cells.put(value, variable != null ? Cell.of(variable) : item.workspace.cell(value.type()));
    }
  }

  /** The number of operations that compute a value from those that are free to have. */
  private int costOf(Value value, Predicate<Value> isShared) {
    Cancellation.check();
    boolean cheap =
        switch (value.op()) {
          case CALL, ASSEMBLY, EXTRACT, DIV_S, DIV_U, REM_S, REM_U -> false;
          default -> value.op().isPure() && !(value.type().isFloat() && value.op() != Op.BITCAST);
        };
    int cost = cheap ? 1 : MAX_RECOMPUTED + 1;
    for (Value operand : value.operands()) {
      if (!operand.isFloating()) {
        int own = costs.getOrDefault(operand, MAX_RECOMPUTED + 1);
        cost +=
            own > MAX_RECOMPUTED && operand.type() != Type.TUPLE && isShared.test(operand)
                ? 0
                : own;
      }
    }
    return Math.min(cost, MAX_RECOMPUTED + 1);
  }

  private boolean isRecomputed(Value value) {
    return costs.getOrDefault(value, MAX_RECOMPUTED + 1) <= MAX_RECOMPUTED;
  }

  /** The values from other regions that a region reads from cells. */
  private Set<Value> inputsOf(Region region) {
    Cancellation.check();
    Deque<Value> work = new ArrayDeque<>();
    for (Block block : region.blocks) {
      block.instructions().forEach(value -> work.addAll(value.operands()));
      for (Block successor : block.successors()) {
        int edge = successor.phis().isEmpty() ? 0 : successor.edgeFrom(block);
        successor.phis().forEach(phi -> work.add(phi.operand(edge)));
      }
    }
    work.removeIf(value -> value.isFloating() || region.blocks.contains(value.block()));
    Set<Value> inputs = new LinkedHashSet<>();
    while (!work.isEmpty()) {
      Value value = work.poll();
      if (isRecomputed(value)) {
        value.operands().stream().filter(operand -> !operand.isFloating()).forEach(work::add);
      } else {
        inputs.add(value);
      }
    }
    return inputs;
  }

  /** Reads what the work-item's threads share before any of them can change it. */
  Copy prepare(Region region, Skeleton skeleton) {
    Map<Value, Value> before = new HashMap<>();
    for (Value value :
        Stream.concat(region.entry.phis().stream(), inputsOf(region).stream()).toList()) {
      Variable variable = shared.get(value);
      if (variable != null) {
        before.put(value, builder.get(variable));
      }
    }
    return new Copy(region, skeleton, before);
  }

  /** What the work-item's threads share, of all that they may set in a region. */
  Stream<Variable> sharedSetIn(Region region) {
    Stream<Value> own =
        region.blocks.stream()
            .flatMap(block -> Stream.concat(block.phis().stream(), block.instructions().stream()));
    Stream<Value> handed = region.targets.stream().flatMap(target -> target.entry.phis().stream());
    return Stream.concat(own, handed).map(shared::get).filter(Objects::nonNull).distinct();
  }

  /**
   * Forgets what a region computed last time. A thread that has exited would otherwise keep it, and
   * so hold a register for each such value all the way round a loop.
   */
  void forget(Region region, ThreadLoop.Turn turn) {
    for (Block block : region.blocks) {
      Stream<Value> phis = block.equals(region.entry) ? Stream.empty() : block.phis().stream();
      Stream.concat(phis, block.instructions().stream())
          .filter(value -> cells.containsKey(value) && region.equals(regions.ownerOf(block)))
          .forEach(
              value ->
                  requireNonNull(cells.get(value))
                      .store(builder, turn, builder.constant(value.type(), 0)));
    }
  }

  /** One copy of a region. */
  final class Copy {
    private final Region region;
    private final Skeleton skeleton;
    private final Map<Value, Value> before;
    private final Map<Value, Value> copies = new HashMap<>();
    private final Map<Block, Block> blocks = new HashMap<>();

    /** Values from other regions that the current block has fetched. */
    private final Map<Value, Value> fetched = new HashMap<>();

    private Copy(Region region, Skeleton skeleton, Map<Value, Value> before) {
      this.region = region;
      this.skeleton = skeleton;
      this.before = before;
    }

    /** Builds the region from the builder's place. Every path ends in the skeleton's code. */
    void build(ThreadLoop.Turn turn) {
      for (Block block : region.blocks) {
        Block copy = builder.graph().newBlock();
        blocks.put(block, copy);
        block.phis().forEach(phi -> copies.put(phi, builder.graph().newPhi(copy, phi.type())));
      }
      enter(region.entry, region.entry.phis().stream().map(phi -> load(phi, turn)).toList());
      for (Block block : region.blocks) {
        builder.moveTo(requireNonNull(blocks.get(block)));
        fetched.clear();
        if (!block.equals(region.entry) || loopsToEntry()) {
          block.phis().forEach(phi -> keep(phi, turn));
        }
        copyBlock(block, turn);
      }
    }

    private boolean loopsToEntry() {
      return region.entry.predecessors().stream()
          .anyMatch(
              from -> region.blocks.contains(from) && regions.across(from, region.entry) == null);
    }

    private void copyBlock(Block block, ThreadLoop.Turn turn) {
      List<Value> sync = List.of();
      for (Value value : block.instructions()) {
        List<Value> operands =
            value.operands().stream().map(operand -> get(operand, turn)).toList();
        builder.setPosition(value.position());
        switch (value.op()) {
          case SYNC -> sync = operands;
          case EXIT -> skeleton.end(region, turn);
          case FAIL_IF -> skeleton.check(value, operands);
          case JUMP -> follow(block, block.successor(0), sync, turn);
          case BRANCH -> {
            List<Block> arms = List.of(builder.graph().newBlock(), builder.graph().newBlock());
            builder.branch(operands.get(0), arms.get(0), arms.get(1), value.detail());
            for (int i = 0; i < 2; i++) {
              builder.moveTo(arms.get(i));
              fetched.clear();
              follow(block, block.successor(i), List.of(), turn);
            }
          }
          default -> {
            copies.put(value, copy(value, operands, turn));
            keep(value, turn);
          }
        }
      }
    }

    private Value copy(Value value, List<Value> operands, ThreadLoop.Turn turn) {
      if (value.detail() instanceof Detail.Access access
          && access.space() instanceof Space.Cuda space) {
        List<Value> placed = new ArrayList<>(operands);
        placed.set(0, item.workspace.addressOf(builder, access, operands.get(0), turn));
        return builder.emit(
            value.op(), value.type(), placed, 0, access.in(item.workspace.spaceOf(space)));
      }
      return switch (value.op()) {
        case THREAD_INDEX -> turn.index().get((int) value.immediate());
        case THREAD_RANK -> turn.rank();
        case PEEK, MEMBERS, COMBINE, TEAM_RESULT, BARRIER_SUM ->
            skeleton.readSync(region, value, operands, turn);
        default -> builder.copy(value, operands);
      };
    }

    private void follow(Block from, Block to, List<Value> sync, ThreadLoop.Turn turn) {
      int edge = to.phis().isEmpty() ? 0 : to.edgeFrom(from);
      List<Value> incoming = to.phis().stream().map(phi -> get(phi.operand(edge), turn)).toList();
      Region target = regions.across(from, to);
      if (target == null) {
        enter(to, incoming);
        return;
      }
      for (int i = 0; i < incoming.size(); i++) {
        requireNonNull(cells.get(to.phis().get(i))).store(builder, turn, incoming.get(i));
      }
      skeleton.leave(region, target, sync, turn);
    }

    private void enter(Block block, List<Value> incoming) {
      Block copy = requireNonNull(blocks.get(block));
      builder.jump(copy);
      for (int i = 0; i < incoming.size(); i++) {
        copy.phis().get(i).addOperand(incoming.get(i));
      }
    }

    private void keep(Value value, ThreadLoop.Turn turn) {
      Cell cell = cells.get(value);
      if (cell != null && regions.ownerOf(value.block()) != null) {
        cell.store(builder, turn, requireNonNull(copies.get(value)));
      }
    }

    private Value get(Value value, ThreadLoop.Turn turn) {
      if (value.isFloating()) {
        return builder.graph().adopt(value);
      }
      return region.blocks.contains(value.block())
          ? requireNonNull(copies.get(value))
          : fetch(value, turn);
    }

    private Value fetch(Value value, ThreadLoop.Turn turn) {
      Value known = value.isFloating() ? builder.graph().adopt(value) : fetched.get(value);
      if (known == null) {
        known =
            isRecomputed(value)
                ? copy(
                    value,
                    value.operands().stream().map(operand -> fetch(operand, turn)).toList(),
                    turn)
                : load(value, turn);
        fetched.put(value, known);
      }
      return known;
    }

    private Value load(Value value, ThreadLoop.Turn turn) {
      Value early = before.get(value);
      return early != null ? early : requireNonNull(cells.get(value)).load(builder, turn);
    }
  }
}
