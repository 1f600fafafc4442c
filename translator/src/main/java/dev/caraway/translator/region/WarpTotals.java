package dev.caraway.translator.region;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.backend.SharedWords;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ir.WarpOperation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Forms each warp's ballot or reduction in the lockstep skeleton, on a device with no sub-groups.
 * Every thread of the block has a part in it, even one that has exited, so no lane is tested.
 */
final class WarpTotals {
  /** A warp's words are combined as four rows of eight, since a row takes two wide loads. */
  private static final int ROW = 8;

  private static final int WIDE = 4;

  private final WorkItem item;
  private final Builder builder;
  private final int threads;
  private final Map<String, Workspace.Area> areas = new HashMap<>();

  /** Ballots take turns with two boards, so that one barrier is enough. */
  private final Variable boardStart = new Variable(Type.I32);

  private final Variable total = new Variable(Type.I32);

  /** The regions that start with a total which can be formed here. */
  private final Map<Region, WarpOperation.Kind> served = new HashMap<>();

  private final @Nullable Cell posted;

  WarpTotals(WorkItem item, SyncPoints points, Regions regions) {
    this.item = item;
    builder = item.builder;
    threads = item.shape.paddedThreads();
    if (item.shape.rowsAreWarps() && item.shape.threadsPerItem() <= 1) {
      for (Region region : regions.all()) {
        totalOf(region, points).ifPresent(kind -> served.put(region, kind));
      }
    }
    posted = served.isEmpty() ? null : item.workspace.cell(Type.I32);
  }

  /** A ballot can be masked afterwards, but a reduction must be of the whole warp. */
  private static Optional<WarpOperation.Kind> totalOf(Region region, SyncPoints points) {
    Value sync = points.before(region.entry);
    List<Value> readers = region.entry.instructions().stream().filter(Exchange::readsSync).toList();
    if (sync == null || readers.size() != 1 || readers.get(0).op() != Op.COMBINE) {
      return Optional.empty();
    }
    return Optional.of(Teams.kindOf(readers.get(0)))
        .filter(kind -> kind == WarpOperation.Kind.BALLOT || sync.operand(0).isConstant(-1));
  }

  boolean serves(Region region) {
    return served.containsKey(region);
  }

  /** Keeps a thread's word, which for a ballot is 0 or 1. */
  void post(Value word, ThreadLoop.Turn turn) {
    requireNonNull(posted).store(builder, turn, word);
  }

  /**
   * Waits for the group, as any sync does.
   *
   * @param isPresent whether a thread is at the sync
   */
  void form(Region region, Function<ThreadLoop.Turn, Value> isPresent) {
    WarpOperation.Kind kind = requireNonNull(served.get(region));
    Function<ThreadLoop.Turn, Value> wordOf =
        turn ->
            builder.select(
                isPresent.apply(turn),
                requireNonNull(posted).load(builder, turn),
                builder.i32(SharedWords.neutralOf(kind)));
    if (item.shape.isSerial()) {
      formInTurn(kind, wordOf);
      return;
    }
    Value word = wordOf.apply(item.threads.onlyTurn());
    builder.set(
        total,
        kind == WarpOperation.Kind.BALLOT
            ? ballot(word)
            : reduce(SharedWords.operatorOf(kind), word));
  }

  /** The latest total, as a thread with a mask sees it. */
  Value totalFor(Value reader, Value mask, ThreadLoop.Turn turn) {
    Value whole =
        item.shape.isSerial()
            ? totals().load(builder, Type.I32, builder.op(Op.SHR_U, turn.rank(), 5))
            : builder.get(total);
    return Teams.kindOf(reader) == WarpOperation.Kind.BALLOT
        ? builder.op(Op.AND, whole, mask)
        : whole;
  }

