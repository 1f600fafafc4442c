package dev.caraway.server.usage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.caraway.cli.Main;
import dev.caraway.client.Data;
import dev.caraway.client.Device;
import dev.caraway.testing.RunCaches;
import dev.caraway.testing.Slow;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Slow
class CommandLineTest {
  private static final String SAXPY = RunningServers.ROOT.resolve("examples/saxpy.cu").toString();
  private static final String SAXPY_JOB =
      RunningServers.ROOT.resolve("examples/saxpy.json").toString();

  private record Outcome(int status, String out, String err) {
    String succeeded() {
      assertThat(status).as(err).isZero();
      return out;
    }

    JsonNode json() throws IOException {
      return new ObjectMapper().readTree(out);
    }
  }

  @TempDir Path folder;

  private static Outcome caraway(Map<String, String> environment, String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.commandLine(environment)
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(args);
    return new Outcome(status, out.toString(), err.toString());
  }

  private static Outcome local(String... args) {
    return caraway(
        Map.of(
            "CARAWAY_CACHE_DIR",
            RunCaches.folder("command-line").toString(),
            "CARAWAY_CLANG_DIR",
            RunCaches.clang().toString()),
        args);
  }

  private static Outcome remote(String... args) {
    return caraway(
        Map.of(
            "CARAWAY_SERVER", RunningServers.keyed().toString(), "CARAWAY_KEY", RunningServers.KEY),
        args);
  }

  /** Runs saxpy with options that are split at spaces, and in which {@code ~} is the folder. */
  private Outcome saxpy(String options) {
    Stream<String> words =
        Stream.of(options.split(" ")).map(word -> word.replace("~", folder.toString()));
    return remote(
        Stream.concat(Stream.of("run", SAXPY, "--grid", "1", "--block", "32"), words)
            .toArray(String[]::new));
  }

  private String write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @Test
  void translatesCudaAndItsPtx() throws IOException {
    String ptx = local("translate", SAXPY, "--emit", "ptx").succeeded();
    assertThat(ptx).contains(".entry _Z5saxpyifPKfPf");
    assertThat(local("translate", write("saxpy.ptx", ptx)).succeeded())
        .contains("__kernel", "saxpy");
  }

  @Test
  void printsTheIrAfterAPass() {
    assertThat(local("translate", SAXPY, "--emit", "ir", "--after", "simplify").succeeded())
        .contains("// saxpy, after simplify", "thread_index");
    assertThat(local("translate", SAXPY, "--emit", "ir").succeeded())
        .contains("local_id")
        .doesNotContain("thread_index");
    Outcome unknown = local("translate", SAXPY, "--emit", "ir", "--after", "polish");
    assertThat(unknown.status).isEqualTo(2);
    assertThat(unknown.err).contains("polish", "lower, simplify");
    assertThat(local("translate", SAXPY, "--after", "lower").err).contains("needs --emit ir");
  }

  @Test
  void translatesForABoard() throws IOException {
    String file =
        write("d.cu", "__global__ void square(double *p) { *p *= *p; } __global__ void other() {}");
    assertThat(local("translate", file).succeeded()).contains("cl_khr_fp64", "other");
    assertThat(local("translate", file, "--profile", "mali-g52", "-k", "square").succeeded())
        .contains("square")
        .doesNotContain("cl_khr_fp64", "_other");
    Outcome unknown = local("translate", file, "--profile", "mali-g99");
    assertThat(unknown.status).isEqualTo(2);
    assertThat(unknown.err).contains("mali-g52");
  }

  @Test
  void uploadsTheHeadersThatASourceIncludes() throws IOException {
    write("common/base.h", "#define BASE 40");
    write("src/near.h", "#include \"../common/base.h\"");
    write("lib/far/one.h", "#include \"two.h\"");
    write("lib/far/two.h", "#define TWO 2");
    String file =
        write(
            "src/main.cu",
            "#include \"near.h\"\n#include <far/one.h>\n__global__ void k(int *p) { *p = (BASE + TWO) * SIGN; }");
    Outcome outcome =
        remote(
            "run",
            file,
            "-I",
            folder + "/lib",
            "-DSIGN=-1",
            "--grid=1",
            "--block=1",
            "-a",
            "p",
            "-z",
            "p=i32:1");
    assertThat(outcome.succeeded()).isEqualToIgnoringNewLines("p i32[1] = -42");
  }

  @Test
  void linksSeveralSources() throws IOException {
    String file =
        write(
            "app/k.cu",
            "__device__ int f(); extern __device__ int v; __global__ void k(int* p) { *p = f() + v; }");
    write("parts/f.h", "static __device__ int forty = 40;");
    String other =
        write(
            "parts/f.cu",
            "#include \"f.h\"\n__device__ int v = 2; __device__ int f() { return forty; }");
    Outcome linked =
        remote("run", file, "--link", other, "--grid=1", "--block=1", "-ap", "-zp=i32:1");
    assertThat(linked.succeeded()).isEqualToIgnoringNewLines("p i32[1] = 42");
    assertThat(local("translate", file).err).contains("k.cu:1:", "not defined");
  }

  @Test
  void pointsAtErrorsAsACompilerDoes() throws IOException {
    String file = write("bad.cu", "__global__ void k(int *p) {\n  *p = nope;\n}\n");
    for (Outcome outcome : List.of(local("translate", file), remote("run", file, SAXPY_JOB))) {
      assertThat(outcome.status).isEqualTo(3);
      assertThat(outcome.out).isEmpty();
      assertThat(outcome.err.lines())
          .containsExactly(
              file + ":2:8: error: use of undeclared identifier 'nope'",
              "    2 |   *p = nope;",
              "      |        ^");
    }
    assertThat(local("translate", file, "--json").json().at("/errors/0/diagnostics/0/line").asInt())
        .isEqualTo(2);
    assertThat(remote("run", file, SAXPY_JOB, "--json").json().path("code").asText())
        .isEqualTo("compile_error");
  }

