/** Where every pile lies in a box of any size. Lengths are in card widths until scaled to pixels. */

/** @import { Rules } from "api" */
import { cell, column } from "../engine/moves.js";
import { foundationSuits, packSize } from "../engine/rules.js";

/** @typedef {{x: number, y: number, scale: number}} Spot A card's top left corner. */
/** @typedef {{width: number, height: number}} Box */
/**
 * @typedef {object} Layout
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {boolean} compact
 * @property {Map<string, Spot>} spots By pile: `t1`, `c1`, and `f1` for the first foundation.
 * @property {number} columnHeight
 * @property {number} widestStep The most that a buried card shows of itself.
 */
/**
 * @typedef {object} Plan
 * @property {number} width
 * @property {number} headroom What lies above the columns.
 * @property {number} leastHeight
 * @property {Spot[]} cells
 * @property {Spot[]} foundations
 * @property {number} columnsLeft
 * @property {number} pitch
 */

const CARD_HEIGHT = 1.4;
const COMPACT_BELOW_PX = 68;
// Where there is room, even the smallest cards show a strip that a finger can hit.
const FINGER_PX = 22;
// `strip` is the part of a face that holds its rank and suit.
const FULL = { strip: 0.27, widestStep: 0.33, gap: 0.13 };
const COMPACT = { strip: 0.41, widestStep: 0.58, gap: 0.055 };
// Cards keep their size until a column has grown by this many.
const EXPECTED_GROWTH = 6;
const SMALLEST_SCALE = 0.7;
// Players expect a row of cells on top, so they move to the sides only for cards this much larger.
const SIDES_ADVANTAGE = 1.12;

/** @param {number} slot */
export const foundation = (slot) => `f${slot + 1}`;

/** @param {Rules} rules */
export const expectedColumn = (rules) =>
  Math.ceil(packSize(rules) / rules.columns) + EXPECTED_GROWTH;

/**
 * @param {Box} box
 * @param {Rules} rules
 * @param {number} longestColumn
 * @param {boolean} leftHanded Swaps the cells and the foundations.
 * @returns {Layout}
 */
export function layOut(box, rules, longestColumn, leftHanded) {
  /** @type {(plan: Plan, strip: number) => number} */
  const fit = (plan, strip) => {
    const height = Math.max(
      plan.leastHeight,
      plan.headroom + strip * (longestColumn - 1) + CARD_HEIGHT,
    );
    return Math.max(1, Math.floor(Math.min(box.width / plan.width, box.height / height)));
  };

  const roomy = onTop(rules, FULL.gap);
  const compact = fit(roomy, FULL.strip) < COMPACT_BELOW_PX;
  const { strip, widestStep, gap } = compact ? COMPACT : FULL;
  let plan = onTop(rules, gap);
  for (const rows of compact ? [3, 4, 5] : []) {
    const sides = atSides(rules, gap, rows);
    const isOneRow = plan.headroom > 0 && plan.headroom < 2 * CARD_HEIGHT;
    if (fit(sides, strip) >= fit(plan, strip) * (isOneRow ? SIDES_ADVANTAGE : 1)) plan = sides;
  }

  const cardWidth = fit(plan, strip);
  // Spare width opens the gaps a little, and the rest goes to the margins.
  const unit = Math.min(cardWidth * 1.1, (box.width - cardWidth) / (plan.width - 1));
  const left = (box.width - (plan.width - 1) * unit - cardWidth) / 2;
  /** @type {(spot: Spot) => Spot} */
  const inPixels = ({ x, y, scale }) => ({
    x: Math.round(left + (x + (scale - 1) / 2) * unit + (cardWidth * (1 - scale)) / 2),
    y: Math.round(y * cardWidth),
    scale,
  });

  /** @type {Map<string, Spot>} */
  const spots = new Map();
  for (const [name, group] of /** @type {const} */ ([
    [cell, plan.cells],
    [foundation, plan.foundations],
  ])) {
    const shift = leftHanded ? mirrorShift(group, plan.width) : 0;
    for (const [slot, spot] of group.entries()) {
      spots.set(name(slot), inPixels({ ...spot, x: spot.x + shift }));
    }
  }
  const columnsWidth = span(rules.columns, gap);
  const first = leftHanded ? plan.width - plan.columnsLeft - columnsWidth : plan.columnsLeft;
  for (let slot = 0; slot < rules.columns; slot++) {
    spots.set(column(slot), inPixels({ x: first + slot * plan.pitch, y: plan.headroom, scale: 1 }));
  }
  return {
    cardWidth,
    cardHeight: cardWidth * CARD_HEIGHT,
    compact,
    spots,
    columnHeight: box.height - Math.round(plan.headroom * cardWidth),
    widestStep: Math.max(widestStep * cardWidth, Math.min(FINGER_PX, 0.85 * cardWidth)),
  };
}

