/* x is the running maximum, and y the sum of exp(value - x) so far. */
float2 merge(float2 a, float2 b) {
  float2 high = a.x > b.x ? a : b, low = a.x > b.x ? b : a;
  return (float2)(high.x, high.y + low.y * native_exp(low.x - high.x));
}

__kernel void softmax(int cols, const __global float *restrict logits, __global float *restrict probabilities) {
  __local float2 partial[256];
  const __global float *in = logits + get_group_id(0) * cols;
  __global float *out = probabilities + get_group_id(0) * cols;
  int own = get_local_id(0);
  float2 row = (float2)(-FLT_MAX, 0.f);
  for (int i = own; i < cols; i += 256) row = merge(row, (float2)(in[i], 1.f));
  partial[own] = row;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int span = 128; span > 0; span /= 2) {
    if (own < span) partial[own] = merge(partial[own], partial[own + span]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  row = partial[0];
  float scale = 1.f / row.y;
  for (int i = own; i < cols; i += 256) out[i] = native_exp(in[i] - row.x) * scale;
}
