/** Finds what a player with large fingers or poor sight would trip over. Each fault is a line. */
() => {
  const LEAST_PX = 44;
  const CONTROLS = "a[href], button, summary, select, textarea, input:not([type=hidden])";
  // A board's places are as wide as its columns, and the table's own tests see to its rail.
  const EXCUSED = ".board, .rail .standings, #way, #outcome-way";

  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".visually-hidden, .skip-link, .skip-to-content-link");
  const named = (control) => control.cloneNode().outerHTML.slice(0, 110);

  /** The words that can be seen, and not only heard. */
  function wordsIn(element) {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    let words = "";
    while (texts.nextNode()) {
      const parent = texts.currentNode.parentElement;
      const isClipped = parent.getBoundingClientRect().width <= 1;
      if (isShown(parent) && !isClipped) words += texts.currentNode.data;
    }
    return words.trim();
  }

  /** A link among other words keeps the height of their line, as WCAG allows. */
  const isInASentence = (control) =>
    getComputedStyle(control).display === "inline" &&
    !control.parentElement.matches("td, th") &&
    wordsIn(control.parentElement) !== wordsIn(control);

  function isLargeEnough(control) {
    const isStretched = getComputedStyle(control, "::after").position === "absolute";
    const areas = [isStretched ? control.offsetParent : control, ...(control.labels ?? [])];
    const boxes = areas.map((each) => each.getBoundingClientRect());
    return boxes.some(({ width, height }) => Math.min(width, height) >= LEAST_PX - 0.5);
  }

  /** A flush panel hides whatever is too wide for it, unless that scrolls. */
  function isCutOff(element) {
    const panel = !element.closest(".scroller") && element.closest(".flush");
    return panel && element.getBoundingClientRect().right > panel.getBoundingClientRect().right;
  }

  function faultsIn(part) {
    const controls = [...part.querySelectorAll(CONTROLS)].filter(
      (each) => isShown(each) && !each.closest(EXCUSED),
    );
    const small = controls.filter((each) => !isLargeEnough(each) && !isInASentence(each));
    const mute = controls.filter((each) => each.querySelector(".icon") && !wordsIn(each));
    const cutOff = [...controls, ...part.querySelectorAll("table")].filter(isCutOff);
    const { scrollWidth, clientWidth } = part;
    return [
      ...small.map((each) => `Too small: ${named(each)}`),
      ...mute.map((each) => `No words: ${named(each)}`),
      ...cutOff.map((each) => `Cut off: ${named(each)}`),
      ...(scrollWidth > clientWidth ? [`Too wide: ${named(part)}`] : []),
    ];
  }

  const faults = faultsIn(document.documentElement);
  for (const list of document.querySelectorAll("main details:not([open])")) {
    list.open = true;
    faults.push(...faultsIn(document.documentElement));
    list.open = false;
  }
  for (const dialog of document.querySelectorAll("dialog:not([open])")) {
    dialog.toggleAttribute("open");
    faults.push(...faultsIn(dialog));
    dialog.toggleAttribute("open");
  }
  return [...new Set(faults)];
};
