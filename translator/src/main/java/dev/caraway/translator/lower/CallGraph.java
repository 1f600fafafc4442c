package dev.caraway.translator.lower;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.analysis.Components;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxFunction;
import dev.caraway.translator.ptx.PtxModule;
import dev.caraway.translator.ptx.PtxRuntime;
import dev.caraway.translator.ptx.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The functions that a kernel reaches, and which of them are inlined. */
final class CallGraph {
  /** The most instructions that copies of one function may add. */
  private static final long INLINING_BUDGET = 20_000;

  private static final class Node {
    final PtxFunction function;
    final List<Node> calls = new ArrayList<>();
    int callers;
    int component;
    boolean recursive;
    boolean shared;
    boolean copied;
    long inlinedSize;

    Node(PtxFunction function) {
      this.function = function;
    }
  }

  private final PtxModule module;
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final List<List<Node>> callersFirst;
  private @Nullable List<PtxFunction> addressTaken;

  CallGraph(PtxModule module, Collection<PtxFunction> starts) {
    this.module = module;
    Deque<Node> work = new ArrayDeque<>();
    List<Node> roots = starts.stream().map(start -> nodeOf(start, work)).toList();
    while (!work.isEmpty()) {
      Node caller = work.pop();
      for (Statement.Instruction instruction : instructionsOf(caller.function)) {
        if (instruction.opcode().equals("call")) {
          for (PtxFunction callee : callees(CallOperands.of(instruction))) {
            // A kernel that is called is launched, and is no part of this one.
            if (!callee.kernel()) {
              Node node = nodeOf(callee, work);
              node.callers++;
              caller.calls.add(node);
            }
          }
        }
      }
    }
    callersFirst = Components.of(roots, node -> node.calls);
    chooseSharedFunctions(callersFirst);
  }

  static List<Statement.Instruction> instructionsOf(PtxFunction function) {
    List<Statement.Instruction> instructions = new ArrayList<>();
    for (Statement statement : Objects.requireNonNullElse(function.body(), List.<Statement>of())) {
      if (statement instanceof Statement.Instruction instruction) {
        instructions.add(instruction);
      }
    }
    return instructions;
  }

  /** The functions that a call may reach. Only a direct call can reach an undefined one. */
  List<PtxFunction> callees(CallOperands call) {
    if (call.target() instanceof Operand.FunctionName name) {
      return List.of(definitionOf(name.name()));
    }
    List<PtxFunction> candidates =
        call.candidates().isEmpty()
            ? addressTaken()
            : call.candidates().stream().map(this::definitionOf).toList();
    return candidates.stream()
        .filter(callee -> callee.body() != null && !callee.kernel() && call.fits(callee))
        .toList();
  }

  /** The kernels that a call may launch. */
  List<PtxFunction> launched(CallOperands call) {
    return module.functions().containsKey(DeviceRuntime.CONFIGURE)
        ? launchable().stream().filter(call::fits).toList()
        : List.of();
  }

  /** The kernels that device code names. */
  List<PtxFunction> launchable() {
    return addressTaken().stream().filter(PtxFunction::kernel).toList();
  }

  /** Whether calls jump to the function, and it jumps back. */
  boolean isShared(PtxFunction function) {
    return nodeOf(function).shared;
  }

  /**
   * Whether each call from outside gets its own copy of a recursive function, and of those that it
   * recurses through. One copy for all would have to carry every caller's variables.
   */
  boolean isCopied(PtxFunction function) {
    return nodeOf(function).copied;
  }

  boolean isRecursive(PtxFunction function) {
    return nodeOf(function).recursive;
  }

  /** Whether the callee can lead back into the caller. */
  boolean reenters(PtxFunction caller, PtxFunction callee) {
    return nodeOf(caller).component == nodeOf(callee).component;
  }

  /** The sum of a weight over all instructions that are lowered, each inlined copy counted. */
  long total(ToLongFunction<Statement.Instruction> weight) {
    Map<Node, Long> inlined = new HashMap<>();
    long total = 0;
    for (int i = callersFirst.size() - 1; i >= 0; i--) {
      List<Node> component = callersFirst.get(i);
      long sum = 0;
      for (Node node : component) {
        sum += instructionsOf(node.function).stream().mapToLong(weight).sum();
        for (Node callee : node.calls) {
          sum += inlined.getOrDefault(callee, 0L);
        }
      }
      Node first = component.get(0);
      if ((first.shared && !first.copied) || first.callers == 0) {
        total += sum;
      } else {
        for (Node node : component) {
          inlined.put(node, sum);
        }
      }
    }
    return total;
  }

  private PtxFunction definitionOf(String name) {
    PtxFunction declared = module.functions().get(name);
    if (declared != null && declared.body() != null) {
      return declared;
    }
    PtxFunction routine = PtxRuntime.module().functions().get(DeviceRuntime.plainName(name));
    return routine != null ? routine : requireNonNull(declared, name);
  }

  private Node nodeOf(PtxFunction function) {
    return requireNonNull(nodes.get(function.name()));
  }

  private Node nodeOf(PtxFunction function, Deque<Node> work) {
    return nodes.computeIfAbsent(
        function.name(),
        name -> {
          Node node = new Node(function);
          work.add(node);
          return node;
        });
  }

  /** Any kernel may have stored a function's address, so the whole module counts. */
  private List<PtxFunction> addressTaken() {
    if (addressTaken == null) {
      List<Operand> mentions = new ArrayList<>();
      for (PtxModule.Initializer initializer : module.initializers().values()) {
        initializer.references().forEach(reference -> mentions.add(reference.target()));
      }
      for (PtxFunction function : module.functions().values()) {
        for (Statement.Instruction instruction : instructionsOf(function)) {
          if (!instruction.opcode().equals("call")) {
            mentions.addAll(instruction.operands());
          }
        }
      }
      Set<String> names = new TreeSet<>();
      for (Operand mention : mentions) {
        if (mention instanceof Operand.FunctionName name) {
          names.add(definitionOf(name.name()).name());
        }
      }
      addressTaken = names.stream().map(this::definitionOf).toList();
    }
    return addressTaken;
  }

  private static void chooseSharedFunctions(List<List<Node>> callersFirst) {
    for (int i = callersFirst.size() - 1; i >= 0; i--) {
      List<Node> component = callersFirst.get(i);
      long total = 0;
      long outsideCallers = 0;
      for (Node node : component) {
        node.component = i;
        node.recursive = component.size() > 1 || node.calls.contains(node);
        long size = instructionsOf(node.function).size();
        for (Node callee : node.calls) {
          size += callee.inlinedSize;
        }
        node.shared = node.recursive || size * (node.callers - 1) > INLINING_BUDGET;
        node.inlinedSize = node.shared ? 0 : size;
        total += size;
        outsideCallers += node.callers;
      }
      for (Node node : component) {
        outsideCallers -=
            node.calls.stream().filter(callee -> callee.component == node.component).count();
      }
      if (component.get(0).recursive && total * outsideCallers <= INLINING_BUDGET) {
        for (Node node : component) {
          node.copied = true;
          node.inlinedSize = total;
        }
      }
    }
  }
}
