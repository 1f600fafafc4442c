package dev.caraway.translator.region;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.analysis.Uses;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sums a warp's values in two exchanges, where a program takes five.
 *
 * <p>A <em>ladder</em> is the usual {@code x += __shfl_xor_sync(~0, x, distance)} for distances of
 * 16, 8, 4, 2 and 1, with any operation whose operands may be swapped. Through memory a lane can
 * read several others at once. So it does up to three <em>rungs</em> itself, for all the lanes that
 * it depends on, with the same operations on the same numbers. A ladder of {@code __shfl_down_sync}
 * is the same for lane 0, and counts if the other lanes' results are not needed.
 */
final class ShortenLadders {
  private static final int MAX_RUNGS = 3;

  private static final Set<String> COMMUTATIVE_CALLS =
      Set.of("f32_min", "f32_max", "f32_min_loose", "f32_max_loose");

  /**
   * One shuffle, and the operation that combines what it brings with its input.
   *
   * @param result the operation, or a choice between it and one of its operands
   */
  private record Rung(Exchange exchange, Value input, Value operation, Value result) {
    Value peek() {
      return exchange.readers().get(0);
    }
  }

  /** Rungs that become one exchange. */
  private record Flight(List<Rung> rungs, List<Integer> distances) {}

  private final Uses uses;
  private final LaneBits bits;
  private final NeededLanes needed;
  private final Map<Value, Flight> byFirstPeek = new HashMap<>();
  private final Set<Value> dropped = new HashSet<>();

  private ShortenLadders(Graph graph, BlockShape shape) {
    uses = new Uses(graph);
    bits = new LaneBits(shape);
    needed = new NeededLanes(graph, uses, bits);
  }

  /** The kernel must be in lockstep, and its rows whole warps. */
  static void run(Graph graph, BlockShape shape) {
    ShortenLadders pass = new ShortenLadders(graph, shape);
    graph.blocks().forEach(pass::search);
    Map<Value, Value> results = new HashMap<>();
    Rewriter.rewrite(
        graph,
        (builder, value) -> {
          Flight flight = pass.byFirstPeek.get(value);
          if (flight != null) {
            results.put(flight.rungs.get(flight.rungs.size() - 1).result, build(builder, flight));
          }
          if (results.containsKey(value)) {
            return List.of(results.get(value));
          } else if (pass.dropped.contains(value)) {
            return value.op() == Op.SYNC ? List.of() : List.of(builder.i32(0));
          }
          return null;
        });
  }

  private void search(Block block) {
    Map<Value, Exchange> exchanges = new HashMap<>();
    Exchange.allIn(block).forEach(exchange -> exchanges.put(exchange.sync(), exchange));
    Map<Value, List<Rung>> byResult = new LinkedHashMap<>();
    for (Value value : block.instructions()) {
      Cancellation.check();
      Exchange exchange = exchanges.get(value);
      Rung rung = exchange == null ? null : rungOf(exchange);
      if (rung != null) {
        List<Rung> earlier = byResult.get(rung.input);
        List<Rung> ladder =
            earlier != null && leadsOnlyTo(earlier.get(earlier.size() - 1), rung)
                ? requireNonNull(byResult.remove(rung.input))
                : new ArrayList<>();
        ladder.add(rung);
        byResult.put(rung.result, ladder);
      } else if (exchange == null && !value.op().isPure() && value.op() != Op.PEEK) {
        // Programs count on each exchange to order memory, so none is dropped past an access.
        byResult.values().forEach(this::plan);
        byResult.clear();
      }
    }
  }

  private @Nullable Rung rungOf(Exchange exchange) {
    if (!exchange.isShuffle() || exchange.words().size() != 1) {
      return null;
    }
    Value word = exchange.words().get(0);
    Value input = word.op() == Op.BITCAST ? word.operand(0) : word;
    Value peek = exchange.readers().get(0);
    List<Value> users = uses.of(peek);
    Value other = users.size() == 1 && users.get(0).op() == Op.BITCAST ? users.get(0) : peek;
    for (Value operation : uses.of(other)) {
      if (isCommutative(operation)
          && operation.operands().contains(input)
          && operation.block().equals(peek.block())) {
        Value user = uses.count(operation) == 1 ? uses.of(operation).get(0) : operation;
        boolean isChosen =
            user.op() == Op.SELECT
                && user.block().equals(peek.block())
                && user.operand(1).equals(operation)
                && List.of(input, other).contains(user.operand(2));
        Rung rung = new Rung(exchange, input, operation, isChosen ? user : operation);
        return isUsedOnlyIn(other, rung) ? rung : null;
      }
    }
    return null;
  }

