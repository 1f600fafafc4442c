package dev.caraway.translator.region;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.pass.MemoryLayout;

/**
 * Finds room for a block's state: private memory, then local memory, and past their budgets global
 * scratch. A block's scratch holds its threads' local arrays, then the other areas, and its shared
 * memory last.
 */
public final class Workspace {
  private static final Space SCRATCH = new Space.Passed(Argument.Kind.SCRATCH);
  private static final int FEW_WORDS = 8;
  private static final int MAX_MERGED_WORDS = 4;

  /** With more for its exchanges, fewer blocks would fit a compute unit. */
  private static final int MAX_MERGED_BYTES = 16 << 10;

  private static final int MANY_WORDS = 32;

  /**
   * What a kernel must find room for, and the room that there is.
   *
   * @param spillShared whether the launch's dynamic shared memory does not fit local memory
   * @param pollsOtherBlocks whether a block may have to step aside for one that it waits for
   * @param localBytes a work-group's local memory
   * @param privateBytes a work-item's private memory
   * @param granule the bytes that each thread has side by side, where local arrays are interleaved;
   *     otherwise 0
   */
  public record Needs(
      MemoryLayout layout,
      boolean spillShared,
      boolean pollsOtherBlocks,
      int localBytes,
      int privateBytes,
      int granule) {}

  /** Bytes that all work-items of a group see. */
  final class Area {
    private final Space space;
    private final long start;

    private Area(Space space, long start) {
      this.space = space;
      this.start = start;
    }

    Space space() {
      return space;
    }

    Value address(Builder builder, Value offset) {
      if (!space.equals(SCRATCH)) {
        return offset;
      }
      Value locals = builder.op(Op.MUL, wide(builder, threadsInWarps(builder)), scratchPerThread);
      return builder.op(
          Op.ADD,
          builder.op(Op.ADD, builder.op(Op.ADD, blockScratch(builder), locals), start),
          wide(builder, offset));
    }

    Value load(Builder builder, Type type, Value index) {
      return builder.load(space, type, address(builder, builder.op(Op.MUL, index, type.bytes())));
    }

    void store(Builder builder, Value index, Value value) {
      builder.store(
          space, address(builder, builder.op(Op.MUL, index, value.type().bytes())), value);
    }
  }

  private final BlockShape shape;
  private final MemoryLayout layout;
  private final boolean persistent;
  private final boolean sharedInScratch;
  private final int localStride;
  private final boolean localsPerThread;

  private final int granule;
  private final long scratchPerThread;
  private int localLeft;
  private long privateLeft;
  private long scratchUsed;
  private int arrays;

  /**
   * @param synchronises whether a thread's state must outlast its turn
   * @param persistent whether all state must outlast the launch
   */
  Workspace(Needs needs, BlockShape shape, boolean synchronises, boolean persistent) {
    this.shape = shape;
    layout = needs.layout();
    this.persistent = persistent;
    sharedInScratch = layout.uses(Space.Cuda.SHARED) && (persistent || spillsShared(needs));
    localLeft = needs.localBytes() - (sharedInScratch ? 0 : paddedSharedBytes(layout));
    privateLeft = needs.privateBytes();
    localStride = paddedLocalBytes(layout);
    granule = needs.granule();
    localsPerThread = synchronises && shape.threadsPerItem() != 1;
    boolean fits =
        localStride == 0 || takePrivate((long) localStride * (localsPerThread ? shape.slots() : 1));
    scratchPerThread = fits ? 0 : localStride;
  }

  /** Whether shared memory is too large for local memory. */
  public static boolean spillsShared(Needs needs) {
    return needs.spillShared() || paddedSharedBytes(needs.layout()) > needs.localBytes();
  }

  /** How many words each thread had best show its warp at once. */
  public static int wordsToShare(Needs needs, BlockShape shape) {
    int words = wordsThatFit(needs, shape);
    // Where even a few go to scratch, more of them cost nothing.
    return words < FEW_WORDS ? MANY_WORDS : Math.min(words, MANY_WORDS);
  }

