package dev.caraway.translator.ptx;

import java.util.List;

/** An instruction's operand. Constant expressions are already evaluated. */
public sealed interface Operand {
  /** A scalar register. A vector register is parsed as a {@link Vector} of its elements. */
  record Register(PtxVariable variable) implements Operand {}

  /** A register with a selector of the video instructions, such as {@code b0} or {@code h10}. */
  record Selected(Register register, String selector) implements Operand {}

  /** A special register without its percent sign, such as {@code tid.x}. */
  record Special(String name) implements Operand {}

  /** An integer constant. */
  record IntegerLiteral(long value) implements Operand {}

  /** The bits of a float if written {@code 0f}, otherwise of a double. */
  record FloatLiteral(long bits, boolean single) implements Operand {}

  /** The address of a variable that is not a register, plus bytes. */
  record Symbol(PtxVariable variable, long offset) implements Operand {}

  /** A declared function or kernel. */
  record FunctionName(String name) implements Operand {}

  /** Labels: one for {@code bra}, or a {@code .branchtargets} list. */
  record Labels(List<Integer> ids) implements Operand {}

  /** The last operand of an indirect call: its {@code .calltargets}, or empty for a prototype. */
  record CallTargets(List<String> names) implements Operand {}

  /** {@code [base+offset]}. The base is a register, a symbol or an integer. */
  record Address(Operand base, long offset) implements Operand {}

  /** {@code [handle, {x, y}]} of a texture or surface instruction. */
  record Indexed(List<Operand> parts) implements Operand {}

  /** {@code {a, b}}. */
  record Vector(List<Operand> elements) implements Operand {}

  /** {@code (a, b)} of a call. */
  record Group(List<Operand> elements) implements Operand {}

  /** {@code p|q}. */
  record Pair(Operand first, Operand second) implements Operand {}

  /** {@code !p}. */
  record Not(Operand predicate) implements Operand {}

  /** {@code -r} of {@code vmad}. */
  record Negated(Operand operand) implements Operand {}

  /** {@code _}. */
  record Sink() implements Operand {}
}
