const ARRAYS = {
  i8: Int8Array, u8: Uint8Array, i16: Int16Array, u16: Uint16Array, i32: Int32Array, u32: Uint32Array,
  i64: BigInt64Array, u64: BigUint64Array, f16: Uint16Array, f32: Float32Array, f64: Float64Array,
};

function halfToFloat(bits) {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

/** The elements of an output, in either of the API's encodings. */
export function decode({ type, base64, data }) {
  if (data) return data;
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const values = new ARRAYS[type](bytes.buffer);
  return type === "f16" ? Float32Array.from(values, halfToFloat) : values;
}

/** A float gets the fewest digits that tell it from its neighbours. */
export function spell(type, value) {
  if (Object.is(value, -0)) return "-0";
  if ((type === "f32" || type === "f16") && Number.isFinite(value)) {
    for (let digits = 1; digits <= 9; digits++) {
      const short = Number(value.toPrecision(digits));
      if (Math.fround(short) === value) return String(short);
    }
  }
  return String(value);
}

/** The least and greatest finite elements from `start` up to `end`; low > high if there are none. */
export function range(values, start = 0, end = values.length) {
  let low = Infinity;
  let high = -Infinity;
  for (let i = start; i < end; i++) {
    const value = Number(values[i]);
    if (Number.isFinite(value)) {
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  return { low, high };
}
