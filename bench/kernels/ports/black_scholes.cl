float normal_cdf(float x) { return 0.5f * erfc(-0.70710678f * x); }

__kernel void black_scholes(int n, float rate, float volatility, const __global float *restrict spot,
                            const __global float *restrict strike, const __global float *restrict years,
                            __global float *restrict call, __global float *restrict put) {
  float drift = rate + 0.5f * volatility * volatility;
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
    float s = spot[i], k = strike[i], t = years[i];
    float spread = volatility * sqrt(t);
    float d1 = (log(s / k) + drift * t) / spread;
    float discounted = k * exp(-rate * t);
    float price = s * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
    call[i] = price;
    put[i] = price - s + discounted;
  }
}
