/** Where every pile lies in a box of any size. Lengths are in card widths until scaled to pixels. */

/** @import { Rules } from "api" */
/** @import { Shape } from "./shapes.js" */
import { cell, column } from "../engine/moves.js";
import { foundationSuits, packSize } from "../engine/rules.js";
import { CLASSIC, LARGE, TALL_TO_SQUAT } from "./shapes.js";

/** @typedef {{x: number, y: number, scale: number}} Spot A card's top left corner. */
/** @typedef {{width: number, height: number}} Box */
/**
 * @typedef {object} Layout
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {Shape} shape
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
 * @property {number} gap Between the columns.
 */
/** @typedef {{plan: Plan, shape: Shape, cardWidth: number}} Fit */

// Narrower cards than this always have large print, and may have the cells at their side.
const SMALL_CARD_PX = 68;
// Where there is room, even the smallest cards show a strip that a finger can hit.
const FINGER_PX = 22;
const CLASSIC_GAP = 0.13;
const LARGE_GAP = 0.065;
// Cards keep their size until a column has grown by this many.
const EXPECTED_GROWTH = 6;
// A taller card, with larger print, is worth this share of the widest that would fit.
const NEARLY = 0.97;
const SMALLEST_SCALE = 0.7;
// Players expect a row of cells on top, so they move to the sides only for print this much larger.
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
 * @param {{leftHanded: boolean, cardFaces: string}} wishes The player's settings.
 * @returns {Layout}
 */
export function layOut(box, rules, longestColumn, { leftHanded, cardFaces }) {
  const { plan, shape, cardWidth } = bestFit(box, rules, longestColumn, cardFaces === "classic");
  // Spare width opens the gaps a little, and the rest goes to the margins.
  const unit = Math.min(cardWidth * 1.2, (box.width - cardWidth) / (plan.width - 1));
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
  const columnsWidth = span(rules.columns, plan.gap);
  const first = leftHanded ? plan.width - plan.columnsLeft - columnsWidth : plan.columnsLeft;
  for (let slot = 0; slot < rules.columns; slot++) {
    const x = first + slot * (1 + plan.gap);
    spots.set(column(slot), inPixels({ x, y: plan.headroom, scale: 1 }));
  }
  return {
    cardWidth,
    cardHeight: cardWidth * shape.height,
    shape,
    spots,
    columnHeight: box.height - Math.round(plan.headroom * cardWidth),
    widestStep: Math.max(shape.spread * cardWidth, Math.min(FINGER_PX, 0.85 * cardWidth)),
  };
}

/**
 * The largest cards for a box. In large print they take its whole width if they can, and are then
 * as tall as the longest column allows.
 * @type {(box: Box, rules: Rules, longestColumn: number, isClassic: boolean) => Fit}
 */
function bestFit(box, rules, longestColumn, isClassic) {
  /** @type {(plan: Plan, shape: Shape) => Fit} */
  const fit = (plan, shape) => {
    const columns = plan.headroom + shape.strip * (longestColumn - 1) + shape.height;
    const most = Math.min(box.width / plan.width, box.height / Math.max(plan.leastHeight, columns));
    return { plan, shape, cardWidth: Math.max(1, Math.floor(most)) };
  };
  /** @type {(planFor: (height: number) => Plan) => Fit} */
  const tallest = (planFor) => {
    const shapes = isClassic ? [LARGE] : TALL_TO_SQUAT;
    const fits = shapes.map((shape) => fit(planFor(shape.height), shape));
    const widest = fits[fits.length - 1].cardWidth;
    return fits.find(({ cardWidth }) => cardWidth >= NEARLY * widest) ?? fits[0];
  };
  /** @param {Fit} fitted */
  const printSize = ({ shape, cardWidth }) => shape.strip * cardWidth;

  const classic = fit(onTop(rules, CLASSIC_GAP, CLASSIC.height), CLASSIC);
  if (isClassic && classic.cardWidth >= SMALL_CARD_PX) return classic;
  let best = tallest((height) => onTop(rules, LARGE_GAP, height));
  for (const rows of best.cardWidth < SMALL_CARD_PX ? [5, 4, 3] : []) {
    const sides = tallest((height) => atSides(rules, LARGE_GAP, height, rows));
    const isOneRow = best.plan.headroom > 0 && best.plan.headroom < 2 * best.shape.height;
    const advantage = isOneRow ? SIDES_ADVANTAGE : 1;
    const isWideEnough = advantage * sides.cardWidth >= best.cardWidth;
    if (isWideEnough && printSize(sides) >= advantage * printSize(best)) best = sides;
  }
  return best;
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

/** @type {(count: number, across: number, left: number, gap: number, height: number, scale: number) => Spot[]} */
const grid = (count, across, left, gap, height, scale) =>
  Array.from({ length: count }, (_, slot) => ({
    x: left + (slot % across) * (1 + gap) * scale,
    y: Math.floor(slot / across) * (height + gap) * scale,
    scale,
  }));

/**
 * Cells and foundations above the columns, shrunk to fit, or in two rows if that is too small.
 * @type {(rules: Rules, columnGap: number, height: number) => Plan}
 */
function onTop(rules, columnGap, height) {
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
    headroom: rows * (height + gap) * scale + 0.14,
    leastHeight: 0,
    cells: grid(rules.cells, Math.ceil(rules.cells / rows), 0, gap, height, scale),
    foundations: grid(homes, homesAcross, homesLeft, gap, height, scale),
    columnsLeft: 0,
    gap: columnGap,
  };
}

/**
 * Cells and foundations beside the columns, for a short, wide box.
 * @type {(rules: Rules, gap: number, height: number, rows: number) => Plan}
 */
function atSides(rules, gap, height, rows) {
  const aisle = 0.22;
  const homes = foundationSuits(rules).length;
  const cellsAcross = Math.ceil(rules.cells / rows);
  const homesAcross = Math.ceil(homes / rows);
  const columnsLeft = cellsAcross ? span(cellsAcross, gap) + aisle : 0;
  const homesLeft = columnsLeft + span(rules.columns, gap) + aisle;
  return {
    width: homesLeft + span(homesAcross, gap),
    headroom: 0,
    leastHeight: rows * (height + gap),
    cells: grid(rules.cells, cellsAcross, 0, gap, height, 1),
    foundations: grid(homes, homesAcross, homesLeft, gap, height, 1),
    columnsLeft,
    gap,
  };
}