  /** How many words independent shuffles may share at once. */
  public static int wordsToMerge(Needs needs, BlockShape shape) {
    int cheap = shape.isSerial() ? MAX_MERGED_WORDS : MAX_MERGED_BYTES / bytesPerWord(shape);
    return Math.min(Math.min(MAX_MERGED_WORDS, cheap), wordsThatFit(needs, shape));
  }

  private static int wordsThatFit(Needs needs, BlockShape shape) {
    int room = needs.localBytes() - (spillsShared(needs) ? 0 : paddedSharedBytes(needs.layout()));
    // Dynamic shared memory gets what is left, and one row is for exits.
    return room / (needs.layout().dynamicShared() ? 4 : 1) / bytesPerWord(shape) - 1;
  }

  /** There are two boards. */
  private static int bytesPerWord(BlockShape shape) {
    return 2 * Integer.BYTES * shape.paddedThreads();
  }

  /**
   * Whether local arrays are too large for a GPU's private memory. In scratch, neighbouring threads
   * then have the same element side by side, as they do on NVIDIA's hardware.
   */
  public static boolean interleavesLocals(Needs needs, BlockShape shape) {
    return !shape.isSerial() && paddedLocalBytes(needs.layout()) > needs.privateBytes();
  }

  /** A word, or the widest access to local memory, which must not be cut in two. */
  public static int granuleOf(Graph graph) {
    return graph.instructions().stream()
        .mapToInt(
            value ->
                value.detail() instanceof Detail.Access access && access.space() == Space.Cuda.LOCAL
                    ? access.bytes()
                    : 0)
        .reduce(Integer.BYTES, Math::max);
  }

  private static int paddedLocalBytes(MemoryLayout layout) {
    return (layout.localBytes() + 15) & -16;
  }

  public boolean sharedInScratch() {
    return sharedInScratch;
  }

  /** The most dynamic shared memory that a launch may ask for. */
  public int dynamicSharedRoom() {
    return sharedInScratch || !layout.dynamicShared() ? Integer.MAX_VALUE : localLeft & -16;
  }

  public int passedLocalBytes() {
    return layout.dynamicShared() && !sharedInScratch ? paddedSharedBytes(layout) : 0;
  }

  public long fixedScratchBytes() {
    return scratchUsed + (sharedInScratch ? paddedSharedBytes(layout) + 256 : 0);
  }

  public long scratchBytesPerThread() {
    return scratchPerThread;
  }

  public boolean isPersistent() {
    return persistent;
  }

  /** Whether the threads of a work-item take turns with one copy of their local arrays. */
  boolean reusesLocals() {
    return localStride > 0 && !localsPerThread && scratchPerThread == 0;
  }

  private static int paddedSharedBytes(MemoryLayout layout) {
    return (layout.sharedBytes() + 15) & -16;
  }

  private boolean takePrivate(long bytes) {
    boolean fits = !persistent && bytes <= privateLeft;
    privateLeft -= fits ? bytes : 0;
    return fits;
  }

  Area area(String name, int bytes) {
    int size = (bytes + 15) & -16;
    if (!persistent && size <= localLeft) {
      localLeft -= size;
      return new Area(new Space.Bytes(name, true, size), 0);
    }
    scratchUsed += size;
    return new Area(SCRATCH, scratchUsed - size);
  }

  /** A place for each thread to keep one value. */
  Cell cell(Type type) {
    if (shape.threadsPerItem() == 1 && !persistent) {
      return Cell.of(new Variable(type));
    }
    Type stored = type == Type.BOOL ? Type.I32 : type;
    String name = "kept" + arrays++;
    Space slots =
        takePrivate((long) stored.bytes() * shape.slots())
            ? new Space.Slots(name, stored, shape.slots())
            : null;
    Area area = slots == null ? area(name, stored.bytes() * shape.paddedThreads()) : null;
    return new Cell() {
      @Override
      public Value load(Builder builder, ThreadLoop.Turn turn) {
        Value value =
            slots != null
                ? builder.load(slots, stored, turn.slot())
                : requireNonNull(area).load(builder, stored, turn.rank());
        return type == Type.BOOL ? builder.op(Op.NE, value, 0) : value;
      }

      @Override
      public void store(Builder builder, ThreadLoop.Turn turn, Value value) {
        Value wide = type == Type.BOOL ? builder.resize(value, stored, false) : value;
        if (slots != null) {
          builder.store(slots, turn.slot(), wide);
        } else {
          requireNonNull(area).store(builder, turn.rank(), wide);
        }
      }
    };
  }

