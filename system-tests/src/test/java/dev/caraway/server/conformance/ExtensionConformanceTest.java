package dev.caraway.server.conformance;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.caraway.server.CarawayServer;
import dev.caraway.server.testing.Api;
import dev.caraway.server.testing.Reply;
import dev.caraway.server.testing.Servers;
import dev.caraway.testing.Slow;
import dev.caraway.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the forms that need a device's extensions on Intel's CPU runtime, with the code that a GPU
 * gets. It keeps subnormal halves without saying so, so its halves are switched on by hand.
 */
@Slow
class ExtensionConformanceTest {
  private static final String RUNTIME =
      requireNonNullElse(System.getenv("CARAWAY_TEST_INTEL_OPENCL"), "");

  private static final String UNCHECKED = "--trust-kernels";
  private static final String WARPS = "^(warp/.*|apps/(reduce|softmax|radix_sort_pass))[.]ptx$";
  private static final String VOTES =
      "^warp/(ballot_compaction|cooperative_tiles|reduce_sync|partial_masks)[.]ptx$";
  private static final String DOT_PRODUCTS = "^isa/int_mul24_sad_dot[.]ptx$";

  /** No driver here has Arm's function, so Khronos's, which takes the same vectors, stands in. */
  private static final String ARM_DOT = "-Darm_dot=dot -cl-std=CL3.0";

