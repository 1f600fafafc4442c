package dev.caraway.translator.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.Position;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Fault;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.pass.PromoteVariables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RangesTest {
  private static final Range ANY = Range.all(Type.I32);

  private final Builder builder = new Builder(new Graph(new Position("k.ptx", 1, 1)));
  private final Value thread = builder.coordinate(Op.THREAD_INDEX, 0);
  private final Value unknown =
      builder.argument(new Argument(Argument.Kind.PARAMETER, null, 0, Integer.BYTES));
  private final List<Value> probes = new ArrayList<>();

  /** Asks for a value's range at the builder's place. */
  private void probe(Value value) {
    probes.add(builder.emit(Op.STORE, Type.VOID, value));
  }

  /** What the probes saw, in a block of 64 threads. */
  private List<Range> probed(Dim3 exactBlock) {
    builder.exit();
    PromoteVariables.run(builder.graph());
    Dominators dominators = Dominators.of(builder.graph());
    Ranges ranges =
        new Ranges(dominators, new Alignments(dominators), index -> new Range(0, 63), exactBlock);
    Map<Value, Range> seen = new HashMap<>();
    for (Block block :
        dominators.order().stream()
            .sorted(Comparator.comparingInt(dominators::preorder))
            .toList()) {
      ranges.enter(block);
      for (Value value : block.instructions()) {
        if (probes.contains(value)) {
          seen.put(value, ranges.of(value.operand(0)));
        } else {
          ranges.define(value);
        }
      }
      ranges.leave();
    }
    return probes.stream().map(seen::get).toList();
  }

  @Test
  void arithmeticCarriesTheBoundsOfTheLaunchUnlessItMayWrap() {
    probe(builder.op(Op.ADD, builder.op(Op.MUL, thread, 4), -8));
    probe(builder.op(Op.MUL, thread, 1 << 26));
    assertThat(probed(null)).containsExactly(new Range(-8, 244), ANY);
  }

  @Test
  void whatAQuotientLeavesIsARemainder() {
    for (Value dividend : List.of(thread, unknown)) {
      Value whole = builder.op(Op.MUL, builder.op(Op.DIV_S, dividend, 10), 10);
      probe(builder.op(Op.SUB, dividend, whole));
    }
    assertThat(probed(null)).containsExactly(new Range(0, 9), ANY);
  }

  @Test
  void aBranchNarrowsEachArmAndNothingAfterThem() {
    Value doubled = builder.op(Op.MUL, thread, 2);
    builder.choose(builder.op(Op.LT_U, thread, 16), () -> probe(doubled), () -> probe(doubled));
    probe(doubled);
    assertThat(probed(null))
        .containsExactly(new Range(0, 30), new Range(32, 126), new Range(0, 126));
  }

  @Test
  void onlyAnUnsignedTestRulesOutNegativeNumbers() {
    builder.when(builder.op(Op.LT_U, unknown, 100), () -> probe(unknown));
    builder.when(builder.op(Op.LT_S, unknown, 100), () -> probe(unknown));
    builder.choose(builder.op(Op.LT_U, unknown, 100), () -> {}, () -> probe(unknown));
    assertThat(probed(null))
        .containsExactly(new Range(0, 99), new Range(Integer.MIN_VALUE, 99), ANY);
  }

  @Test
  void aCheckThatWasPassedHoldsAfterIt() {
    probe(unknown);
    Value outside = builder.op(Op.LE_U, builder.i32(10), unknown);
    builder.failIf(outside, Fault.Kind.ILLEGAL_ADDRESS, "a load", builder.i64(0));
    probe(unknown);
    assertThat(probed(null)).containsExactly(ANY, new Range(0, 9));
  }

  @Test
  void aMergeTakesWhatEachWayInKnew() {
    Variable clamped = new Variable(Type.I32);
    builder.choose(
        builder.op(Op.LT_U, unknown, 10),
        () -> builder.set(clamped, unknown),
        () -> builder.set(clamped, builder.i32(20)));
    probe(builder.get(clamped));
    assertThat(probed(null)).containsExactly(new Range(0, 20));
  }

  @Test
  void aKnownBlockLinksTwoUsesOfTheThreadsIndex() {
    probe(builder.op(Op.SUB, builder.op(Op.MUL, thread, 2), builder.op(Op.AND, thread, 7)));
    assertThat(probed(new Dim3(64, 1, 1))).containsExactly(new Range(0, 119));
  }
}