  /** The OpenCL memory that holds CUDA's shared or local memory. */
  Space spaceOf(Space.Cuda space) {
    if (space == Space.Cuda.LOCAL) {
      int copies = localsPerThread ? shape.slots() : 1;
      return scratchPerThread > 0
          ? SCRATCH
          : new Space.Bytes("locals", false, Math.max(16, localStride * copies));
    } else if (sharedInScratch) {
      return SCRATCH;
    }
    return layout.dynamicShared()
        ? new Space.Passed(Argument.Kind.LOCAL_MEMORY)
        : new Space.Bytes("shared", true, Math.max(16, paddedSharedBytes(layout)));
  }

  Value addressOf(Builder builder, Detail.Access access, Value offset, ThreadLoop.Turn turn) {
    Space.Cuda space = (Space.Cuda) access.space();
    if (!spaceOf(space).equals(SCRATCH)) {
      if (space != Space.Cuda.LOCAL || !localsPerThread) {
        return offset;
      }
      return granule > 0
          ? interleaved(builder, access, offset, turn.slot(), builder.i32(shape.slots()))
          : builder.op(Op.ADD, builder.op(Op.MUL, turn.slot(), localStride), offset);
    }
    Value start;
    if (space == Space.Cuda.LOCAL && granule > 0) {
      Value place = interleaved(builder, access, offset, turn.rank(), threadsInWarps(builder));
      return builder.op(Op.ADD, blockScratch(builder), wide(builder, place));
    } else if (space == Space.Cuda.LOCAL) {
      start = builder.op(Op.MUL, wide(builder, turn.rank()), localStride);
    } else {
      Value extent = wide(builder, builder.op(Op.ADD, layout.extent(builder, space), 16));
      start =
          builder.op(
              Op.AND,
              builder.op(
                  Op.SUB, builder.argument(Argument.of(Argument.Kind.SCRATCH_STRIDE)), extent),
              -128);
    }
    return builder.op(
        Op.ADD, builder.op(Op.ADD, blockScratch(builder), start), wide(builder, offset));
  }

  /** Where a thread's local bytes lie, if all threads have the same granule side by side. */
  private Value interleaved(
      Builder builder, Detail.Access access, Value offset, Value thread, Value threads) {
    Value within = builder.op(Op.AND, offset, granule - access.bytes());
    Value row = builder.op(Op.MUL, builder.op(Op.SUB, offset, within), threads);
    return builder.op(Op.ADD, row, builder.op(Op.ADD, builder.op(Op.MUL, thread, granule), within));
  }

  private Value blockScratch(Builder builder) {
    Value group = builder.coordinate(Op.GROUP_ID, 2);
    for (int axis = 1; axis >= 0; axis--) {
      group =
          builder.op(
              Op.ADD,
              builder.op(Op.MUL, group, builder.coordinate(Op.GROUP_COUNT, axis)),
              builder.coordinate(Op.GROUP_ID, axis));
    }
    if (persistent) {
      // Blocks that wait for each other may take turns in several waves.
      group = builder.op(Op.ADD, group, builder.argument(Argument.of(Argument.Kind.SCRATCH_SKIP)));
    }
    return builder.op(
        Op.MUL, wide(builder, group), builder.argument(Argument.of(Argument.Kind.SCRATCH_STRIDE)));
  }

  private static Value threadsInWarps(Builder builder) {
    return builder.op(Op.AND, builder.op(Op.ADD, builder.threadCount(), 31), -32);
  }

  private static Value wide(Builder builder, Value value) {
    return builder.resize(value, Type.I64, false);
  }
}
