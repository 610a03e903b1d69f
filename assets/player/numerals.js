// Reads a guess as metrics_core/tools/homework/answers.py reads an answer, with no server. One test holds the two together.
import { calculate } from "./arithmetic.js";

/** @typedef {import("./arithmetic.js").Rounded} Rounded */

const LONGEST_GUESS = 200;
const FLOAT_ERROR = 1e-10;

/** @type {(text: string) => string} Powers are marked first, since NFKC would make 10⁻⁶ into 10−6. */
const plain = (text) =>
  text
    .replace(/(?<![\d)])³√/g, "∛")
    .replace(/(?<![\d)])⁴√/g, "∜")
    .replace(/[⁻⁰¹²³⁴-⁹]+(?![⁄/][₀-₉])/g, "^($&)")
    .replace(/(?<=[\^/÷]) ?([¼-¾⅐-⅞])/g, "($1)")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/[{[]/g, "(")
    .replace(/[}\]]/g, ")")
    .replace(/,/g, ".")
    .replace(/\s+%/g, "%")
    .replace(/^['~약\s]+|[.개번\s]+$/g, "")
    .replace(/^([-+]?[\d.]+)\s*[×x*·⋅]\s*10\s*(?:\^|\*\*)\s*\(?([-+]?\d+)\)?$/, "$1e$2")
    .replace(/^(\d+)\s*분의\s*(\d+)$/, "$2/$1")
    .replace(/inf(inity|inite)?|무한대?/, "∞");

/** @type {(said: Rounded, value: number) => boolean} */
const standsFor = (said, value) =>
  Number.isFinite(value) ? Math.abs(said.value - value) <= said.leeway + FLOAT_ERROR * Math.abs(value) : said.value === value;

/** By less than a unit of the coarser one's last digit. One may be on 0–100. @type {(a: Rounded, b: Rounded) => boolean} */
const agree = (a, b) =>
  [[1, 1], [100, 1], [1, 100]].some(([x, y]) => standsFor({ value: x * a.value, leeway: 1.99 * Math.max(x * a.leeway, y * b.leeway) }, y * b.value));

/** @type {(text: string) => Rounded | null} */
const readValue = (text) => (/^[-+]?∞$/.test(text) ? { value: text[0] === "-" ? -Infinity : Infinity, leeway: 0 } : calculate(text));

/** A bracket at the end restates what stands before it, unless it is plainly a factor. @type {(text: string) => Rounded[]} */
function statementsIn(text) {
  const [, before = "", gap, bracketed = ""] = /^(.+?)(\s*)\([=≈≒~약 ]*((?:[^()]|\([^()]*\))+)\)$/.exec(text) ?? [];
  const [first, second] = [before, bracketed].map((part) => readValue(plain(part)));
  const isNumber = (/** @type {string} */ part) => /^[-+]?[\d.]+(e[-+]?\d+|%|\/[\d.]+)?$/.test(part);
  const isFactor = !gap && (before.endsWith(")") || !isNumber(bracketed));
  if (first && second && (!isFactor || (isNumber(before) && agree(first, second)))) return [first, second];
  const whole = readValue(text);
  return whole ? [whole] : [];
}

/** Null if it cannot be read, or if it says two different things. @type {(guess: string) => Rounded | null} */
function readGuess(guess) {
  const sides = guess.split(/(?<!\()[=＝≈≒]|→|->| or | 또는 /).map((side) => statementsIn(plain(side)));
  const said = sides.flat(); // An earlier side that cannot be read is a label.
  if (!sides[sides.length - 1].length || said.slice(1).some((one, at) => !agree(said[at], one))) return null;
  const onUnitScale = said.filter(({ value }) => value <= 1);
  return (onUnitScale.length ? onUnitScale : said).reduce((best, one) => (one.leeway <= best.leeway ? one : best));
}

/**
 * Null if the guess cannot be read.
 * @type {(guess: string, question: import("./dom.js").Question) => boolean | null}
 */
export function isRightGuess(guess, { written = "", value = written }) {
  if (plain(guess) === plain(written)) return true;
  if (guess.length > LONGEST_GUESS) return null;
  const said = readGuess(guess);
  if (!said) return /^0\s*\/\s*0$/.test(plain(guess)) ? false : null;
  return standsFor(said, readValue(plain(value))?.value ?? NaN);
}
