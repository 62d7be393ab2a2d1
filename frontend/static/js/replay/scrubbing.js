/**
 * Lets a chart be dragged along.
 * @param {HTMLElement} plot
 * @param {(share: number) => void} seek Given how far across the pointer is, from 0 to 1.
 */
export function onScrub(plot, seek) {
  /** @param {PointerEvent} event */
  function scrub({ clientX }) {
    const { left, width } = plot.getBoundingClientRect();
    seek((clientX - left) / width);
  }
  plot.addEventListener("pointerdown", (event) => {
    plot.setPointerCapture(event.pointerId);
    scrub(event);
  });
  plot.addEventListener("pointermove", (event) => {
    if (plot.hasPointerCapture(event.pointerId)) scrub(event);
  });
}
