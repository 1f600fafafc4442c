// 131072 threads; blocks of 128. Each predicts 4096 events from its own table of 16 KiB.
extern "C" __global__ void automata(int count, const unsigned* events, unsigned* misses) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned states[4096], missed = 0;
  for (int place = 0; place < 4096; place++) states[place] = i;
  for (int at = 0; at < count; at++) {
    unsigned event = events[at], state = states[event % 4096];
    missed += (state ^ event) >> 31;
    states[event % 4096] = state * 0x9e3779b1u + event;
  }
  misses[i] = missed;
}
