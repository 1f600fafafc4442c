package dev.caraway.translator;

/**
 * A {@code __device__} or {@code __constant__} variable.
 *
 * @param name as the source spells it
 * @param symbol as the PTX spells it
 * @param offset its place in the {@link ModuleData}
 */
public record ModuleSymbol(String name, String symbol, long offset, long size, boolean constant) {}
