/** The twelve court portraits, each 84 wide and 104 high, drawn about x = 0. */

import { pip } from "./glyphs.js";

const GOLD = "#e3ad3f";
const OLD_GOLD = "#b9822a";
const INK = "#2a2533";
const LINEN = "#fffaf0";
const ROBE = "var(--robe)";
const TRIM = "var(--trim)";

/** @type {Record<string, string>} */
const LIVERIES = {
  C: "--robe: #1f5148; --trim: #7b2d4d; --wash: #cfe3d6",
  D: "--robe: #c8451f; --trim: #1d5c68; --wash: #f7dcb8",
  H: "--robe: #b8232f; --trim: #27345c; --wash: #f5d3cf",
  S: "--robe: #27345c; --trim: #a82b35; --wash: #cdd9ea",
};

/** @typedef {{skin: string, shade: string, hair: string}} Sitter */

/** @type {Record<string, Sitter>} */
const SITTERS = {
  C: { skin: "#c68b5f", shade: "#ad734b", hair: "#33262a" },
  D: { skin: "#f7d5b5", shade: "#e9b993", hair: "#b5562b" },
  H: { skin: "#f3c9a5", shade: "#e2ab82", hair: "#6a3d26" },
  S: { skin: "#f0d2b8", shade: "#dcb595", hair: "#2f3145" },
};

/** @type {(outline: string, colour: string) => string} */
const shape = (outline, colour) => `<path d="${outline}" fill="${colour}"/>`;

/** @type {(course: string, colour: string, width: number) => string} */
const line = (course, colour, width) =>
  `<path d="${course}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;

/** @type {(x: number, y: number, radius: number, colour: string) => string} */
const dot = (x, y, radius, colour) =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}"/>`;

/** @type {(course: string, colour: string, size: number, gap: number) => string} */
const beads = (course, colour, size, gap) =>
  `<g stroke-dasharray="0 ${gap}">${line(course, colour, size)}</g>`;

/** @param {string[]} parts Drawn on the right, and mirrored on the left. */
const both = (...parts) => `${parts.join("")}<g transform="scale(-1 1)">${parts.join("")}</g>`;

/** A point on a circle about (0, y). @type {(turns: number, radius: number, y: number) => number[]} */
const around = (turns, radius, y) => [
  radius * Math.sin(turns * 2 * Math.PI),
  y - radius * Math.cos(turns * 2 * Math.PI),
];

const RAYS = Array.from(
  { length: 24 },
  (_, ray) => `M0 42L${around((ray - 0.27) / 24, 90, 42)}L${around((ray + 0.27) / 24, 90, 42)}z`,
).join("");

const BACKDROP = `<rect x="-42" width="84" height="104" fill="var(--wash)"/>
  ${shape(RAYS, "#ffffff61")}${dot(0, 42, 29, "#fbe9bd")}
  <circle cy="42" r="29" fill="none" stroke="${GOLD}" stroke-width=".8"/>`;

/** @param {Sitter} sitter */
const head = ({ skin, shade, hair }) =>
  shape("M-5.5 52h11v12L0 72l-5.5-8z", shade) +
  shape("M-12.5 30h25v14C12.5 53 6 59.5 0 59.5S-12.5 53-12.5 44z", skin) +
  line("M1 41.5L2.2 48.3Q.5 49.6-1.6 48.7", shade, 1.2) +
  both(
    line("M3 37.7Q6 35.9 9.3 37.6", hair, 1.1),
    shape("M3.2 41.6Q6 39 9.2 41.4Q6 43.7 3.2 41.6", LINEN),
    dot(6.1, 41.3, 1.35, INK),
    line("M3.1 41.5Q6 38.7 9.5 41.3", INK, 0.8),
    `<circle cx="8" cy="48" r="2.6" fill="#e2574c40"/>`,
  );

/** What each figure holds, upright on x = 0 with the hand at y = 90. */
const SWORD =
  shape("M0 22l3.2 8v50h-6.4V30z", "#dfe5ec") +
  shape("M0 22l3.2 8v50H0z", "#a3afbf") +
  line("M-7 81h14M0 82v16", GOLD, 3) +
  dot(0, 99, 2.6, GOLD);
