package dev.caraway.translator.backend;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.MatrixProduct;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Brings together matrix products of one kind that do not need each other's results. A tiled
 * product uses each factor several times, and a group shares and unpacks it only once.
 */
final class ProductGroups {
  /** Each product's sums must stay in registers while its group is formed. */
  private static final int MAX_PRODUCTS = 16;

  private final int maxWords;
  private final Map<Value, List<Value>> groups = new HashMap<>();
  private final List<Value> products = new ArrayList<>();
  private final Set<ProductInMemory.Factor> factors = new HashSet<>();

  /** The group's products and what depends on them, which all move down to its last. */
  private final Set<Value> held = new HashSet<>();

  private final List<Value> dependents = new ArrayList<>();

  private ProductGroups(int maxWords) {
    this.maxWords = maxWords;
  }

  /** Puts each group's products next to each other, and returns the groups by their first. */
  static Map<Value, List<Value>> gather(Graph graph, int maxWords) {
    ProductGroups gathering = new ProductGroups(maxWords);
    graph.blocks().forEach(gathering::visit);
    return gathering.groups;
  }

  private void visit(Block block) {
    List<Value> instructions = List.copyOf(block.instructions());
    block.instructions().clear();
    for (Value value : instructions) {
      boolean depends = !held.isEmpty() && value.operands().stream().anyMatch(held::contains);
      if (value.op() == Op.MATRIX_PRODUCT) {
        if (depends || !mayJoin(value)) {
          endGroup(block);
        }
        products.add(value);
        factors.addAll(factorsOf(value));
        held.add(value);
      } else if (depends && value.op().isPure()) {
        dependents.add(value);
        held.add(value);
      } else {
        if (maxWords == 0 || depends || !(value.op().isPure() || value.op() == Op.LOAD)) {
          endGroup(block);
        }
        block.add(value);
      }
    }
  }

  private boolean mayJoin(Value product) {
    MatrixProduct detail = product.detail(MatrixProduct.class);
    if (products.isEmpty()
        || products.size() == MAX_PRODUCTS
        || !detail.equals(products.get(0).detail())
        || factorsOf(product).isEmpty()) {
      return false;
    }
    Set<ProductInMemory.Factor> all = new HashSet<>(factors);
    all.addAll(factorsOf(product));
    return all.stream().mapToInt(ProductInMemory.Factor::words).sum() <= maxWords;
  }

  /** None if lanes may reach it at different places, or it has a layout of its own. */
  private static List<ProductInMemory.Factor> factorsOf(Value product) {
    MatrixProduct detail = product.detail(MatrixProduct.class);
    return detail.has(MatrixProduct.Option.ALIGNED) && !detail.has(MatrixProduct.Option.QUAD_PAIRS)
        ? ProductInMemory.factorsOf(product)
        : List.of();
  }

  private void endGroup(Block block) {
    if (!products.isEmpty()) {
      groups.put(products.get(0), List.copyOf(products));
      products.forEach(block::add);
      dependents.forEach(block::add);
      products.clear();
      factors.clear();
      held.clear();
      dependents.clear();
    }
  }
}
