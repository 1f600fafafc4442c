package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxVariable;

/** The names that the instructions of one function share. */
interface Scope {
  /** The variable that holds a register, typed by {@link Site#typeOf}. */
  Variable register(PtxVariable register);

  /** The BOOL carry flag of extended-precision arithmetic. */
  Variable carry();

  /** The value of a special register, or the address of a symbol or function. */
  Value evaluate(Operand operand, Site site);
}
