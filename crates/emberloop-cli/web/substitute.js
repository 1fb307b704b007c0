// A canvas keeps its first kind of context for good, so another kind needs another element.

/** A substitute has its own count of pixels. */
const OWN_ATTRIBUTES = ["width", "height"];

/**
 * Shows a new canvas in place of `original` until `signal` aborts. The original stays in the page,
 * hidden, and the new one follows its attributes and its place, so the page's code can go on using it.
 * @param {HTMLCanvasElement} original @param {AbortSignal} signal
 */
function substituteCanvas(original, signal) {
  const substitute = /** @type {HTMLCanvasElement} */ (original.cloneNode());
  const { style } = original;
  /** The page's own `display`, and its priority. */
  let display = ["", ""];
  const observer = new MutationObserver((changes) => follow(changes.map((change) => change.attributeName)));

  /** @param {(string | null)[]} changed */
  const follow = (changed) => {
    const now = [style.display, style.getPropertyPriority("display")];
    if (now.join() !== "none,important") display = now;
    for (const name of new Set(changed)) {
      if (name === null || OWN_ATTRIBUTES.includes(name)) continue;
      const value = original.getAttribute(name);
      // A page's security policy may forbid the attribute `style`, but not the property.
      if (name === "style") substitute.style.cssText = style.cssText;
      else if (value === null) substitute.removeAttribute(name);
      else substitute.setAttribute(name, value);
    }
    substitute.style.setProperty("display", display[0], display[1]);
    style.setProperty("display", "none", "important");

    // It comes first, so that a search by id or tag finds what is shown.
    const parent = original.parentNode;
    if (!parent) substitute.remove();
    else if (substitute.parentNode !== parent) original.before(substitute);
    observer.disconnect();
    observer.observe(original, { attributes: true });
    if (parent) observer.observe(parent, { childList: true });
  };
  follow([]);

  const restore = () => {
    observer.disconnect();
    substitute.remove();
    style.setProperty("display", display[0], display[1]);
  };
  signal.addEventListener("abort", restore, { once: true });
  return substitute;
}
