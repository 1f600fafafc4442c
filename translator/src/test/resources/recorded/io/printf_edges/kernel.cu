#include <cstdio>
#include <cstdlib>

extern "C" __global__ void report(const double* reals, int* results) {
  const char* none = results[0] ? "some" : nullptr;
  results[0] = printf("no arguments, 100%%\n");
  results[4] = printf("null %s %p %10p|%5c|\n", none, none, (void*)0x1234, 'x');
  results[5] = printf("flags % d %+i %#o %#x %#x %.0d|%5.3d|%-+5d|%08.3d\n", 1, 2, 8, 255, 0, 0, 7, 7, 7);
  results[6] = printf("unknown %y %d\n", 1, 2);
  results[8] = printf("gr\xc3\xbc\xc3\x9f" "e |%8s|%5%|\n", "\xc3\xa4");
  results[9] = printf(none);
  results[10] = malloc(0) != nullptr;
  for (int i = 0; i < 12; ++i) {
    double x = reals[i];
    printf("%d: %.0f %#.0f %.1f %.0e %g %#g %.17G %a %.2A %08.2f %lf\n", i, x, x, x, x, x, x, x, x, x, x, x);
  }
}