  private static boolean isCommutative(Value operation) {
    return operation.type().bits() == Integer.SIZE
        && switch (operation.op()) {
          case FADD, FMUL -> true;
          case CALL -> COMMUTATIVE_CALLS.contains(operation.detail(Detail.Callee.class).name());
          default -> operation.op().isCommutative();
        };
  }

  private boolean leadsOnlyTo(Rung earlier, Rung rung) {
    Value word = rung.exchange.words().get(0);
    return earlier.exchange.mask().equals(rung.exchange.mask())
        && isUsedOnlyIn(rung.input, rung)
        && isUsedOnlyIn(word, rung);
  }

  private boolean isUsedOnlyIn(Value value, Rung rung) {
    List<Value> parts =
        List.of(rung.exchange.sync(), rung.exchange.words().get(0), rung.operation, rung.result);
    return parts.containsAll(uses.of(value));
  }

  /** Works back from the lanes that need the result. */
  private void plan(List<Rung> ladder) {
    int lanes = ladder.size() < 2 ? 0 : needed.of(ladder.get(ladder.size() - 1).result);
    List<Integer> distances = new ArrayList<>();
    for (int i = ladder.size() - 1; i >= 0 && lanes != 0; i--) {
      int distance = distanceOf(ladder.get(i), lanes);
      if (Integer.bitCount(distance) != 1 || distances.contains(distance)) {
        break;
      }
      distances.add(0, distance);
      lanes |= flipped(lanes, distance);
    }
    List<Rung> rungs = ladder.subList(ladder.size() - distances.size(), ladder.size());
    for (int from = 0, to = 1; to <= rungs.size(); to++) {
      if (to == rungs.size()
          || to - from == MAX_RUNGS
          || isNear(distances.get(from)) != isNear(distances.get(to))) {
        add(new Flight(rungs.subList(from, to), distances.subList(from, to)));
        from = to;
      }
    }
  }

  /** Such distances stay among eight neighbours, whose words take two wide loads. */
  private static boolean isNear(int distance) {
    return distance < 1 << MAX_RUNGS;
  }

  private void add(Flight flight) {
    if (flight.rungs.size() > 1) {
      byFirstPeek.put(flight.rungs.get(0).peek(), flight);
      flight.rungs.stream()
          .skip(1)
          .forEach(rung -> dropped.addAll(List.of(rung.exchange.sync(), rung.peek())));
    }
  }

  /** The bit in which each of some lanes differs from the one that it takes in; 0 if none does. */
  private int distanceOf(Rung rung, int lanes) {
    Value source = rung.peek().operand(0);
    int first = Integer.numberOfTrailingZeros(lanes);
    int distance = (int) bits.exactly(source, first).orElse(first) ^ first;
    boolean holds =
        IntStream.range(0, Teams.WARP)
            .filter(lane -> (lanes >>> lane & 1) != 0)
            .allMatch(
                lane ->
                    bits.exactly(source, lane).orElse(-1) == (lane ^ distance)
                        && (rung.result.equals(rung.operation)
                            || bits.exactly(rung.result.operand(0), lane).orElse(0) == 1));
    return holds && distance < Teams.WARP ? distance : 0;
  }

  private static int flipped(int lanes, int distance) {
    return IntStream.range(0, Teams.WARP)
        .map(lane -> (lanes >>> lane & 1) << (lane ^ distance))
        .sum();
  }

  private static Value build(Builder builder, Flight flight) {
    int span = flight.distances.stream().mapToInt(Integer::intValue).sum();
    Value first = builder.op(Op.AND, builder.lane(), ~span);
    return resultAt(builder, flight, flight.rungs.size(), first, 0);
  }

  /** What a lane, counted from the first, holds after so many rungs. */
  private static Value resultAt(Builder builder, Flight flight, int rungs, Value first, int lane) {
    if (rungs == 0) {
      Value word = builder.emit(Op.PEEK, Type.I32, List.of(first, builder.i32(0)), lane, null);
      return builder.bitcast(word, flight.rungs.get(0).input.type());
    }
    Value own = resultAt(builder, flight, rungs - 1, first, lane);
    Value other =
        resultAt(builder, flight, rungs - 1, first, lane + flight.distances.get(rungs - 1));
    return builder.copy(flight.rungs.get(rungs - 1).operation, List.of(own, other));
  }
}
