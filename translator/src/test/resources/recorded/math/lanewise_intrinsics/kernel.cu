__global__ void k0(const unsigned* as, const unsigned* bs, const unsigned* cs, unsigned* r0, unsigned* r1, unsigned* r2, unsigned* r3, unsigned* r4, unsigned* r5, unsigned* r6, unsigned* r7, unsigned* r8, unsigned* r9, unsigned* r10, unsigned* r11, unsigned* r12, unsigned* r13, unsigned* r14, unsigned* r15) {
  int t = threadIdx.x, n;
  auto a = as[t];
  auto b = bs[t];
  auto c = cs[t];
  r0[t] = __vabsdiffs2(a, b);
  r1[t] = __vabsdiffs4(a, b);
  r2[t] = __vabsdiffu2(a, b);
  r3[t] = __vabsdiffu4(a, b);
  r4[t] = __vadd2(a, b);
  r5[t] = __vadd4(a, b);
  r6[t] = __vaddss2(a, b);
  r7[t] = __vaddss4(a, b);
  r8[t] = __vaddus2(a, b);
  r9[t] = __vaddus4(a, b);
  r10[t] = __vavgs2(a, b);
  r11[t] = __vavgs4(a, b);
  r12[t] = __vavgu2(a, b);
  r13[t] = __vavgu4(a, b);
  r14[t] = __vhaddu2(a, b);
  r15[t] = __vhaddu4(a, b);
}
__global__ void k1(const unsigned* as, const unsigned* bs, const unsigned* cs, unsigned* r0, unsigned* r1, unsigned* r2, unsigned* r3, unsigned* r4, unsigned* r5, unsigned* r6, unsigned* r7, unsigned* r8, unsigned* r9, unsigned* r10, unsigned* r11, unsigned* r12, unsigned* r13, unsigned* r14, unsigned* r15) {
  int t = threadIdx.x, n;
  auto a = as[t];
  auto b = bs[t];
  auto c = cs[t];
  r0[t] = __vmaxs2(a, b);
  r1[t] = __vmaxs4(a, b);
  r2[t] = __vmaxu2(a, b);
  r3[t] = __vmaxu4(a, b);
  r4[t] = __vmins2(a, b);
  r5[t] = __vmins4(a, b);
  r6[t] = __vminu2(a, b);
  r7[t] = __vminu4(a, b);
  r8[t] = __vsads2(a, b);
  r9[t] = __vsads4(a, b);
  r10[t] = __vsadu2(a, b);
  r11[t] = __vsadu4(a, b);
  r12[t] = __vsub2(a, b);
  r13[t] = __vsub4(a, b);
  r14[t] = __vsubss2(a, b);
  r15[t] = __vsubss4(a, b);
}
__global__ void k2(const unsigned* as, const unsigned* bs, const unsigned* cs, unsigned* r0, unsigned* r1, unsigned* r2, unsigned* r3, unsigned* r4, unsigned* r5, unsigned* r6, unsigned* r7, unsigned* r8, unsigned* r9, unsigned* r10, unsigned* r11, unsigned* r12, unsigned* r13, unsigned* r14, unsigned* r15) {
  int t = threadIdx.x, n;
  auto a = as[t];
  auto b = bs[t];
  auto c = cs[t];
  r0[t] = __vsubus2(a, b);
  r1[t] = __vsubus4(a, b);
  r2[t] = __vcmpeq2(a, b);
  r3[t] = __vcmpeq4(a, b);
  r4[t] = __vcmpne2(a, b);
  r5[t] = __vcmpne4(a, b);
  r6[t] = __vcmpges2(a, b);
  r7[t] = __vcmpges4(a, b);
  r8[t] = __vcmpgeu2(a, b);
  r9[t] = __vcmpgeu4(a, b);
  r10[t] = __vcmpgts2(a, b);
  r11[t] = __vcmpgts4(a, b);
  r12[t] = __vcmpgtu2(a, b);
  r13[t] = __vcmpgtu4(a, b);
  r14[t] = __vcmples2(a, b);
  r15[t] = __vcmples4(a, b);
}
__global__ void k3(const unsigned* as, const unsigned* bs, const unsigned* cs, unsigned* r0, unsigned* r1, unsigned* r2, unsigned* r3, unsigned* r4, unsigned* r5, unsigned* r6, unsigned* r7, unsigned* r8, unsigned* r9, unsigned* r10, unsigned* r11, unsigned* r12, unsigned* r13, unsigned* r14, unsigned* r15) {
  int t = threadIdx.x, n;
  auto a = as[t];
  auto b = bs[t];
  auto c = cs[t];
  r0[t] = __vcmpleu2(a, b);
  r1[t] = __vcmpleu4(a, b);
  r2[t] = __vcmplts2(a, b);
  r3[t] = __vcmplts4(a, b);
  r4[t] = __vcmpltu2(a, b);
  r5[t] = __vcmpltu4(a, b);
  r6[t] = __vseteq2(a, b);
  r7[t] = __vseteq4(a, b);
  r8[t] = __vsetne2(a, b);
  r9[t] = __vsetne4(a, b);
  r10[t] = __vsetges2(a, b);
  r11[t] = __vsetges4(a, b);
  r12[t] = __vsetgeu2(a, b);
  r13[t] = __vsetgeu4(a, b);
  r14[t] = __vsetgts2(a, b);
  r15[t] = __vsetgts4(a, b);
}
__global__ void k4(const unsigned* as, const unsigned* bs, const unsigned* cs, unsigned* r0, unsigned* r1, unsigned* r2, unsigned* r3, unsigned* r4, unsigned* r5, unsigned* r6, unsigned* r7, unsigned* r8, unsigned* r9, unsigned* r10, unsigned* r11, unsigned* r12, unsigned* r13, unsigned* r14, unsigned* r15) {
  int t = threadIdx.x, n;
  auto a = as[t];
  auto b = bs[t];
  auto c = cs[t];
  r0[t] = __vsetgtu2(a, b);
  r1[t] = __vsetgtu4(a, b);
  r2[t] = __vsetles2(a, b);
  r3[t] = __vsetles4(a, b);
  r4[t] = __vsetleu2(a, b);
  r5[t] = __vsetleu4(a, b);
  r6[t] = __vsetlts2(a, b);
  r7[t] = __vsetlts4(a, b);
  r8[t] = __vsetltu2(a, b);
  r9[t] = __vsetltu4(a, b);
  r10[t] = __vabs2(a);
  r11[t] = __vabs4(a);
  r12[t] = __vabsss2(a);
  r13[t] = __vabsss4(a);
  r14[t] = __vneg2(a);
  r15[t] = __vneg4(a);
}
__global__ void k5(const unsigned* as, const unsigned* bs, const unsigned* cs, unsigned* r0, unsigned* r1, unsigned* r2, unsigned* r3, unsigned* r4, unsigned* r5, unsigned* r6, unsigned* r7, unsigned* r8, unsigned* r9, unsigned* r10) {
  int t = threadIdx.x, n;
  auto a = as[t];
  auto b = bs[t];
  auto c = cs[t];
  r0[t] = __vnegss2(a);
  r1[t] = __vnegss4(a);
  r2[t] = __rhadd(a, b);
  r3[t] = __uhadd(a, b);
  r4[t] = __urhadd(a, b);
  r5[t] = __mul24(a, b);
  r6[t] = __umul24(a, b);
  r7[t] = __sad(a, b, c);
  r8[t] = __byte_perm(a, b, c);
  r9[t] = __ffsll((long long)a << 20);
  r10[t] = __clzll(a);
}