/**
 * How far apart a column's cards lie.
 * @param {Layout} layout
 * @param {number} length
 */
export const stepFor = (layout, length) =>
  Math.min(layout.widestStep, (layout.columnHeight - layout.cardHeight) / Math.max(1, length - 1));

/** @type {(count: number, gap: number) => number} */
const span = (count, gap) => Math.max(0, count * (1 + gap) - gap);

/** How far a group moves to reach the other side, keeping its order.
 * @type {(group: Spot[], width: number) => number} */
function mirrorShift(group, width) {
  const left = Math.min(...group.map(({ x }) => x));
  const right = Math.max(...group.map(({ x, scale }) => x + scale));
  return width - right - left;
}

/** @type {(count: number, across: number, left: number, gap: number, scale: number) => Spot[]} */
const grid = (count, across, left, gap, scale) =>
  Array.from({ length: count }, (_, slot) => ({
    x: left + (slot % across) * (1 + gap) * scale,
    y: Math.floor(slot / across) * (CARD_HEIGHT + gap) * scale,
    scale,
  }));

/**
 * Cells and foundations above the columns, shrunk to fit, or in two rows if that is too small.
 * @type {(rules: Rules, columnGap: number) => Plan}
 */
function onTop(rules, columnGap) {
  const width = span(rules.columns, columnGap);
  // Closer together than the columns, to leave an aisle between cells and foundations.
  const gap = columnGap * 0.6;
  const homes = foundationSuits(rules).length;
  /** @param {number} rows */
  const scaleFor = (rows) => {
    const across = Math.ceil(rules.cells / rows) + Math.ceil(homes / rows);
    return Math.min(1, width / (span(across, gap) + 0.14));
  };
  const rows = scaleFor(1) < SMALLEST_SCALE ? 2 : 1;
  const scale = scaleFor(rows);
  const homesAcross = Math.ceil(homes / rows);
  const homesLeft = width - span(homesAcross, gap) * scale;
  return {
    width,
    headroom: rows * (CARD_HEIGHT + gap) * scale + 0.14,
    leastHeight: 0,
    cells: grid(rules.cells, Math.ceil(rules.cells / rows), 0, gap, scale),
    foundations: grid(homes, homesAcross, homesLeft, gap, scale),
    columnsLeft: 0,
    pitch: 1 + columnGap,
  };
}

/**
 * Cells and foundations beside the columns, for a short, wide box.
 * @type {(rules: Rules, gap: number, rows: number) => Plan}
 */
function atSides(rules, gap, rows) {
  const aisle = 0.22;
  const homes = foundationSuits(rules).length;
  const cellsAcross = Math.ceil(rules.cells / rows);
  const homesAcross = Math.ceil(homes / rows);
  const columnsLeft = cellsAcross ? span(cellsAcross, gap) + aisle : 0;
  const homesLeft = columnsLeft + span(rules.columns, gap) + aisle;
  return {
    width: homesLeft + span(homesAcross, gap),
    headroom: 0,
    leastHeight: rows * (CARD_HEIGHT + gap),
    cells: grid(rules.cells, cellsAcross, 0, gap, 1),
    foundations: grid(homes, homesAcross, homesLeft, gap, 1),
    columnsLeft,
    pitch: 1 + gap,
  };
}