const STAFF = line("M0 34v70", OLD_GOLD, 2.4);
const AXE = `${STAFF + shape("M0 20l2.5 12h-5z", "#8794a6")}${shape(
  "M-5 38l5-2Q5 35 7 30q6 10 0 20Q5 44 0 43l-5-2z",
  "#8794a6",
)}`;
/** @param {string} suit */
const sceptre = (suit) => STAFF + line("M-3 42h6M-2 46h4", GOLD, 2.2) + pip(suit, 0, 33, 14);
const FLOWER =
  line("M0 96Q-2 78 0 62", "#3f7d55", 1.5) +
  shape("M-.8 80Q0 72 7 71Q6 79-.8 80", "#3f7d55") +
  [0, 1, 2, 3, 4]
    .map((petal) => around(petal / 5, 4.2, 59))
    .map(([x, y]) => dot(x, y, 3.5, "currentColor"))
    .join("") +
  dot(0, 59, 3.4, LINEN) +
  dot(0, 59, 2.3, GOLD);

/** @type {(item: string, sitter: Sitter) => string} */
const holding = (item, { skin, shade }) =>
  `<g transform="translate(30)">${item}
   <rect x="-4.5" y="85" width="9" height="9.5" rx="3.6" fill="${skin}"/>
   ${line("M-4 88.2h4.5M-4 91.3h4.5", shade, 0.7)}</g>`;

/** @type {(suit: string, sitter: Sitter) => string} */
function king(suit, sitter) {
  const hair = "SD".includes(suit) ? "#a9a7b0" : sitter.hair;
  const beard = "SH".includes(suit) ? "Q12 66 0 77" : "C14 62 9 71 0 71";
  return [
    both(shape("M0 28h14q4 12 4 20q4 8-3 12H0z", hair)),
    shape("M-41 104C-41 76-30 64-10 61h20c20 3 31 15 31 43z", ROBE),
    shape("M-11 66h22v38h-22z", TRIM),
    both(
      line("M11 72v32", GOLD, 2.6),
      beads("M17 86v20", GOLD, 1.8, 4.5),
      shape("M0 60h10q16 2 24 13Q22 84 8 80L0 72z", LINEN),
      shape("M15 67l1.2 4h-2.4zM25 69l1.2 4h-2.4zM18.5 74l1.2 4h-2.4z", INK),
    ),
    line("M-10 79Q0 90 10 79", GOLD, 1.6),
    dot(0, 91, 7.2, GOLD) + dot(0, 91, 5.8, LINEN) + pip(suit, 0, 91, 8),
    head({ ...sitter, hair }),
    both(shape(`M-.1 56.5Q9 57 12.6 43L13.6 48${beard}h-.1z`, hair)),
    line("M-2.3 54.5h4.6", "#a8463f", 1.3),
    both(shape("M0 50Q5 49 7 52q2 2 4 .5Q8 58 0 52.6z", hair)),
    line("M0 61v8M-4.5 60q0 3 1 6M4.5 60q0 3-1 6", "#ffffff55", 0.8),
    shape("M-13 27C-15 8 15 8 13 27z", ROBE),
    shape("M-14 31l-4.5-18l10 9L0 8l8.5 14l10-9L14 31z", GOLD),
    shape("M-14.7 27.5h29.4l-.7 5.5h-28z", OLD_GOLD),
    beads("M-10 30.2h21", LINEN, 2.2, 5),
    both(dot(18.5, 12.5, 2, GOLD)) + dot(0, 7.5, 2.3, GOLD) + pip(suit, 0, 21.5, 7),
    holding("SH".includes(suit) ? SWORD : sceptre(suit), sitter),
  ].join("");
}

