package dev.caraway.translator.region;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;

/** Where a thread keeps a value from one region to another. */
interface Cell {
  Value load(Builder builder, ThreadLoop.Turn turn);

  void store(Builder builder, ThreadLoop.Turn turn, Value value);

  /** One variable for the whole work-item. */
  static Cell of(Variable variable) {
    return new Cell() {
      @Override
      public Value load(Builder builder, ThreadLoop.Turn turn) {
        return builder.get(variable);
      }

      @Override
      public void store(Builder builder, ThreadLoop.Turn turn, Value value) {
        builder.set(variable, value);
      }
    };
  }
}
