const threeDigits = (number) => String(Number(number.toPrecision(3)));

export function duration(micros) {
  if (micros < 1000) return `${threeDigits(micros)} µs`;
  return micros < 1e6 ? `${threeDigits(micros / 1e3)} ms` : `${threeDigits(micros / 1e6)} s`;
}

export function size(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${threeDigits(bytes / 1024 ** power)} ${units[power]}`;
}

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
