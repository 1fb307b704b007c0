// Fetching the wasm and the assets, and decoding images.

/** Games of one build on one page share it. @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @param {unknown} error */
const describe = (error) => (error instanceof Error ? error.message : String(error));

/** Every game that waits for it. @type {Set<(share: number) => void>} */
const waiting = new Set();
let downloadedShare = 0;

/** @param {(share: number) => void} onProgress */
function loadModule(onProgress) {
  /** @param {number} share */
  const tellAll = (share) => {
    downloadedShare = share;
    waiting.forEach((tell) => tell(share));
  };
  compiled ??= compile(tellAll).catch((error) => {
    [compiled, downloadedShare] = [undefined, 0];
    const cause = error instanceof WebAssembly.CompileError ? "the file is damaged, or this browser is too old to have WebAssembly SIMD" : describeDownload(error);
    throw new Error(`cannot load ${WASM.url.pathname.split("/").pop()}: ${cause}`);
  });
  waiting.add(onProgress);
  onProgress(downloadedShare);
  return compiled.finally(() => waiting.delete(onProgress));
}

/** Each browser has its own words for a connection that breaks. @param {unknown} error */
const describeDownload = (error) => (error instanceof TypeError || error instanceof DOMException ? "the download was interrupted" : describe(error));

/** @param {(share: number) => void} onProgress */
async function compile(onProgress) {
  const response = await request(WASM.url);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      onProgress(Math.min(received / WASM.bytes, 1));
      next.enqueue(chunk);
    },
  });
  // The type is set here because many servers do not know it, and compiling insists on it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body?.pipeThrough(counter), { headers }));
}

/** The bindings of a new instance. @param {WebAssembly.Module} module @param {(text: string, replay?: Bytes) => void} notePanic */
async function instantiate(module, notePanic) {
  const bindings = bind(notePanic);
  (await bindings({ module_or_path: module })).emberloop_register();
  return bindings;
}

/** @param {URL} url @param {AbortSignal} [signal] */
async function request(url, signal) {
  const response = await fetch(url, { signal }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (!response.ok) {
    throw new Error(response.status === 404 ? "there is no such file on the server" : `the server answered ${response.status}`);
  }
  return response;
}

/** @param {string} path @param {AbortSignal} signal */
async function fetchAsset(path, signal) {
  const url = new URL(`assets/${path.split("/").map(encodeURIComponent).join("/")}`, WASM.url);
  return new Uint8Array(await (await request(url, signal)).arrayBuffer());
}

/** iOS refuses a canvas of over 4096 by 4096 pixels in all. */
const PIXELS_PER_STRIP = 1 << 22;

/** The straight RGBA of a file whose size the engine has checked. @param {Bytes} file */
async function decodeImage(file) {
  const options = /** @type {const} */ ({ colorSpaceConversion: "none", premultiplyAlpha: "none" });
  const bitmap = await createImageBitmap(new Blob([file]), options).catch(() => {
    throw new Error("the browser cannot decode it");
  });
  try {
    const { width, height } = bitmap;
    const rows = Math.min(height, Math.floor(PIXELS_PER_STRIP / width));
    const context = new OffscreenCanvas(width, rows).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("the browser has no memory for it");
    context.globalCompositeOperation = "copy";
    const rgba = new Uint8Array(4 * width * height);
    for (let top = 0; top < height; top += rows) {
      context.drawImage(bitmap, 0, -top);
      rgba.set(context.getImageData(0, 0, width, Math.min(rows, height - top)).data, 4 * width * top);
    }
    return rgba;
  } finally {
    bitmap.close();
  }
}
