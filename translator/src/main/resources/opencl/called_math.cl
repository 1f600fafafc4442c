// A CPU's math functions as real calls, for kernels that have too many to inline.

#if CPU && FP64 && !NO_FMA
#define CALLED __attribute__((noinline))

CALLED f64 f64_acos_called(f64 x) { return f64_acos(x); }
CALLED f64 f64_acosh_called(f64 x) { return f64_acosh(x); }
CALLED f64 f64_asin_called(f64 x) { return f64_asin(x); }
CALLED f64 f64_asinh_called(f64 x) { return f64_asinh(x); }
CALLED f64 f64_atan_called(f64 x) { return f64_atan(x); }
CALLED f64 f64_atan2_called(f64 y, f64 x) { return f64_atan2(y, x); }
CALLED f64 f64_atanh_called(f64 x) { return f64_atanh(x); }
CALLED f64 f64_cbrt_called(f64 x) { return f64_cbrt(x); }
CALLED f64 f64_cos_called(f64 x) { return f64_cos(x); }
CALLED f64 f64_cosh_called(f64 x) { return f64_cosh(x); }
CALLED f64 f64_cospi_called(f64 x) { return f64_cospi(x); }
CALLED f64 f64_erf_called(f64 x) { return f64_erf(x); }
CALLED f64 f64_erfc_called(f64 x) { return f64_erfc(x); }
CALLED f64 f64_exp_called(f64 x) { return f64_exp(x); }
CALLED f64 f64_exp10_called(f64 x) { return f64_exp10(x); }
CALLED f64 f64_exp2_called(f64 x) { return f64_exp2(x); }
CALLED f64 f64_expm1_called(f64 x) { return f64_expm1(x); }
CALLED f64 f64_hypot_called(f64 x, f64 y) { return f64_hypot(x, y); }
CALLED f64 f64_log_called(f64 x) { return f64_log(x); }
CALLED f64 f64_log10_called(f64 x) { return f64_log10(x); }
CALLED f64 f64_log1p_called(f64 x) { return f64_log1p(x); }
CALLED f64 f64_log2_called(f64 x) { return f64_log2(x); }
CALLED f64 f64_normcdf_called(f64 x) { return f64_normcdf(x); }
CALLED f64 f64_pow_called(f64 x, f64 y) { return f64_pow(x, y); }
CALLED f64 f64_sin_called(f64 x) { return f64_sin(x); }
CALLED f64 f64_sinh_called(f64 x) { return f64_sinh(x); }
CALLED f64 f64_sinpi_called(f64 x) { return f64_sinpi(x); }
CALLED f64 f64_tan_called(f64 x) { return f64_tan(x); }
CALLED f64 f64_tanh_called(f64 x) { return f64_tanh(x); }

CALLED float f32_acos_called(float x) { return f32_acos(x); }
CALLED float f32_acosh_called(float x) { return f32_acosh(x); }
CALLED float f32_asin_called(float x) { return f32_asin(x); }
CALLED float f32_asinh_called(float x) { return f32_asinh(x); }
CALLED float f32_atan_called(float x) { return f32_atan(x); }
CALLED float f32_atan2_called(float y, float x) { return f32_atan2(y, x); }
CALLED float f32_atanh_called(float x) { return f32_atanh(x); }
CALLED float f32_cbrt_called(float x) { return f32_cbrt(x); }
CALLED float f32_cos_called(float x) { return f32_cos(x); }
CALLED float f32_cosh_called(float x) { return f32_cosh(x); }
CALLED float f32_cospi_called(float x) { return f32_cospi(x); }
CALLED float f32_erf_called(float x) { return f32_erf(x); }
CALLED float f32_exp10_called(float x) { return f32_exp10(x); }
CALLED float f32_expm1_called(float x) { return f32_expm1(x); }
CALLED float f32_hypot_called(float x, float y) { return f32_hypot(x, y); }
CALLED float f32_log10_called(float x) { return f32_log10(x); }
CALLED float f32_log1p_called(float x) { return f32_log1p(x); }
CALLED float f32_log2_called(float x) { return f32_log2(x); }
CALLED float f32_pow_called(float x, float y) { return f32_pow(x, y); }
CALLED float f32_sin_called(float x) { return f32_sin(x); }
CALLED float f32_sinh_called(float x) { return f32_sinh(x); }
CALLED float f32_sinpi_called(float x) { return f32_sinpi(x); }
CALLED float f32_tan_called(float x) { return f32_tan(x); }
#endif
