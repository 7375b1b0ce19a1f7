// Reads and marks an answer as `Question` in question.py does. One table of cases tests both.

/**
 * @typedef {string | number} Value
 *
 * @typedef {object} Question
 * @property {number} number
 * @property {"choice" | "number" | "text"} kind
 * @property {{key: string, value: string, name: string}[]} choices
 * @property {Value[]} right
 * @property {number} tolerance
 * @property {string} unit The sign for per cent if it asks for a percentage, and otherwise empty.
 * @property {[Value, string][]} reasons Answers, each with the HTML of its feedback.
 * @property {string} hint The HTML for any other wrong answer.
 */

export const LONGEST_TEXT = 100;
const NUMBER = /^-?[0-9]{1,12}([.,][0-9]{1,20}|\/[1-9][0-9]{0,11})?$/;
const CURRENCY = /^(-?)[£€$][ \u00a0\u202f]?|[ \u00a0\u202f]?[£€$]$/g;
const PERCENT = /[ \u00a0\u202f]*%$/;
const PERCENT_IN_WORDS = /(per ?cent|prozent)$/i;
const UNIT =
  /^(square|space|feld) | ?((square|space|turn|step|roll|point|pound)s?|times|vp|feld(er)?|runden?|schritte?|wurf|würfe|(sieg)?punkte?|pfund|-?mal|sp)\.?$/gi;
const LARGEST_DENOMINATOR = 100_000;
const ROUNDING_ERROR = 0.05;
// biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these four as white space.
const SPACES = /[\p{White_Space}\x1c-\x1f]+/u;

/**
 * Turn a button's key or typed text into an answer, or into null if it is unclear.
 * @param {Question} question
 * @param {string} sent
 * @param {string} decimalMark
 * @returns {Value | null}
 */
export function readAnswer(question, sent, decimalMark) {
  if (question.kind === "choice") return question.choices.find(({ key }) => key === sent)?.value ?? null;
  if (question.kind === "number") return readNumber(question, sent, decimalMark);
  const text = tidied(sent);
  return text && [...text].length <= LONGEST_TEXT ? text : null;
}

/**
 * The text with single spaces, and with a question mark for half of a surrogate pair.
 * @param {string} text
 */
export function tidied(text) {
  const words = text.replace(/\p{Surrogate}/gu, "?").split(SPACES);
  return words.filter(Boolean).join(" ");
}

/**
 * @param {Question} question
 * @param {string} typed
 * @param {string} decimalMark
 */
function readNumber(question, typed, decimalMark) {
  const bare = typed.replace(new RegExp(`^${SPACES.source}|${SPACES.source}$`, "gu"), "");
  const signed = bare
    .replace(PERCENT_IN_WORDS, "%")
    .replaceAll("−", "-")
    .replace(/ ?\/ ?/g, "/");
  const hasSign = signed.endsWith("%");
  const text = hasSign ? signed.replace(PERCENT, "") : signed.replace(UNIT, "").replace(CURRENCY, "$1");
  const couldBeThousands = new RegExp(`^-?[1-9]\\d?\\d?[${decimalMark === "." ? "," : "."}]\\d\\d\\d$`);
  if (!NUMBER.test(text) || couldBeThousands.test(text)) return null;
  const [numerator, denominator = 1] = text.replace(",", ".").split("/").map(Number);
  const readings = readingsOf(question, numerator, denominator, hasSign);
  const others = [...question.right, ...question.reasons.map(([each]) => each)];
  const known = others.flatMap((other) => readings.filter((each) => matches(question, each, other)));
  return known[0] ?? readings[0];
}

/**
 * What a typed number can mean, the likeliest first.
 * @param {Question} question
 * @param {number} numerator
 * @param {number} denominator
 * @param {boolean} hasSign Whether it ends in the sign for per cent.
 */
function readingsOf({ unit, right }, numerator, denominator, hasSign) {
  const number = numerator / denominator;
  const [hundredfold, hundredth] = [(100 * numerator) / denominator, numerator / (100 * denominator)];
  if (unit && !hasSign) return Math.abs(number) < 1 ? [hundredfold, number] : [number, hundredfold];
  if (hasSign && !unit) return right.some((each) => Number(each) > 1) ? [number, hundredth] : [hundredth];
  return [number];
}

/**
 * @param {Question} question
 * @param {Value} answer
 */
export function isRight(question, answer) {
  if (question.right.some((each) => matches(question, answer, each))) return true;
  if (question.kind !== "number" || question.tolerance) return false;
  const isSlip = question.reasons.some(([each]) => matches(question, answer, each));
  return !isSlip && question.right.some((each) => roundsTo(question, Number(each), Number(answer)));
}

/**
 * Whether a number that has no short decimal is rightly rounded, to hundredths or finer.
 * @param {Question} question
 * @param {number} exact
 * @param {number} answer
 */
function roundsTo({ unit }, exact, answer) {
  const places = Math.max(answer.toFixed(6).replace(/^.*\.|0+$/g, "").length, unit ? 0 : 2);
  const mostError = Math.min(0.5 / 10 ** places, ROUNDING_ERROR * Math.abs(exact));
  return Number(exact.toFixed(6)) !== exact && Math.abs(answer - exact) <= mostError;
}

/**
 * The HTML of the feedback for this answer, which may be empty.
 * @param {Question} question
 * @param {Value} answer
 */
export function reasonFor(question, answer) {
  const found = question.reasons.find(([each]) => matches(question, answer, each));
  return found?.[1] ?? (isRight(question, answer) ? "" : question.hint);
}

/**
 * What a sentence calls this answer.
 * @param {Question} question
 * @param {Value} answer
 * @param {string} decimalMark
 */
export function nameOf(question, answer, decimalMark) {
  if (typeof answer === "string")
    return question.choices.find(({ value }) => value === answer)?.name ?? answer;
  const rounded = Number(answer.toFixed(6));
  const fraction = rounded !== answer && asFraction(answer, question.unit ? 100 : 1);
  return (fraction || String(rounded).replace(".", decimalMark) + question.unit).replace("-", "−");
}

/**
 * The fraction of `scale` that this number is, or an empty text.
 * @param {number} number
 * @param {number} scale
 */
function asFraction(number, scale) {
  for (let denominator = 2; denominator <= LARGEST_DENOMINATOR; denominator++) {
    const numerator = Math.round((number * denominator) / scale);
    if ((numerator * scale) / denominator === number) return `${numerator}/${denominator}`;
  }
  return "";
}

/**
 * @param {Question} question
 * @param {Value} answer
 * @param {Value} other
 */
function matches({ kind, tolerance }, answer, other) {
  if (kind === "number") return Math.abs(Number(answer) - Number(other)) <= tolerance + 1e-9;
  return kind === "text" ? folded(String(answer)) === folded(String(other)) : answer === other;
}

/**
 * As `fold` in checks.py. Lower, upper and lower case again make Python's `casefold`, but for the dotless i.
 * @param {string} text
 */
function folded(text) {
  const letters = [...text.normalize("NFC")].map((letter) =>
    letter === "ı" ? letter : letter.toLowerCase().toUpperCase().toLowerCase(),
  );
  return tidied(letters.join("").replaceAll("ä", "ae").replaceAll("ö", "oe").replaceAll("ü", "ue"));
}
