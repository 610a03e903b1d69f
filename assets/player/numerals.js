// Reads a guess. Which numbers count as right is the core's rule, and comes with the scene.

/** @type {(text: string) => string} Powers are marked first, since NFKC would make 10⁻⁶ into 10−6. */
const plain = (text) =>
  text
    .replace(/[⁻⁰¹²³⁴-⁹]+/, "^$&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/.*[=≈]|\s/g, "")
    .replace(/[−–]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/,/g, ".")
    .replace(/[×x*·]10(?:\^|\*\*)\(?(-?\d+)\)?/, "e$1")
    .replace(/^(\d+)분의(\d+)$/, "$2/$1")
    .replace(/inf(inity|inite)?|무한대?/, "∞");

/** @type {(numeral: string) => number} The significant ones. */
const digitsIn = (numeral) => numeral.replace(/^[-+0.]*|\.|e.*/g, "").length;

const NUMERAL = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?:(%)|\/(\d+\.?\d*|\.\d+))?$/;

/**
 * Null if the guess is not a number.
 * @type {(guess: string, question: import("./dom.js").Question) => boolean | null}
 */
export function isRightGuess(guess, { written = "", values = [] }) {
  if (plain(guess) === plain(written)) return true;
  const found = NUMERAL.exec(plain(guess));
  if (!found) return plain(guess).endsWith("∞") ? false : null;
  const [, digits, percent, divisor] = found;
  const value = Number(digits) / (percent ? 100 : Number(divisor ?? 1));
  const equals = (/** @type {string} */ right) => Math.abs(value - Number(right)) <= 1e-8 * Math.abs(value);
  // A fraction, or a single digit, is exact and not a rounding.
  const isRounding = (/** @type {string} */ right) => !divisor && equals(right) && digitsIn(right) === digitsIn(digits);
  return values.slice(-1).some(equals) || values.some(isRounding);
}
