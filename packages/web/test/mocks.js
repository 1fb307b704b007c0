// Each changes the browser before the package is imported.

/** Has WebGL pass for a real GPU. */
export function realGpu() {
  const [{ getContext }, { getParameter }] = [HTMLCanvasElement.prototype, WebGL2RenderingContext.prototype];
  window.webgl = [];
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = getContext.call(this, kind, kind === "webgl2" ? { ...options, failIfMajorPerformanceCaveat: false } : options);
    if (kind === "webgl2") window.webgl.push(context);
    return context;
  };
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return name === 0x9246 || name === this.RENDERER ? "A real GPU" : getParameter.call(this, name);
  };
}

export function noWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return kind === "webgl2" ? null : getContext.call(this, kind, options);
  };
}

/** As in Safari. */
export function noRelaxedSimd() {
  WebAssembly.validate = () => false;
}

/** As Firefox does when it resists fingerprinting. */
export function scrambledReading() {
  const { getImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.getImageData = function (...values) {
    const data = getImageData.apply(this, values);
    data.data.fill(255);
    return data;
  };
}

export function earlyPath() {
  window.earlyPath = new Path2D("M10 10 h60 l-30 50 z");
}

export function reducedMotion() {
  window.matchMedia = (query) => ({ matches: query.includes("reduce") });
}
