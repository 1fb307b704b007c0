// The parts of the window that lie under a notch or a system bar, which only CSS is told of.

class Notches {
  /**
   * An unseen box in the top left corner of the window and one in the bottom right, each as large
   * as the insets there. One box for all four would not change size when a phone is turned over.
   */
  #corners = [["left", "top"], ["right", "bottom"]].map(([across, down]) => {
    const corner = document.createElement("emberloop-inset");
    corner.style.cssText = `all:initial;position:fixed;visibility:hidden;${across}:0;${down}:0;width:env(safe-area-inset-${across},0px);height:env(safe-area-inset-${down},0px)`;
    return corner;
  });

  /** @param {AbortSignal} signal @param {() => void} onChange Called when what they cover may have changed. */
  constructor(signal, onChange) {
    const observer = new ResizeObserver(onChange);
    this.#corners.forEach((corner) => observer.observe(document.documentElement.appendChild(corner)));
    const hasAny = () => this.#corners.some((corner) => corner.offsetWidth + corner.offsetHeight > 0);
    addEventListener("scroll", () => hasAny() && onChange(), { signal, capture: true, passive: true });
    const end = () => {
      observer.disconnect();
      this.#corners.forEach((corner) => corner.remove());
    };
    signal.addEventListener("abort", end, { once: true });
  }

  /** The corners of an element's bounds, less what each inset overlaps of them, if any does. @param {DOMRect} bounds */
  clearCorners({ left, top, right, bottom }) {
    const [near, far] = this.#corners.map((corner) => corner.getBoundingClientRect());
    /** @param {number} start @param {number} end @param {number} from @param {number} to */
    const overlap = (start, end, from, to) => Math.max(Math.min(end, to) - Math.max(start, from), 0);
    const [[west, north], [east, south]] = [near, far].map((band) => [overlap(left, right, band.left, band.right), overlap(top, bottom, band.top, band.bottom)]);
    if (west + north + east + south === 0) return undefined;
    return [left + west, right - east].flatMap((clientX) => [top + north, bottom - south].map((clientY) => ({ clientX, clientY })));
  }
}
