__global__ void k0(const float* xs, const float* ys, const float* us, float* r0, float* r1, float* r2, float* r3, float* r4, float* r5, float* r6, float* r7, float* r8, float* r9, float* r10, float* r11, float* r12, float* r13, float* r14, float* r15) {
  int t = threadIdx.x, n;
  auto x = xs[t];
  auto y = ys[t];
  auto u = us[t];
  decltype(x) v[] = {x, y, u};
  r0[t] = acosf(u);
  r1[t] = acoshf(x);
  r2[t] = asinf(u);
  r3[t] = asinhf(x);
  r4[t] = atanf(x);
  r5[t] = atan2f(x,y);
  r6[t] = atanhf(u);
  r7[t] = cbrtf(x);
  r8[t] = cosf(x);
  r9[t] = coshf(x);
  r10[t] = cospif(x);
  r11[t] = erff(x);
  r12[t] = erfcf(x);
  r13[t] = erfcinvf(u);
  r14[t] = erfcxf(x);
  r15[t] = erfinvf(u);
}
__global__ void k1(const float* xs, const float* ys, const float* us, float* r0, float* r1, float* r2, float* r3, float* r4, float* r5, float* r6, float* r7, float* r8, float* r9, float* r10, float* r11, float* r12, float* r13, float* r14, float* r15) {
  int t = threadIdx.x, n;
  auto x = xs[t];
  auto y = ys[t];
  auto u = us[t];
  decltype(x) v[] = {x, y, u};
  r0[t] = expf(x);
  r1[t] = exp10f(x);
  r2[t] = exp2f(x);
  r3[t] = expm1f(x);
  r4[t] = hypotf(x,y);
  r5[t] = lgammaf(y*y);
  r6[t] = logf(x);
  r7[t] = log10f(x);
  r8[t] = log1pf(x);
  r9[t] = log2f(x);
  r10[t] = normcdff(x);
  r11[t] = normcdfinvf(u);
  r12[t] = powf(x,y);
  r13[t] = rcbrtf(x);
  r14[t] = rhypotf(x,y);
  r15[t] = rsqrtf(x);
}
__global__ void k2(const float* xs, const float* ys, const float* us, float* r0, float* r1, float* r2, float* r3, float* r4, float* r5, float* r6, float* r7, float* r8, float* r9, float* r10, float* r11, float* r12, float* r13, float* r14, float* r15) {
  int t = threadIdx.x, n;
  auto x = xs[t];
  auto y = ys[t];
  auto u = us[t];
  decltype(x) v[] = {x, y, u};
  r0[t] = sinf(x);
  r1[t] = sinhf(x);
  r2[t] = sinpif(x);
  r3[t] = tanf(x);
  r4[t] = tanhf(x);
  r5[t] = tgammaf(x);
  r6[t] = norm3df(x,y,u);
  r7[t] = rnorm3df(x,y,u);
  r8[t] = norm4df(x,y,u,x);
  r9[t] = rnorm4df(x,y,u,x);
  r10[t] = normf(3,v);
  r11[t] = rnormf(3,v);
  r12[t] = j0f(x);
  r13[t] = j1f(x);
  r14[t] = jnf(t%5,x);
  r15[t] = y0f(x);
}
__global__ void k3(const float* xs, const float* ys, const float* us, float* r0, float* r1, float* r2, float* r3, float* r4, float* r5, float* r6, float* r7, float* r8, float* r9, float* r10, float* r11, float* r12, float* r13, unsigned* r14, unsigned long long* r15) {
  int t = threadIdx.x, n;
  auto x = xs[t];
  auto y = ys[t];
  auto u = us[t];
  decltype(x) v[] = {x, y, u};
  r0[t] = y1f(x);
  r1[t] = ynf(t%5,x);
  r2[t] = cyl_bessel_i0f(x);
  r3[t] = cyl_bessel_i1f(x);
  r4[t] = fdimf(x,y);
  r5[t] = fmodf(x,y);
  r6[t] = remainderf(x,y);
  r7[t] = logbf(x);
  r8[t] = roundf(x);
  r9[t] = nextafterf(x,y);
  r10[t] = ldexpf(x,40*t-1200);
  r11[t] = frexpf(x,&n);
  r12[t] = modff(x,v);
  r13[t] = fminf(x,y);
  r14[t] = ilogbf(x);
  r15[t] = llroundf(x);
}
__global__ void k4(const float* xs, const float* ys, const float* us, unsigned* r0, unsigned* r1) {
  int t = threadIdx.x, n;
  auto x = xs[t];
  auto y = ys[t];
  auto u = us[t];
  decltype(x) v[] = {x, y, u};
  r0[t] = (frexpf(x, &n), n);
  r1[t] = (remquof(x, y, &n), n);
}
