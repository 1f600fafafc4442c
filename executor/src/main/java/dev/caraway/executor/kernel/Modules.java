package dev.caraway.executor.kernel;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.caraway.executor.ModuleCode;

/** Parsed modules with their translations, shared by all devices and bounded by the heap's size. */
public final class Modules {
  /** A module takes some tens of times its text, once parsed and translated. */
  private static final long MAX_CHARS = Runtime.getRuntime().maxMemory() / 64;

  private static final int MIN_CHARS = 4096;

  private final Cache<ModuleCode, LoadedModule> loaded =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .softValues()
          .maximumWeight(MAX_CHARS)
          .weigher(
              (ModuleCode code, LoadedModule module) ->
                  (int) Math.min(MAX_CHARS / 2, MIN_CHARS + (long) code.ptx().length()))
          .build();

  public LoadedModule load(ModuleCode code) {
    return loaded.get(code, LoadedModule::new);
  }
}
