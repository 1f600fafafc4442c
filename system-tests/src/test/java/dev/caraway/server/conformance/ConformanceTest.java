package dev.caraway.server.conformance;

import static dev.caraway.server.conformance.Plan.CONFORMANCE;
import static dev.caraway.server.conformance.Plan.CONSTANTS;
import static dev.caraway.server.conformance.Plan.EVERY_CASE;
import static dev.caraway.server.conformance.Plan.selection;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;

import dev.caraway.cli.conformance.ConformanceCase;
import dev.caraway.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares the service's results with an NVIDIA GPU's.
 *
 * <p>Any of these system properties replaces the usual runs with a single one: {@code
 * caraway.cases}, an expression to find in names such as {@code warp/scan.cu}; {@code
 * caraway.suite}, which is {@code conformance}, {@code recorded}, {@code differential}, {@code
 * constants} or a folder; {@code caraway.rows}, how many rows of each form {@code constants} takes;
 * {@code caraway.profile}; and {@code caraway.driver}, which is {@code pocl}, {@code rusticl},
 * {@code oclgrind} or a driver's file.
 */
@Slow
class ConformanceTest {
  private static final List<String> PROFILES =
      List.of("mali-t860", "mali-g52", "mali-g610", "powervr-rogue");

  /** Otherwise a long kernel would run only as a draft, which the optimiser never sees. */
  private static final String OPTIMISED = "--no-specialize";

  @TempDir Path folder;
  private final ConformanceRun run = new ConformanceRun();

  @AfterEach
  void stop() {
    run.close();
  }

  @TestFactory
  List<DynamicContainer> casesGiveWhatNvidiaGave() throws IOException {
    List<DynamicContainer> all = new ArrayList<>();
    for (Plan plan : plans()) {
      Path data = Files.createTempDirectory(folder, "data");
      all.add(dynamicContainer(plan.title(), run.queue(plan, suite(plan.suite()), data)));
    }
    return all;
  }

  private static List<Plan> plans() throws IOException {
    if (Stream.of("suite", "cases", "profile", "driver")
        .anyMatch(name -> System.getProperty("caraway." + name) != null)) {
      String profile = System.getProperty("caraway.profile");
      Plan chosen =
          new Plan(
              System.getProperty("caraway.suite", CONFORMANCE),
              System.getProperty("caraway.cases", EVERY_CASE),
              System.getProperty("caraway.driver", "pocl"),
              profile == null ? List.of() : List.of("--profile=" + profile));
      return chosen.equals(new Plan(EVERY_CASE, "oclgrind"))
          ? List.of(
              new Plan("^(?!" + Oclgrind.LOCKING_CASES + ")", "oclgrind"),
              new Plan(Oclgrind.LOCKING_CASES, "oclgrind"))
          : List.of(chosen);
    }
    List<Plan> plans = new ArrayList<>();
    plans.add(new Plan(EVERY_CASE, "pocl", OPTIMISED));
    plans.add(new Plan("recorded", EVERY_CASE, "pocl", List.of(OPTIMISED)));
    plans.add(new Plan("differential", "[02468][.]", "pocl", List.of(OPTIMISED)));
    plans.add(new Plan("differential", "[05][.]ptx", "pocl", List.of()));
    plans.add(new Plan("differential", "[13579][.]", "pocl", List.of("--profile=powervr-rogue")));
    plans.add(new Plan(CONSTANTS, EVERY_CASE, "pocl", List.of(OPTIMISED)));
    plans.add(new Plan(CONSTANTS, "^isa/", "pocl", List.of("--profile=powervr-rogue")));
    plans.add(new Plan(CONSTANTS, "^isa/", "rusticl", List.of()));
    plans.add(new Plan(CONSTANTS, "^isa/", "oclgrind", List.of()));
    plans.add(new Plan(selection("specialised.txt"), "pocl", "--specialize-at-once"));
    // Its builds are slow, so each case runs once, and from CUDA too only for the math library.
    plans.add(new Plan("[.]ptx$|^math/", "rusticl"));
    for (String profile : PROFILES) {
      plans.add(new Plan(selection("profiles.txt"), "pocl", "--profile=" + profile));
    }
    plans.add(
        new Plan(
            "^(isa/cvt_f64_int[.]ptx|math/double_libm[.]cu)$",
            "pocl",
            "--profile=mali-g52",
            "--override=INVENTS_DOUBLES=true"));
    plans.add(new Plan(selection("oclgrind.txt"), "oclgrind"));
    return plans;
  }

  private Path suite(String name) throws IOException {
    if (!name.equals(CONSTANTS)) {
      return ConformanceRun.RESOURCES.resolve(name);
    }
    Path derived = folder.resolve(CONSTANTS);
    if (!Files.exists(derived)) {
      int rows = Integer.getInteger("caraway.rows", 8);
      for (String suite : List.of(CONFORMANCE, "recorded")) {
        for (ConformanceCase original : ConformanceCase.loadAll(suite(suite))) {
          if (original.name().startsWith("isa/")) {
            ConstantOperands.derive(original, rows, derived.resolve(original.name()));
          } else if (original.name().startsWith("math/every_")) {
            ConstantArguments.derive(original, rows, derived.resolve(original.name()));
          }
        }
      }
    }
    return derived;
  }
}