  private void formInTurn(WarpOperation.Kind kind, Function<ThreadLoop.Turn, Value> wordOf) {
    boolean isBallot = kind == WarpOperation.Kind.BALLOT;
    Workspace.Area words = area("lane_words", Integer.BYTES * threads);
    item.threads.forEachThread(
        true,
        turn -> {
          Value word = wordOf.apply(turn);
          words.store(
              builder,
              turn.rank(),
              isBallot
                  ? builder.op(Op.SHL, word, builder.op(Op.AND, turn.rank(), Teams.WARP - 1))
                  : word);
        });
    Op operator = isBallot ? Op.OR : SharedWords.operatorOf(kind);
    builder.times(
        builder.op(Op.SHR_U, builder.threadCount(), 5),
        warp -> {
          builder.set(total, builder.i32(SharedWords.neutralOf(kind)));
          Value first = builder.op(Op.MUL, warp, Teams.WARP);
          builder.times(
              builder.i32(Teams.WARP),
              lane ->
                  builder.set(
                      total,
                      builder.op(
                          operator,
                          builder.get(total),
                          words.load(builder, Type.I32, builder.op(Op.ADD, first, lane)))));
          totals().store(builder, warp, builder.get(total));
        });
  }

  /** Each lane writes a byte of its own, in which its bit stands where the ballot needs it. */
  private Value ballot(Value vote) {
    Workspace.Area board = area("ballots", 2 * threads);
    builder.set(boardStart, builder.op(Op.XOR, builder.get(boardStart), threads));
    Value column = builder.op(Op.AND, item.threads.item(), ROW - 1);
    Value row = builder.op(Op.AND, builder.op(Op.SHR_U, item.threads.item(), 3), Integer.BYTES - 1);
    Value place = builder.op(Op.ADD, builder.op(Op.MUL, column, Integer.BYTES), row);
    board.store(
        builder,
        builder.op(Op.ADD, builder.op(Op.ADD, builder.get(boardStart), firstOfWarp()), place),
        builder.resize(builder.op(Op.SHL, vote, column), Type.I8, false));
    item.barrier();
    return combineRow(Op.OR, board, builder.op(Op.ADD, builder.get(boardStart), firstOfWarp()));
  }

  /** First down each column, and then along the row of their results. */
  private Value reduce(Op operator, Value word) {
    Workspace.Area words = area("lane_words", Integer.BYTES * threads);
    Workspace.Area columns = area("column_words", Integer.BYTES * threads / Teams.WARP * ROW);
    words.store(builder, item.threads.item(), word);
    item.barrier();
    Value lane = builder.op(Op.AND, item.threads.item(), Teams.WARP - 1);
    builder.when(
        builder.op(Op.LT_U, lane, ROW),
        () -> {
          Value top = builder.op(Op.MUL, item.threads.item(), Integer.BYTES);
          Stream<Value> column =
              IntStream.range(0, Teams.WARP / ROW)
                  .mapToObj(
                      row ->
                          builder.load(
                              words.space(),
                              Type.I32,
                              words.address(
                                  builder,
                                  builder.op(Op.ADD, top, (long) row * ROW * Integer.BYTES))));
          columns.store(
              builder,
              builder.op(Op.ADD, builder.op(Op.SHR_U, firstOfWarp(), 2), lane),
              combine(operator, column));
        });
    item.barrier();
    return combineRow(operator, columns, firstOfWarp());
  }

  /** A warp's row has as many bytes as the warp has lanes. */
  private Value combineRow(Op operator, Workspace.Area area, Value offset) {
    Detail.Access wide =
        new Detail.Access(area.space(), Type.I32, WIDE, Detail.Ordering.PLAIN, null);
    return combine(
        operator,
        IntStream.range(0, ROW / WIDE)
            .mapToObj(
                part ->
                    builder.load(
                        wide,
                        area.address(
                            builder, builder.op(Op.ADD, offset, (long) part * wide.bytes()))))
            .flatMap(List::stream));
  }

  private Value combine(Op operator, Stream<Value> words) {
    return words.reduce((left, right) -> builder.op(operator, left, right)).orElseThrow();
  }

  private Value firstOfWarp() {
    return builder.op(Op.AND, item.threads.item(), -Teams.WARP);
  }

  private Workspace.Area totals() {
    return area("warp_totals", Integer.BYTES * threads / Teams.WARP);
  }

  private Workspace.Area area(String name, int bytes) {
    return areas.computeIfAbsent(name, unused -> item.workspace.area(name, bytes));
  }
}
