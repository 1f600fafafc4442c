package dev.caraway.executor;

import dev.caraway.executor.job.ElementType;

/** A buffer on a device. */
public record BufferInfo(String name, ElementType type, long bytes) {}
