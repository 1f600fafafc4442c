import dev.caraway.translator.cuda.CudaCompiler;
import dev.caraway.translator.cuda.CudaOptions;
import dev.caraway.translator.cuda.CudaSettings;
import dev.caraway.translator.cuda.SourceFile;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * Times compiling each benchmark kernel to PTX, by a warm front end and by {@code nvcc -ptx}, in
 * turns. Needs Linux, and nvcc on the {@code PATH}.
 *
 * <pre>java -cp server/target/caraway.jar bench/CompileCuda.java</pre>
 */
public final class CompileCuda {
  private static final Path APPS = Path.of("translator/src/test/resources/conformance/apps");
  private static final int RUNS = 3;

  private CompileCuda() {}

  public static void main(String[] arguments) throws Exception {
    CudaCompiler compiler =
        new CudaCompiler(CudaSettings.of(Path.of("translator/target/cuda"), List.of()));
    compiler.warmUp();
    System.out.println("| Kernel | Caraway ms | nvcc ms | Ratio | Ratio of CPU time |");
    System.out.println("|---|---|---|---|---|");
    List<Path> sources = benchmarkSources();
    double wallLogs = 0;
    double cpuLogs = 0;
    for (Path source : sources) {
      List<SourceFile> upload = List.of(new SourceFile("kernel.cu", Files.readAllBytes(source)));
      double[][] ours = new double[RUNS][];
      double[][] theirs = new double[RUNS][];
      for (int run = 0; run < RUNS; run++) {
        ours[run] = measure(() -> compiler.compile(upload, CudaOptions.DEFAULT));
        theirs[run] = measure(() -> nvcc(source));
      }
      double wall = median(ours, 0) / median(theirs, 0);
      double cpu = median(ours, 1) / median(theirs, 1);
      System.out.printf(
          "| %s | %.0f | %.0f | %.2f | %.2f |%n",
          source.getParent().getFileName(), median(ours, 0), median(theirs, 0), wall, cpu);
      wallLogs += Math.log(wall);
      cpuLogs += Math.log(cpu);
    }
    System.out.printf(
        "| Geometric mean | | | %.2f | %.2f |%n",
        Math.exp(wallLogs / sources.size()), Math.exp(cpuLogs / sources.size()));
  }

  private static List<Path> benchmarkSources() throws IOException {
    try (Stream<Path> folders = Files.list(APPS)) {
      List<Path> sources = new ArrayList<>();
      for (Path folder : folders.sorted().toList()) {
        if (Files.readString(folder.resolve("kernel.cu")).contains("GPU-filling size")) {
          sources.add(folder.resolve("kernel.cu"));
        }
      }
      return sources;
    }
  }

  private static Object nvcc(Path source) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder("nvcc", "-arch=sm_80", "-ptx", "-o", "/dev/null", source.toString())
            .inheritIO()
            .start();
    if (process.waitFor() != 0) {
      throw new IOException("nvcc failed on " + source);
    }
    return process;
  }

  /** Elapsed and CPU milliseconds. */
  private static double[] measure(Callable<?> work) throws Exception {
    double cpu = cpuMillis();
    long start = System.nanoTime();
    work.call();
    return new double[] {(System.nanoTime() - start) / 1e6, cpuMillis() - cpu};
  }

  /**
   * Of this thread and of finished child processes, which Linux counts in hundredths of a second.
   */
  private static double cpuMillis() throws IOException {
    String[] stat = Files.readString(Path.of("/proc/self/stat")).split(" ");
    long children = Long.parseLong(stat[15]) + Long.parseLong(stat[16]);
    return 10.0 * children + ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e6;
  }

  private static double median(double[][] runs, int column) {
    return Arrays.stream(runs).mapToDouble(run -> run[column]).sorted().toArray()[runs.length / 2];
  }
}
