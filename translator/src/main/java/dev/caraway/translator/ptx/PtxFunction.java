package dev.caraway.translator.ptx;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel or a device function.
 *
 * @param body null when it is only declared
 * @param maxThreads from {@code .maxntid} or {@code .reqntid}, otherwise 1024
 * @param requiredBlock from {@code .reqntid}
 */
public record PtxFunction(
    String name,
    boolean kernel,
    List<PtxVariable> parameters,
    List<PtxVariable> results,
    @Nullable List<Statement> body,
    int maxThreads,
    @Nullable Dim3 requiredBlock,
    int minBlocksPerMultiprocessor,
    Position position) {}
