/**
 * Read a typed number or shape. People write sixty-four thousand as 64,000 or as 64.000, and the
 * page cannot know whose habit it is. So a text has a list of readings, the course's own first.
 */

/** A number is a reading with one item. */
export type Reading = number[];

const CONVENTIONS = [
  { decimalMark: ".", thousandsMark: "," },
  { decimalMark: ",", thousandsMark: "." },
];
type Convention = (typeof CONVENTIONS)[number];

const BETWEEN_AXES = [
  /[\s,;x×*]+/i, // (2,512) has two axes
  /\s*(?:[;x×*]|,(?!\d{3}\b))\s*/i, // and so has (2, 1,000)
];

/** NaN unless the whole text is one number under this convention. */
function decimal(text: string, { decimalMark, thousandsMark }: Convention): number {
  const mark = `[${thousandsMark}_'’ ]`;
  const grouped = `[1-9]\\d{0,2}(?:${mark}\\d{2})*(?:${mark}\\d{3})+`; // 1,00,000 too
  const pattern = new RegExp(`^[-+]?(?:${grouped}|\\d*)(?:[${decimalMark}]\\d*)?(?:e[-+]?\\d+)?$`);
  if (!/\d/.test(text) || !pattern.test(text)) return Number.NaN;
  return Number(text.replace(new RegExp(mark, "g"), "").replace(decimalMark, "."));
}

function fraction(text: string, convention: Convention): number {
  const [top = "", bottom = "1", ...more] = text.split("/").map((part) => part.trim());
  return more.length ? Number.NaN : decimal(top, convention) / decimal(bottom, convention);
}

/** Every different way to read `text`. There is none if it is not a number, or not a shape. */
export function readingsOf(text: string, shape: boolean): Reading[] {
  const plain = text
    .normalize("NFKC") // full-width digits and no-break spaces become the plain ones
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace("⁄", "/")
    .replace(/^\s*[([]|,?\s*[)\]]\s*$/g, "")
    .trim();
  const splits = shape ? BETWEEN_AXES.map((gap) => plain.split(gap).filter(Boolean)) : [[plain]];
  const readings = splits
    .flatMap((parts) => CONVENTIONS.map((each) => parts.map((part) => fraction(part, each))))
    .filter((reading) => reading.length && reading.every(Number.isFinite));
  return [...new Map(readings.map((reading) => [reading.join(), reading])).values()];
}
