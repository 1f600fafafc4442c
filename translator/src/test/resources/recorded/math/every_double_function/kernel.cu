__global__ void k0(const double* xs, const double* ys, const double* us, double* r0, double* r1, double* r2, double* r3, double* r4, double* r5, double* r6, double* r7, double* r8, double* r9, double* r10, double* r11, double* r12, double* r13, double* r14, double* r15) {
  int t = threadIdx.x, n;
  auto x = xs[t];
  auto y = ys[t];
  auto u = us[t];
  decltype(x) v[] = {x, y, u};
  r0[t] = acos(u);
  r1[t] = acosh(x);
  r2[t] = asin(u);
  r3[t] = asinh(x);
  r4[t] = atan(x);
  r5[t] = atan2(x,y);
  r6[t] = atanh(u);
  r7[t] = cbrt(x);
  r8[t] = cos(x);
  r9[t] = cosh(x);
  r10[t] = cospi(x);
  r11[t] = erf(x);
  r12[t] = erfc(x);
  r13[t] = erfcinv(u);
  r14[t] = erfcx(x);
  r15[t] = erfinv(u);
}
__global__ void k1(const double* xs, const double* ys, const double* us, double* r0, double* r1, double* r2, double* r3, double* r4, double* r5, double* r6, double* r7, double* r8, double* r9, double* r10, double* r11, double* r12, double* r13, double* r14, double* r15) {
  int t = threadIdx.x, n;
  auto x = xs[t];
  auto y = ys[t];
  auto u = us[t];
  decltype(x) v[] = {x, y, u};
  r0[t] = exp(x);
  r1[t] = exp10(x);
  r2[t] = exp2(x);
  r3[t] = expm1(x);
  r4[t] = hypot(x,y);
  r5[t] = lgamma(y*y);
  r6[t] = log(x);
  r7[t] = log10(x);
  r8[t] = log1p(x);
  r9[t] = log2(x);
  r10[t] = normcdf(x);
  r11[t] = normcdfinv(u);
  r12[t] = pow(x,y);
  r13[t] = rcbrt(x);
  r14[t] = rhypot(x,y);
  r15[t] = rsqrt(x);
}
__global__ void k2(const double* xs, const double* ys, const double* us, double* r0, double* r1, double* r2, double* r3, double* r4, double* r5, double* r6, double* r7, double* r8, double* r9, double* r10, double* r11, double* r12, double* r13, double* r14, double* r15) {
  int t = threadIdx.x, n;
  auto x = xs[t];
  auto y = ys[t];
  auto u = us[t];
  decltype(x) v[] = {x, y, u};
  r0[t] = sin(x);
  r1[t] = sinh(x);
  r2[t] = sinpi(x);
  r3[t] = tan(x);
  r4[t] = tanh(x);
  r5[t] = tgamma(x);
  r6[t] = norm3d(x,y,u);
  r7[t] = rnorm3d(x,y,u);
  r8[t] = norm4d(x,y,u,x);
  r9[t] = rnorm4d(x,y,u,x);
  r10[t] = norm(3,v);
  r11[t] = rnorm(3,v);
  r12[t] = j0(x);
  r13[t] = j1(x);
  r14[t] = jn(t%5,x);
  r15[t] = y0(x);
}
__global__ void k3(const double* xs, const double* ys, const double* us, double* r0, double* r1, double* r2, double* r3, double* r4, double* r5, double* r6, double* r7, double* r8, double* r9, double* r10, double* r11, double* r12, double* r13, unsigned* r14, unsigned long long* r15) {
  int t = threadIdx.x, n;
  auto x = xs[t];
  auto y = ys[t];
  auto u = us[t];
  decltype(x) v[] = {x, y, u};
  r0[t] = y1(x);
  r1[t] = yn(t%5,x);
  r2[t] = cyl_bessel_i0(x);
  r3[t] = cyl_bessel_i1(x);
  r4[t] = fdim(x,y);
  r5[t] = fmod(x,y);
  r6[t] = remainder(x,y);
  r7[t] = logb(x);
  r8[t] = round(x);
  r9[t] = nextafter(x,y);
  r10[t] = ldexp(x,40*t-1200);
  r11[t] = frexp(x,&n);
  r12[t] = modf(x,v);
  r13[t] = fmin(x,y);
  r14[t] = ilogb(x);
  r15[t] = llround(x);
}
__global__ void k4(const double* xs, const double* ys, const double* us, unsigned* r0, unsigned* r1) {
  int t = threadIdx.x, n;
  auto x = xs[t];
  auto y = ys[t];
  auto u = us[t];
  decltype(x) v[] = {x, y, u};
  r0[t] = (frexp(x, &n), n);
  r1[t] = (remquo(x, y, &n), n);
}
