/**
 * The intermediate representation: typed SSA over a control-flow graph.
 *
 * <p>Its rules, which {@link dev.caraway.translator.ir.Verifier} checks:
 *
 * <ul>
 *   <li>A block ends with its only terminator, whose successors differ and list it in turn.
 *   <li>The entry has no predecessors, and a phi has one operand for each predecessor.
 *   <li>A value's definition dominates its uses; constants and arguments are known everywhere.
 *   <li>Operands have the types that their operation states.
 * </ul>
 *
 * <p>A graph describes one CUDA thread until its threads are mapped, and one OpenCL work-item
 * after.
 */
@NullMarked
package dev.caraway.translator.ir;

import org.jspecify.annotations.NullMarked;
