package dev.caraway.translator.lower;

import dev.caraway.translator.Position;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A call whose way through the callee is not built yet. Until then one block stands for the callee:
 * it reads the arguments, sets the results and goes on, which is the caller's view of the call.
 */
record CallSite(
    Block block, Block after, List<Variable> arguments, List<Variable> results, Position position) {
  /** Leaves the builder after the call. Arguments and results are I32 words. */
  static CallSite build(Builder builder, List<Value> arguments, int resultWords) {
    CallSite call =
        new CallSite(
            builder.graph().newBlock(),
            builder.graph().newBlock(),
            arguments.stream().map(builder::variable).toList(),
            Stream.generate(() -> new Variable(Type.I32)).limit(resultWords).toList(),
            builder.position());
    builder.jump(call.block);
    builder.moveTo(call.block);
    call.arguments.forEach(builder::get);
    call.results.forEach(result -> builder.set(result, builder.i32(0)));
    builder.jump(call.after);
    builder.moveTo(call.after);
    return call;
  }

  /** Empties the block, and leaves the builder in it to build the real call. */
  void open(Builder builder) {
    block.instructions().clear();
    block.successors().clear();
    after.removePredecessor(block);
    builder.moveTo(block);
    builder.setPosition(position);
  }

  void takeResults(Builder builder, List<Variable> outputs) {
    for (int i = 0; i < results.size(); i++) {
      builder.set(results.get(i), builder.get(outputs.get(i)));
    }
  }
}