/** @type {(suit: string, sitter: Sitter) => string} */
function queen(suit, sitter) {
  return [
    both(
      shape("M8 72L27 52q4 10 1 20z", LINEN),
      beads("M27 52q4 10 1 20", GOLD, 2, 3),
      shape("M-.1 22C13 22 18 31 17.5 43C17 52 23 57 20 66q-3 7-20 6z", sitter.hair),
    ),
    shape("M-38 104C-38 80-30 69-12 67h24c18 2 26 13 26 37z", ROBE),
    shape("M-15 78h30L7 104H-7z", TRIM),
    shape("M-5 60q0 6-11 8Q-13 82 0 83Q13 82 16 68Q5 66 5 60z", sitter.skin),
    line("M-16.5 68Q-13 82.5 0 83.5Q13 82.5 16.5 68", GOLD, 2.4),
    both(line("M13 79L7 104", GOLD, 1.4), beads("M22 72q-1 16-8 32", GOLD, 1.7, 4.5)),
    pip(suit, 0, 93, 10, LINEN),
    head(sitter),
    beads("M-7.5 66Q0 78 7.5 66", LINEN, 2.3, 2.7) + dot(0, 75, 2, "currentColor"),
    shape("M-3.6 53Q-1.5 51 0 52Q1.5 51 3.6 53Q0 57-3.6 53", "#bf3440"),
    both(
      shape("M-.1 25H13q3 10 0 22Q12 34-.1 30.5z", sitter.hair),
      line("M16 48q-1 5 1 10t-1 10", "#ffffff40", 0.8),
      dot(13, 50.5, 1.6, GOLD),
    ),
    shape("M-12.5 28L-17 16q6 4 9-2q4 4 8-5q4 9 8 5q3 6 9 2L12.5 28Q0 24-12.5 28z", GOLD),
    line("M-12.3 27.3Q0 23.3 12.3 27.3", OLD_GOLD, 2),
    both(dot(17, 15, 1.7, LINEN), dot(8, 12.8, 1.7, LINEN)) + dot(0, 8, 2, LINEN),
    pip(suit, 0, 19, 6.5),
    holding(FLOWER, sitter),
  ].join("");
}

/** @type {(suit: string, sitter: Sitter) => string} */
function jack(suit, sitter) {
  return [
    both(shape("M-.1 27H14q3 12 2 19q5 8-4 10H0z", sitter.hair)),
    shape("M-39 104C-39 78-30 67-9 63H0v41z", ROBE),
    shape("M39 104C39 78 30 67 9 63H0v41z", TRIM),
    both(line("M19 67q5 16 3 37", GOLD, 1.6), line("M26 74q3 6 3.5 12", "#ffffff66", 1.5)),
    line("M0 70v34", GOLD, 3.4) + beads("M0 78v26", INK, 1.5, 5),
    pip(suit, -11, 88, 10, LINEN) + pip(suit, 11, 88, 10, LINEN),
    head(sitter),
    both(shape("M0 68l6.5-8.5L15 65l-6 10z", LINEN)),
    line("M-3.2 53Q0 55 3.2 53", "#a8463f", 1.2),
    shape("M-13.5 29h27v11Q11 33 8 32q-9 4-18 1.5L-13.5 41z", sitter.hair),
    shape("M-7 25C-22 25-32 17-33 5C-20 5-9 12-7 25z", LINEN),
    line("M-7 25Q-17 12-30 7.5", OLD_GOLD, 0.8),
    shape("M-14 30C-22 22-10 14 4 14C20 14 26 24 14 30z", ROBE),
    line("M-14 30.5Q0 26 14 30.5", GOLD, 3.4),
    dot(-9, 25.5, 3.2, GOLD) + dot(-9, 25.5, 1.6, TRIM),
    holding("SD".includes(suit) ? AXE : sceptre(suit), sitter),
  ].join("");
}

/** @type {Record<string, (suit: string, sitter: Sitter) => string>} */
const FIGURES = { J: jack, Q: queen, K: king };

/** @param {string} rank */
export const isCourt = (rank) => rank in FIGURES;

/**
 * A framed portrait that fills a card from `top` to `bottom`.
 * @param {string} rank
 * @param {string} suit
 * @param {number} top
 * @param {number} bottom
 */
export function portrait(rank, suit, top, bottom) {
  const frame = `x="7" y="${top}" width="86" height="${bottom - top}"`;
  const facing = "CH".includes(suit) ? -1 : 1;
  return `<svg ${frame} viewBox="-42 0 84 104" preserveAspectRatio="xMidYMin slice"
      style="${LIVERIES[suit]}; color: ${ROBE}" stroke-linecap="round" stroke-linejoin="round">
      ${BACKDROP}<g transform="scale(${facing} 1)">${FIGURES[rank](suit, SITTERS[suit])}</g></svg>
    <rect ${frame} rx="1.5" fill="none" stroke="${OLD_GOLD}" stroke-width="1.2"/>`;
}
