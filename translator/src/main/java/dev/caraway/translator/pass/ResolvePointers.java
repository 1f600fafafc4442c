package dev.caraway.translator.pass;

import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Fault;
import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.analysis.Origins;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends each access to the memory that its pointer leads to, and guards it if the kernel is
 * checked.
 *
 * <p>Afterwards no access is generic or global: it goes to an anchor where its origin is known, and
 * through the allocation table where it is not. No integer is ever cast to an OpenCL pointer.
 */
public final class ResolvePointers {
  private static final int ARGUMENTS_PER_ANCHOR = 3;

  /** Where an anchor points in its allocation, and that allocation's size. */
  public record Extent(long start, long size) {}

  private final Origins origins;
  private final RelativeAddresses relative;
  private final MemoryLayout layout;
  private final ArgumentBudget budget;
  private final @Nullable Map<Anchor, Extent> checks;
  private final TableLookups table = new TableLookups();
  private final Set<Value> anchored = new HashSet<>();
  private final Set<Integer> presumed = new TreeSet<>();

  private ResolvePointers(
      Graph graph,
      Origins origins,
      MemoryLayout layout,
      ArgumentBudget budget,
      @Nullable Map<Anchor, Extent> checks) {
    this.origins = origins;
    this.layout = layout;
    this.budget = budget;
    this.checks = checks;
    relative = new RelativeAddresses(graph, origins);
  }

  /**
   * Returns the offsets of the parameters that were presumed to be pointers.
   *
   * @param checks the extents that are known in advance, or null if nothing is checked
   */
  public static Set<Integer> run(
      Graph graph,
      Origins origins,
      MemoryLayout layout,
      ArgumentBudget budget,
      @Nullable Map<Anchor, Extent> checks) {
    ResolvePointers pass = new ResolvePointers(graph, origins, layout, budget, checks);
    // Threads that take turns would have to keep what was looked up before a sync.
    if (!graph.contains(value -> value.op() == Op.SYNC || value.op() == Op.GRID_SYNC)) {
      pass.table.lookUpEarly(graph, pass.accessesOfUnknownOrigin(graph));
    }
    Rewriter.rewrite(graph, pass::resolve);
    Rewriter.rewrite(
        graph,
        (builder, value) -> value.op() == Op.ASSUME_GLOBAL ? List.of(value.operand(0)) : null);
    replaceBases(graph);
    return pass.presumed;
  }

  private List<Value> accessesOfUnknownOrigin(Graph graph) {
    return graph.instructions().stream()
        .filter(value -> value.detail() instanceof Detail.Access)
        .filter(access -> access.operand(0).type() == Type.I64)
        .filter(access -> origins.of(access.operand(0)).root() == null)
        .toList();
  }

  /** What still uses a base wants its bits, to store or compare them. */
  private static void replaceBases(Graph graph) {
    List<Value> entry = graph.entry().instructions();
    List<Value> rest = List.copyOf(entry);
    entry.clear();
    Builder builder = new Builder(graph);
    Value moduleData =
        builder.argument(Argument.of(Argument.Kind.ANCHOR_POINTER, Anchor.MODULE_DATA));
    for (Value base : graph.bases()) {
      base.replaceWith(
          base.detail() instanceof Detail.Window window
              ? builder.i64(Pointers.of(window.space().window(), 0))
              : builder.op(
                  Op.ADD, moduleData, base.detail(Detail.ModuleVariable.class).distance()));
    }
    entry.addAll(rest);
  }

  private @Nullable List<Value> resolve(Builder builder, Value value) {
    if (value.op().isComparison()) {
      return compareOffsets(builder, value);
    }
    if (!(value.detail() instanceof Detail.Access access)
        || !(access.space() instanceof Space.Cuda space)) {
      return null;
    }
    Value pointer = value.operand(0);
    if (space.addressType() == Type.I32) {
      return inWindow(builder, value, space, pointer);
    }
    Origins.Origin origin = origins.of(pointer);
    Value root = origin.root();
    if (root != null
        && root.detail() instanceof Detail.Window window
        && space == Space.Cuda.GENERIC) {
      return inWindow(builder, value, window.space(), builder.low(pointer));
    } else if (root != null && root.detail() instanceof Detail.ModuleVariable variable) {
      return inVariable(builder, value, root, variable);
    } else if (root != null && root.op() == Op.ARGUMENT && anchor(root)) {
      if (origin.kind() == Origins.Kind.PRESUMED) {
        presumed.add(root.argument().index());
      }
      return atAnchor(builder, value, root);
    }
    return space == Space.Cuda.GENERIC ? inAnySpace(builder, value) : throughTable(builder, value);
  }

  /** A loop that runs a pointer up to an end then needs only the offset. */
  private @Nullable List<Value> compareOffsets(Builder builder, Value comparison) {
    Value left = comparison.operand(0);
    Value right = comparison.operand(1);
    Value root = relative.rootOf(left);
    if (root == null
        || !root.equals(relative.rootOf(right))
        || origins.of(left).kind() != Origins.Kind.CERTAIN) {
      return null;
    }
    Op op =
        comparison.op() == Op.LT_U
            ? Op.LT_S
            : comparison.op() == Op.LE_U ? Op.LE_S : comparison.op();
    return List.of(
        builder.op(
            op, relative.offset(builder, left, root), relative.offset(builder, right, root)));
  }

