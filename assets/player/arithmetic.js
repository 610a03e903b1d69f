// The value of typed arithmetic, by the rules of metrics_core/tools/homework/arithmetic.py. Nothing is ever run.

/** @typedef {{ value: number, leeway: number }} Rounded How far rounding to the digits given can have moved it. */

const MOST_LEEWAY = 0.02;
const TOKENS = /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?%?|\*\*|exp|sqrt|ln|log|\S/g;
/** @type {Map<string, (x: number) => number>} */
const FUNCTIONS = new Map([["exp", Math.exp], ["sqrt", Math.sqrt], ["√", Math.sqrt], ["∛", Math.cbrt], ["∜", (x) => x ** 0.25], ["ln", Math.log], ["log", Math.log]]);

const isNumeral = (token = "") => /^\.?\d/.test(token);

/** One digit is too coarse to be a rounding, except before an exponent. @type {(token: string) => Rounded} */
function numeral(token) {
  const [digits, power = "0"] = token.replace("%", "").split("e");
  const shift = Number(power) - (token.endsWith("%") ? 2 : 0);
  const isRounded = digits.replace(/^[0.]+|\./g, "").length > 1 || token.includes("e");
  return { value: Number(`${digits}e${shift}`), leeway: isRounded ? 10 ** (shift - (digits.split(".")[1] ?? "").length) / 2 : 0 };
}

/** NaN if it is not arithmetic. The numeral at `nudged` is taken at the top of its range. @type {(tokens: string[], nudged?: number) => number} */
function valueOf(tokens, nudged) {
  let at = 0;
  const take = (/** @type {string[]} */ ...signs) => signs.includes(tokens[at]) && ++at;

  /** @returns {number} */
  function sum() {
    let value = product();
    for (;;) {
      if (take("+")) value += product();
      else if (take("-")) value -= product();
      else return value;
    }
  }
  function product() {
    let value = signed();
    for (;;) {
      if (take("/")) value /= signed();
      else if (take("*", "×", "x", "·", "⋅") || ["(", "e", ...FUNCTIONS.keys()].includes(tokens[at])) value *= signed();
      else return value;
    }
  }
  /** @returns {number} */
  function signed() {
    if (take("-")) return -signed();
    if (take("+")) return signed();
    const base = atom();
    return take("^", "**") ? base ** signed() : base;
  }
  /** @returns {number} */
  function atom() {
    const token = tokens[at++];
    if (token === "(") return sum() * (take(")") ? 1 : NaN);
    if (isNumeral(token)) return numeral(token).value + (at - 1 === nudged ? numeral(token).leeway : 0);
    return token === "e" ? Math.E : (FUNCTIONS.get(token)?.(atom()) ?? NaN);
  }
  return sum() * (at === tokens.length ? 1 : NaN);
}

/** A rounded number inside, as in exp(-0.167), passes its leeway on. @type {(text: string) => Rounded | null} */
export function calculate(text) {
  const tokens = [...(text.match(TOKENS) ?? [])];
  const value = valueOf(tokens);
  if (!Number.isFinite(value)) return null;
  if (/^[-+]?\s*[\d.]+(e[-+]?\d+)?%?$/.test(text)) return { value, leeway: numeral(tokens[tokens.length - 1]).leeway };
  if (/^[-+]?[\d.]+\s*\/\s*[\d.]+$/.test(text)) return { value, leeway: 0 };
  const moves = tokens.map((token, at) => (isNumeral(token) && !Number.isInteger(numeral(token).value) ? valueOf(tokens, at) - value : 0));
  return { value, leeway: Math.min(moves.reduce((total, move) => total + Math.abs(move), 0), MOST_LEEWAY * Math.abs(value)) };
}