  private static final String KERNELS =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      .entry vote(.param .u64 out) {
        .reg .b64 p;
        .reg .b32 t;
        ld.param.u64 p, [out];
        mov.u32 t, %tid.x;
        redux.sync.add.s32 t, t, -1;
        st.global.u32 [p], t;
      }
      .entry ties(.param .u64 out) {
        .reg .b64 p, offset;
        .reg .b32 t, a, b, c;
        ld.param.u64 p, [out];
        mov.u32 t, %tid.x;
        mad.lo.u32 a, t, 0x00020002, 0x64016401;
        mov.b32 b, 0x3e003e00;
        mov.b32 c, 0x00018001;
        fma.rn.f16x2 a, a, b, c;
        mul.wide.u32 offset, t, 4;
        add.u64 p, p, offset;
        st.global.u32 [p], a;
      }
      """;
  private static final String JOB =
      """
      {"module": "%s", "buffers": {"out": {"type": "u32", "count": 32}}, "outputs": ["out"],
       "steps": [{"op": "launch", "kernel": "%s", "grid": [1], "block": [32],
                  "args": [{"buffer": "out"}]}]}
      """;

  @TempDir Path folder;
  private final ConformanceRun run = new ConformanceRun();

  @BeforeEach
  void requireTheRuntime() {
    Tools.require(!RUNTIME.isEmpty(), "Intel's CPU runtime in CARAWAY_TEST_INTEL_OPENCL");
  }

  @AfterEach
  void stop() {
    run.close();
  }

  @TestFactory
  List<DynamicTest> subGroupsAsWideAsAWarp() throws IOException {
    return check(
        WARPS + "|^(isa/(shuffle|vote_reduce)|tensor/mma_ldmatrix)[.]ptx$",
        List.of(UNCHECKED),
        "size(32)",
        "sub_group_shuffle",
        "sub_group_ballot",
        "sub_group_reduce",
        "sub_group_barrier");
  }

  @TestFactory
  List<DynamicTest> narrowSubGroups() throws IOException {
    return check(
        WARPS,
        List.of(UNCHECKED, "--override=subGroupWidth=8"),
        "size(8)",
        "sub_group_shuffle",
        "sub_group_ballot");
  }

  @TestFactory
  List<DynamicTest> subGroupsOfTwoWarps() throws IOException {
    return check(
        VOTES + "|^warp/(first_warp_finishes|shuffle_widths|uneven_loops)[.]ptx$",
        List.of(UNCHECKED, "--override=subGroupWidth=64"),
        "size(64)",
        "sub_group_shuffle",
        "sub_group_ballot");
  }

  /** Any lane may fail a check and exit, so the skeleton makes the calls. */
  @TestFactory
  List<DynamicTest> subGroupsInCheckedCode() throws IOException {
    return check(
        "^warp/.*[.]ptx$",
        List.of("--override=subGroupWidth=16"),
        "size(16)",
        "sub_group_shuffle",
        "sub_group_ballot",
        "teams_words");
  }

  @TestFactory
  List<DynamicTest> subGroupsWithNeitherShufflesNorBallots() throws IOException {
    return check(
        VOTES, List.of("--profile=mali-g52"), "size(8)", "sub_group_reduce_add((uint)(word != 0)");
  }

  @TestFactory
  List<DynamicTest> arithmetic() throws IOException {
    return check(
        DOT_PRODUCTS
            + "|^(isa/(half_arithmetic|atomic_(global|shared))|math/half_precision"
            + "|sync/wide_and_float_atomics)[.]ptx$",
        List.of(UNCHECKED, "--override=FP16=true,FP16_FMA=true"),
        "as_half2(a) + as_half2(b)",
        "fma(as_half2",
        "convert_half_rte",
        "dot_4x8packed_us_int",
        "__global atomic_float",
        "__local atomic_float",
        "atomic_double");
  }

  @TestFactory
  List<DynamicTest> armsDotProducts() throws IOException {
    return check(
        DOT_PRODUCTS,
        List.of(
            "--override=DOT_PRODUCT=false,ARM_DOT_PRODUCT=true",
            "--override=buildOptions=" + ARM_DOT),
        "arm_dot(as_uchar4",
        "bytes_dot_us");
  }

  /** The odd numbers from 1,025 times 1.5 are ties, which the least subnormal decides. */
  @Test
  void halvesThatAreFusedAsFloatsRoundOnce() throws IOException {
    List<Integer> expected =
        IntStream.range(0, 32).mapToObj(t -> (0x6601 + 3 * t) * 0x10001 + 0x10000).toList();
    assertThat(launch("ties", "--override=FP16=true").expect(200).at("/outputs/out/data"))
        .isEqualTo(expected.toString().replace(" ", ""));
  }

  /** Left to itself, the driver chooses a wider one. */
  @Test
  void aWrongWidthFailsTheJob() throws IOException {
    launch("vote", "--override=REQUIRED_SUB_GROUP_WIDTH=false,subGroupWidth=2")
        .expect(502, "device_failure", "subGroupWidth=0");
  }

  private Reply launch(String kernel, String override) throws IOException {
    List<String> options = plan("", List.of(override)).serverOptions();
    try (CarawayServer server = Servers.start(folder, options.toArray(String[]::new))) {
      Api api = new Api(server.uri());
      return api.post(
          "/v1/jobs", JOB.formatted(api.upload("k.ptx", KERNELS).expect(201).id(), kernel));
    }
  }

  /** The cases, and then a test that their code had these forms. */
  private List<DynamicTest> check(String cases, List<String> options, String... forms)
      throws IOException {
    Path dumps = Files.createDirectory(folder.resolve("dumps"));
    Plan plan =
        plan(cases, Stream.concat(options.stream(), Stream.of("--dump-dir=" + dumps)).toList());
    List<DynamicTest> tests =
        run.queue(
            plan,
            ConformanceRun.RESOURCES.resolve(plan.suite()),
            Files.createDirectory(folder.resolve("data")));
    for (String form : forms) {
      tests.add(
          dynamicTest(
              "uses " + form, () -> assertThat(anyContains(dumps, form)).as(form).isTrue()));
    }
    return tests;
  }

  private static Plan plan(String cases, List<String> further) {
    List<String> options = new ArrayList<>(further);
    options.add("--override=serialBlocks=false");
    options.add("--worker-env=LD_LIBRARY_PATH=" + Path.of(RUNTIME, "lib"));
    Path driver = Path.of(RUNTIME, "etc/OpenCL/vendors/intel-ocl-cpu.icd");
    return new Plan(Plan.CONFORMANCE, cases, driver.toString(), options);
  }

  private static boolean anyContains(Path dumps, String form) throws IOException {
    try (Stream<Path> files = Files.list(dumps)) {
      for (Path file : files.toList()) {
        if (Files.readString(file).contains(form)) {
          return true;
        }
      }
    }
    return false;
  }
}
