package dev.caraway.translator.region;

import dev.caraway.translator.analysis.RarePath;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes a rare path out of a CPU's vectors. A thread that needs it only says so. Where the ways
 * meet, the block votes, and nearly always skips the loop over threads that holds the path.
 */
final class DeferRarePath {
  private final Graph graph;
  private final Builder builder;
  private final RarePath path;
  private final Block meeting;
  private final Block vote;

  private DeferRarePath(Graph graph, RarePath path, Block meeting) {
    this.graph = graph;
    this.path = path;
    this.meeting = meeting;
    builder = new Builder(graph);
    builder.setPosition(path.fork().terminator().position());
    vote = graph.newBlock();
  }

  /** Whether a path is plain code that leads forwards to its only exit. */
  static boolean suits(RarePath path, Block meeting, Dominators dominators) {
    return meeting.predecessors().stream()
            .allMatch(from -> dominators.rank(from) < dominators.rank(meeting))
        && path.blocks().stream()
            .flatMap(block -> block.instructions().stream())
            .noneMatch(
                value ->
                    value.op() == Op.SYNC
                        || value.op() == Op.EXIT
                        || (value.op() == Op.EXTRACT
                            && !path.blocks().contains(value.operand(0).block())));
  }

  /** For a path that {@link #suits}, and a meeting that all threads reach together. */
  static void run(Graph graph, RarePath path, Block meeting) {
    new DeferRarePath(graph, path, meeting).move();
  }

  private void move() {
    List<Value> usual = divertOtherWays();
    Block start = path.start();
    Block asks = graph.newBlock();
    path.fork().successors().replaceAll(to -> to.equals(start) ? asks : to);
    asks.predecessors().add(path.fork());
    start.predecessors().clear();
    builder.moveTo(asks);
    builder.jump(vote);
    usual.forEach(phi -> phi.addOperand(graph.constant(phi.type(), 0)));
    Value wanted = handedOver(builder.i32(1));
    handOverInputs();

    Value zero = builder.i32(0);
    builder.moveTo(vote);
    builder.sync(Detail.Sync.BARRIER_SUM, zero, zero, wanted);
    builder.jumpIf(builder.op(Op.EQ, builder.emit(Op.BARRIER_SUM, Type.I32), 0), meeting);
    builder.sync(Detail.Sync.BARRIER, zero, zero);
    builder.branch(builder.op(Op.EQ, wanted, 0), meeting, start);
    for (int i = 0; i < usual.size(); i++) {
      meeting.phis().get(i).operands().addAll(List.of(usual.get(i), usual.get(i)));
    }
  }

  /** Leads all other ways to the vote. Returns what they give to each phi of the meeting. */
  private List<Value> divertOtherWays() {
    List<Value> usual = meeting.phis().stream().map(phi -> graph.newPhi(vote, phi.type())).toList();
    for (Block from : List.copyOf(meeting.predecessors())) {
      if (!path.blocks().contains(from)) {
        for (int i = 0; i < usual.size(); i++) {
          usual.get(i).addOperand(meeting.phis().get(i).operand(meeting.edgeFrom(from)));
        }
        meeting.removePredecessor(from);
        from.successors().set(from.successors().indexOf(meeting), vote);
        vote.predecessors().add(from);
      }
    }
    return usual;
  }

  /** What the path uses may be computed on only some of the ways to the vote. */
  private void handOverInputs() {
    Map<Value, Value> inputs = new HashMap<>();
    for (Block block : path.blocks()) {
      block.phis().forEach(user -> handOverOperands(user, inputs));
      block.instructions().forEach(user -> handOverOperands(user, inputs));
    }
    meeting.phis().forEach(user -> handOverOperands(user, inputs));
  }

  private void handOverOperands(Value user, Map<Value, Value> inputs) {
    user.operands()
        .replaceAll(
            operand ->
                operand.isFloating() || path.blocks().contains(operand.block())
                    ? operand
                    : inputs.computeIfAbsent(operand, this::handedOver));
  }

  /** A phi of the vote that is a value for the threads that need the path, and 0 for the rest. */
  private Value handedOver(Value value) {
    Value phi = graph.newPhi(vote, value.type());
    for (int edge = 1; edge < vote.predecessors().size(); edge++) {
      phi.addOperand(graph.constant(value.type(), 0));
    }
    phi.addOperand(value);
    return phi;
  }
}