  private boolean anchor(Value root) {
    if (!anchored.contains(root)
        && (root.isArgument(Argument.Kind.ANCHOR_POINTER) || budget.take(ARGUMENTS_PER_ANCHOR))) {
      anchored.add(root);
    }
    return anchored.contains(root);
  }

  private List<Value> atAnchor(Builder builder, Value access, Value root) {
    Anchor anchor =
        Objects.requireNonNullElse(
            root.argument().anchor(), Anchor.parameter(root.argument().index()));
    Value offset = relative.offset(builder, access.operand(0), root);
    if (checks != null) {
      Extent known = checks.get(anchor);
      Value start =
          known != null ? builder.i64(known.start) : TableLookups.offsetInAllocation(builder, root);
      Value size =
          known != null
              ? builder.i64(known.size)
              : builder.argument(Argument.of(Argument.Kind.ANCHOR_SIZE, anchor));
      check(
          builder,
          access,
          "global",
          builder.op(Op.ADD, offset, start),
          size,
          builder.op(Op.ADD, offset, root));
    }
    return redirect(builder, access, new Space.Anchored(anchor), offset);
  }

  private List<Value> inVariable(
      Builder builder, Value access, Value root, Detail.ModuleVariable variable) {
    Value offset = relative.offset(builder, access.operand(0), root);
    if (checks != null) {
      Value size = builder.i64(variable.size());
      check(builder, access, "global", offset, size, builder.op(Op.ADD, offset, root));
    }
    return redirect(
        builder,
        access,
        new Space.Anchored(Anchor.MODULE_DATA),
        builder.op(Op.ADD, offset, variable.offset()));
  }

  private List<Value> throughTable(Builder builder, Value access) {
    Value pointer = access.operand(0);
    TableLookups.Place place = table.find(builder, access);
    if (checks != null) {
      check(builder, access, "global", place.offset(), place.size(), pointer);
    }
    return redirect(
        builder, access, new Space.Slabs(), builder.op(Op.ADD, place.slab(), place.inSlab()));
  }

  private List<Value> inWindow(Builder builder, Value access, Space.Cuda space, Value address) {
    Value offset = builder.op(Op.SUB, address, space.firstAddress());
    if (checks != null) {
      Value pointer =
          builder.op(
              Op.ADD, builder.resize(offset, Type.I64, true), Pointers.of(space.window(), 0));
      check(
          builder,
          access,
          space.name().toLowerCase(Locale.ROOT),
          offset,
          layout.extent(builder, space),
          pointer);
    }
    return redirect(builder, access, space, offset);
  }

  private List<Value> inAnySpace(Builder builder, Value access) {
    List<Variable> results =
        Stream.generate(() -> new Variable(access.access().element()))
            .limit(access.op() == Op.STORE ? 0 : access.access().lanes())
            .toList();
    Consumer<List<Value>> keep =
        values ->
            IntStream.range(0, results.size())
                .forEach(i -> builder.set(results.get(i), values.get(i)));
    Value pointer = access.operand(0);
    Block after = builder.graph().newBlock();
    for (Space.Cuda space : List.of(Space.Cuda.SHARED, Space.Cuda.LOCAL)) {
      if (layout.uses(space)) {
        builder.when(
            builder.op(Op.EQ, allocationOf(builder, pointer), space.window()),
            () -> {
              keep.accept(inWindow(builder, access, space, builder.low(pointer)));
              builder.jump(after);
            });
      }
    }
    keep.accept(throughTable(builder, access));
    builder.jump(after);
    builder.moveTo(after);
    return results.stream().map(builder::get).toList();
  }

  private static Value allocationOf(Builder builder, Value pointer) {
    return builder.low(builder.op(Op.SHR_U, pointer, Pointers.OFFSET_BITS));
  }

  /** An access must be aligned, as on NVIDIA's hardware, and then it fits if it starts in time. */
  private static void check(
      Builder builder, Value access, String memory, Value offset, Value size, Value pointer) {
    int bytes = access.access().bytes();
    Value outside = builder.op(Op.LE_U, builder.op(Op.AND, size, -bytes), offset);
    Value misaligned = builder.op(Op.NE, builder.op(Op.AND, offset, bytes - 1L), 0);
    String verb =
        access.op() == Op.LOAD ? "load from" : access.op() == Op.STORE ? "store to" : "atomic on";
    builder.failIf(
        builder.op(Op.OR, outside, misaligned),
        Fault.Kind.ILLEGAL_ADDRESS,
        "a " + bytes + "-byte " + verb + " " + memory + " memory is out of bounds or misaligned",
        pointer);
  }

  private static List<Value> redirect(Builder builder, Value access, Space space, Value address) {
    Detail.Access moved = access.access().in(space);
    if (access.op() == Op.LOAD) {
      return builder.load(moved, address);
    }
    List<Value> operands = new ArrayList<>(access.operands());
    operands.set(0, address);
    return List.of(builder.emit(access.op(), access.type(), operands, 0, moved));
  }
}
