/* Adds the terms of one queue, as the class TermQueues describes it, to their sums. No term is added
   to another first, so each sum is one that CUDA's atomics could have given. */
__kernel void $NAME(
    $PARAMETERS) {
  __local uint keys[$DEPTH], least[32], greatest[32];
  __local $REAL terms[$DEPTH];
  __global uint *counts = (__global uint *)term_queues;
  uint queue = get_group_id(0), item = get_local_id(0), items = get_local_size(0);
  uint count = min(counts[queue], term_depth), stride = 1 + sizeof($REAL) / 4;

  /* The keys fall into 32 sets by a hash. Most queues hold only one key. */
  for (uint set = item; set < 32; set += items) {
    least[set] = ~0u;
    greatest[set] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = item; i < count; i += items) {
    __global uint *entry = counts + 1024u + (queue * term_depth + i) * stride;
    uint key = keys[i] = entry[0];
    terms[i] = as_$REAL($TERM_BITS);
    atomic_min(least + (key * 0x9e3779b1u >> 27), key);
    atomic_max(greatest + (key * 0x9e3779b1u >> 27), key);
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (item == 0 && count > 0) counts[queue] = 0;

  for (uint set = item; set < 32; set += items) {
    for (uint key = least[set]; key != ~0u;) {
      volatile __global $BITS *total = (volatile __global $BITS *)($TARGET) + (key >> 2);
      $BITS found = $ATOMIC_add(total, 0), expected;
      do {
        expected = found;
        $REAL sum = $FLUSH(as_$REAL(expected));
#pragma unroll 16
        for (uint i = 0; i < count; i++) {
          $REAL term = terms[i];
          if (keys[i] == key) sum += term;
        }
        found = $ATOMIC_cmpxchg(total, expected, as_$BITS(sum));
      } while (found != expected);
      uint next = ~0u;
      for (uint i = key == greatest[set] ? count : 0; i < count; i++) {
        if (keys[i] > key && keys[i] * 0x9e3779b1u >> 27 == set) next = min(next, keys[i]);
      }
      key = next;
    }
  }
  $COUNT
}
