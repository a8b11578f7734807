// Numbers as the page writes them.

/** @param {number | string} count A number, or a decimal string of any size. */
export function grouped(count) {
  if (typeof count === "number") return count.toLocaleString("en");
  if (count.length <= 18) return BigInt(count).toLocaleString("en");
  return `${count[0]}.${count.slice(1, 3)} × 10^${count.length - 1}`;
}

/** @param {number} number */
export const tenths = (number) =>
  number.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @type {(count: number | string, noun: string) => string} */
export const counted = (count, noun) =>
  `${grouped(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;

/**
 * Rounded down, so that 100% means all.
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
  const hundredths = Number((10000n * BigInt(part)) / BigInt(whole));
  return hundredths === 0 && part > 0 ? "under 0.01%" : `${hundredths / 100}%`;
}