  @Test
  void runsAJobFileHereAndOnAServer() throws IOException {
    for (Outcome outcome :
        List.of(local("run", SAXPY, SAXPY_JOB), remote("run", SAXPY, SAXPY_JOB))) {
      outcome.succeeded();
      assertThat(outcome.json().path("outputs"))
          .hasToString("{\"y\":{\"type\":\"f32\",\"data\":[12.0,24.0,36.0]}}");
    }
  }

  @Test
  void takesArgumentsInline() {
    assertThat(
            saxpy("-a {\"i32\":2} -a -0.5 -a x+4 -a y -b x=f32:1,2,Infinity -b y=f32:10,20 -o y")
                .succeeded())
        .isEqualToIgnoringNewLines("y f32[2] = 9.0 -Infinity");
  }

  @Test
  void passesABufferAsAnotherTypeOnPurpose() {
    assertThat(
            saxpy("-a 2 -a f32:Infinity -a u8:x+4 -a f32:y -b x=i32:0,1,-1 -z y=f32:2 -o y")
                .succeeded())
        .isEqualToIgnoringNewLines("y f32[2] = Infinity NaN");
  }

  @Test
  void readsAndWritesRawAndNumpyFiles() throws IOException {
    Files.write(folder.resolve("x.bin"), Data.of(new float[] {1, 2, 3, 4}).toBytes());
    saxpy("-a 4 -a f32:2 -a x -a y -b x=f32:@~/x.bin -z y=f32:2x2 -o y=~/y.npy").succeeded();
    saxpy("-a 4 -a 1 -a y -a y -b y=@~/y.npy -o y=~/y.npy").succeeded();
    saxpy("-a 0 -a 1 -a null -a null -b y=@~/y.npy -o y=~/y.bin").succeeded();

    byte[] expected = Data.of(new float[] {4, 8, 12, 16}).toBytes();
    String header = "\u0093NUMPY\1\0v\0{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }";
    assertThat(folder.resolve("y.bin")).hasBinaryContent(expected);
    assertThat(Files.readString(folder.resolve("y.npy"), ISO_8859_1))
        .isEqualTo(String.format("%-127s\n", header) + new String(expected, ISO_8859_1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      '>f4', 'fortran_order': False, 'shape': (1,)  | big-endian
      '<f4', 'fortran_order': True, 'shape': (1, 1) | Fortran order
      '<c8', 'fortran_order': False, 'shape': (1,)  | plain integers or floats
      '<f4', 'fortran_order': False, 'shape': (9,)  | shorter than its shape
      """)
  void refusesNumpyFilesThatItWouldMisread(String fields, String reason) throws IOException {
    String header = String.format("%-127s\n", "\u0093NUMPY\1\0v\0{'descr': " + fields + "}");
    Files.writeString(folder.resolve("x.npy"), header + "12345678", ISO_8859_1);
    Outcome outcome = saxpy("-b x=@~/x.npy");
    assertThat(outcome.status).isEqualTo(2);
    assertThat(outcome.err).contains(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      -b x=f32:@~/missing                               | 1 | missing
      -z y=f32:1 -o y=~/no/y.bin                        | 1 | Cannot write
      -b x=u8:256                                       | 2 | not a number of type u8
      -b x=1,2                                          | 2 | must begin with a type
      -a 1.2.3                                          | 2 | --arg 1.2.3
      --profile mali-g52                                | 2 | is for this host
      -a 1                                              | 2 | invalid_launch
      -k nope                                           | 2 | saxpy
      -a 1 -a 1 -a null -a null --checked               | 4 | illegal_address
      --key wrong                                       | 5 | unauthorized
      """)
  void exitsWithAMeaningfulCode(String options, int status, String message) {
    Outcome outcome = saxpy(options);
    assertThat(outcome.err).contains(message).doesNotContain("\tat ");
    assertThat(outcome.status).isEqualTo(status);
  }

  @Test
  void listsDevices() throws IOException {
    Device device = RunningServers.keyedClient().devices().get(0);
    assertThat(remote("devices").succeeded()).contains(device.id(), device.name());
    assertThat(remote("devices", "--json").json().at("/devices/0/limits/memoryBytes").asLong())
        .isEqualTo(device.memoryBytes());
  }

  @Test
  void bfloat16GoesThroughNumPyFilesOnlyByName() throws IOException {
    saxpy("-a 0 -a 1 -a null -a null -b h=bf16:1.5,259 -o h=~/h.npy").succeeded();
    assertThat(Files.readString(folder.resolve("h.npy"), ISO_8859_1)).contains("'descr': '<V2'");
    assertThat(saxpy("-a 0 -a 1 -a null -a null -b h=bf16:@~/h.npy").succeeded())
        .contains("= 1.5 260.0");
    assertThat(saxpy("-b h=@~/h.npy").err()).contains("NAME=bf16:@FILE");
    assertThat(saxpy("-a 0 -a bf16:2 -a null -a null").err()).contains("a value of type bf16");
    assertThat(saxpy("-a 0 -a 1 -a bf16:x -a null -z x=f32:1").err()).contains("'x' of type bf16");
  }
}
