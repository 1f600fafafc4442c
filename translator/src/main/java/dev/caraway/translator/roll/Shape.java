package dev.caraway.translator.roll;

import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that an instruction is, but for which operands it has. */
record Shape(Op op, Type type, long immediate, @Nullable Detail detail, List<Type> operands) {
  static Shape of(Value value) {
    return new Shape(
        value.op(),
        value.type(),
        value.immediate(),
        value.detail(),
        value.operands().stream().map(Value::type).toList());
  }
}
