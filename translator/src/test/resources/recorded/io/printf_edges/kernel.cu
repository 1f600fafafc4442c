#include <cstdio>
#include <cstdlib>

#define EIGHT(x) x, x + 1, x + 2, x + 3, x + 4, x + 5, x + 6, x + 7

extern "C" __global__ void report(const double* reals, int* results) {
  const char* none = results[0] ? "some" : nullptr;
  results[0] = printf("no arguments, 100%%\n");
  results[1] = printf("stars |%*d|%-*d|%.*f|%*.*s|\n", 5, 1, 4, 2, 2, 3.14159, 6, 2, "text");
  results[2] = printf("sizes %zu %d\n", sizeof(double) << 32, 7);
  results[3] = printf("narrow %hd %hu %hhd %d\n", 70000, -1, 300, 8);
  results[4] = printf("null %s %p %10p|%5c|\n", none, none, (void*)0x1234, 'x');
  results[5] = printf("flags % d %+i %#o %#x %#x %.0d|%5.3d|%-+5d|%08.3d\n", 1, 2, 8, 255, 0, 0, 7, 7, 7);
  results[6] = printf("unknown %y %d\n", 1, 2);
  results[7] = printf("many %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d"
                      " %d %d %d %d %d %d %d %d %d %d %% end\n", EIGHT(0), EIGHT(8), EIGHT(16), EIGHT(24), 32, 33);
  results[8] = printf("gr\xc3\xbc\xc3\x9f" "e |%8s|%5%|\n", "\xc3\xa4");
  results[9] = printf(none);
  results[10] = malloc(0) != nullptr;
  for (int i = 0; i < 12; ++i) {
    double x = reals[i];
    printf("%d: %.0f %#.0f %.1f %.0e %g %#g %.17G %a %.2A %08.2f %lf\n", i, x, x, x, x, x, x, x, x, x, x, x);
  }
}
