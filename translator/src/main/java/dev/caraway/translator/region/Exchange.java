package dev.caraway.translator.region;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A warp's sync that shares words, and what follows it in its block up to the next sync.
 *
 * @param readers those of the following instructions that take a result from it
 */
record Exchange(Value sync, List<Value> readers) {
  static boolean readsSync(Value value) {
    return value.op() == Op.PEEK || value.op() == Op.MEMBERS || value.op() == Op.COMBINE;
  }

  /** In order. One whose readers are in other blocks has none here. */
  static List<Exchange> allIn(Block block) {
    List<Exchange> all = new ArrayList<>();
    List<Value> readers = new ArrayList<>();
    for (Value value : block.instructions()) {
      if (value.op() == Op.SYNC) {
        readers = new ArrayList<>();
        if (value.detail() == Detail.Sync.WARP && value.operandCount() > 1) {
          all.add(new Exchange(value, readers));
        }
      } else if (readsSync(value)) {
        readers.add(value);
      }
    }
    return all;
  }

  Value mask() {
    return sync.operand(0);
  }

  List<Value> words() {
    return sync.operands().subList(1, sync.operandCount());
  }

  /** Whether a shuffle made it: each word is read once, and at once. */
  boolean isShuffle() {
    return readers.size() == words().size()
        && IntStream.range(0, readers.size())
            .allMatch(
                i ->
                    readers.get(i).op() == Op.PEEK
                        && readers.get(i).immediate() == 0
                        && readers.get(i).operand(1).isConstant(i));
  }
}
