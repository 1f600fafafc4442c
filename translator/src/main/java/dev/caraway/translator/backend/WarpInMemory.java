package dev.caraway.translator.backend;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.WarpOperation;
import java.util.List;
import java.util.stream.IntStream;

/** Warp operations with no hardware for them: lanes share operands, and each finds its result. */
final class WarpInMemory {

  private final Builder builder;
  private final Value operation;
  private final WarpOperation.Kind kind;

  private WarpInMemory(Builder builder, Value operation) {
    this.builder = builder;
    this.operation = operation;
    kind = operation.detail(WarpOperation.class).kind();
  }

  /** Ballots and reductions are left as {@link Op#COMBINE}. */
  static List<Value> build(Builder builder, Value operation) {
    List<Type> types = operation.detail(WarpOperation.class).results();
    List<Value> results = new WarpInMemory(builder, operation).results();
    return IntStream.range(0, types.size())
        .mapToObj(i -> builder.bitcast(results.get(i), types.get(i)))
        .toList();
  }

  private List<Value> results() {
    return switch (kind) {
      case SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_BUTTERFLY, SHUFFLE_INDEX -> shuffle();
      case VOTE_ALL, VOTE_ANY, VOTE_UNIFORM, BALLOT -> List.of(vote());
      case MATCH_ANY, MATCH_ALL -> match();
      default -> {
        share();
        yield List.of(combine(kind));
      }
    };
  }

  /** Waits for the mask's lanes, and returns the words that this one shows them. */
  private List<Value> share() {
    List<Value> words = builder.words(operation.operand(1));
    builder.share(operation.operand(0), words);
    return words;
  }

  private Value wordOf(Value lane, int index) {
    return builder.peek(lane, builder.i32(index));
  }

  /** Finds the source lane as the PTX manual does under "shfl.sync". */
  private List<Value> shuffle() {
    Value lane = builder.lane();
    Value distance = builder.op(Op.AND, operation.operand(2), 31);
    Value control = operation.operand(3);
    Value segmentBits = builder.op(Op.AND, builder.op(Op.SHR_U, control, 8), 31);
    Value innerBits = builder.op(Op.XOR, segmentBits, 31);
    Value segment = builder.op(Op.AND, lane, segmentBits);
    Value bound = builder.op(Op.OR, segment, builder.op(Op.AND, control, innerBits));
    Value source =
        switch (kind) {
          case SHUFFLE_UP -> builder.op(Op.SUB, lane, distance);
          case SHUFFLE_DOWN -> builder.op(Op.ADD, lane, distance);
          case SHUFFLE_BUTTERFLY -> builder.op(Op.XOR, lane, distance);
          default -> builder.op(Op.OR, segment, builder.op(Op.AND, distance, innerBits));
        };
    Value inRange =
        switch (kind) {
          case SHUFFLE_UP -> builder.op(Op.LE_S, bound, source);
          // Both lie in the lane's segment. Without it the test folds, and a broadcast is seen as
          // one.
          case SHUFFLE_INDEX ->
              builder.op(
                  Op.LE_U,
                  builder.op(Op.AND, distance, innerBits),
                  builder.op(Op.AND, control, innerBits));
          default -> builder.op(Op.LE_S, source, bound);
        };
    share();
    return List.of(wordOf(builder.select(inRange, source, lane), 0), inRange);
  }

  private Value vote() {
    if (kind == WarpOperation.Kind.VOTE_ALL) {
      // Counting the lanes against spares the question of which lanes there are.
      builder.share(operation.operand(0), builder.words(builder.not(operation.operand(1))));
      return builder.op(Op.EQ, combine(WarpOperation.Kind.BALLOT), 0);
    }
    share();
    Value ballot = combine(WarpOperation.Kind.BALLOT);
    return switch (kind) {
      case VOTE_ANY -> builder.op(Op.NE, ballot, 0);
      case VOTE_UNIFORM ->
          builder.op(
              Op.OR,
              builder.op(Op.EQ, ballot, builder.emit(Op.MEMBERS, Type.I32)),
              builder.op(Op.EQ, ballot, 0));
      default -> ballot;
    };
  }

  private List<Value> match() {
    List<Value> words = share();
    Value members = builder.emit(Op.MEMBERS, Type.I32);
    Value peers =
        new SharedWords(builder)
            .lanesWhere(
                members,
                lane -> {
                  Value same = builder.bool(true);
                  for (int i = 0; i < words.size(); i++) {
                    same =
                        builder.op(Op.AND, same, builder.op(Op.EQ, wordOf(lane, i), words.get(i)));
                  }
                  return same;
                });
    if (kind == WarpOperation.Kind.MATCH_ANY) {
      return List.of(peers);
    }
    Value all = builder.op(Op.EQ, peers, members);
    return List.of(builder.select(all, members, builder.i32(0)), all);
  }

  private Value combine(WarpOperation.Kind reduction) {
    return builder.emit(
        Op.COMBINE,
        Type.I32,
        List.of(operation.operand(0)),
        0,
        new WarpOperation(reduction, List.of(Type.I32)));
  }
}
