// The canvas around a context: showing, clearing, reading, and every kind of image.

import { createContext, init } from "emberloop";
import { alike, browsers, check, compare, fails, loadImage, newCanvas, nextFrame, ours, pixel, same, shown, watchBrowser } from "./support.js";

const [CLEAR, RED, GREEN, BLUE] = [[0, 0, 0, 0], [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];

function flood(context, color) {
  context.fillStyle = color;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  return context;
}

function firstPixel(source) {
  const other = browsers(4, 4);
  other.drawImage(source, 0, 0);
  return pixel(other, 0, 0);
}

export async function trails(renderer) {
  await init();
  const context = ours(40, 40, renderer);
  flood(context, "white");
  for (let frame = 0; frame < 120; frame++) await flood(context, "rgba(0, 0, 0, 0.05)");
  same(pixel(context, 5, 5), [0, 0, 0, 255], "what a faint fill in each frame leaves");
}

export async function showsAndClears(renderer) {
  await init();
  const context = ours(20, 20, renderer);
  const { canvas } = context;
  check(createContext(canvas) === context, "a second call gives another context");
  flood(context, "red");
  await null;
  same(pixel(shown(canvas), 19, 19), RED, "what is shown after a microtask");
  await nextFrame();
  context.fillStyle = "#0000ff80";
  context.clearRect(0, 0, 10, 10);
  context.fillRect(0, 0, 5, 5);
  await null;
  same([pixel(shown(canvas), 1, 1), pixel(shown(canvas), 7, 7), pixel(shown(canvas), 19, 19)], [[0, 0, 255, 128], CLEAR, RED], "the second frame");

  const resets = [() => (canvas.width += 0), () => (canvas.height = 30), () => canvas.setAttribute("WIDTH", "25"), () => canvas.removeAttribute("height"), () => context.reset()];
  for (const reset of resets) {
    flood(context, "red").translate(5, 5);
    context.save();
    context.clip(new Path2D());
    reset();
    context.restore();
    context.fillRect(0, 0, 1, 1);
    same([pixel(context, 0, 0), pixel(context, 9, 9), context.fillStyle], [[0, 0, 0, 255], CLEAR, "#000000"], `after ${reset}`);
  }

  const opaque = ours(8, 8, renderer, { alpha: false });
  opaque.fillRect(4, 4, 1, 1);
  same(pixel(opaque, 0, 0), [0, 0, 0, 255], "an opaque canvas");
  flood(opaque, "red").clearRect(0, 0, 2, 2);
  same([pixel(opaque, 0, 0), firstPixel(opaque.canvas), pixel(opaque, 3, 3)], [[0, 0, 0, 255], [0, 0, 0, 255], RED], "an opaque canvas, cleared");

  const used = createContext(flood(browsers(8, 8), "blue").canvas, { renderer });
  used.fillRect(0, 0, 1, 1);
  same(pixel(used, 5, 5), BLUE, "what a canvas had before");
  flood(used, "lime").destroy();
  check(used.canvas.getContext("2d") === shown(used.canvas), "a destroyed context is still given out");
  same(firstPixel(used.canvas), GREEN, "a destroyed context's picture");
  same(pixel(flood(createContext(used.canvas, { renderer }), "red"), 0, 0), RED, "a second context");
}

export async function isReadAtOnce(renderer) {
  await init();
  const [context, apart] = [ours(4, 4, renderer), createContext(new OffscreenCanvas(4, 4), { renderer })];
  check(apart instanceof OffscreenCanvasRenderingContext2D, "it is not an offscreen context");
  const fromPattern = (canvas) => pixel(flood(browsers(2, 2), browsers(1, 1).createPattern(canvas, "repeat")), 0, 0);
  const fromWebGl = (canvas) => {
    const gl = newCanvas(1, 1).getContext("webgl2");
    const [texture, out] = [gl.createTexture(), new Uint8Array(4)];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, out);
    return [...out];
  };
  const frame = document.body.appendChild(document.createElement("iframe"));
  const framed = createContext(frame.contentDocument.createElement("canvas"), { renderer });
  const readers = [
    [framed, (canvas) => loadImage(canvas.toDataURL()).then(firstPixel)],
    [context, (canvas) => loadImage(canvas.toDataURL()).then(firstPixel)],
    [context, (canvas) => new Promise((resolve) => canvas.toBlob(resolve)).then(createImageBitmap).then(firstPixel)],
    [context, (canvas) => createImageBitmap(canvas).then(firstPixel)],
    [context, (canvas) => Promise.resolve(new VideoFrame(canvas, { timestamp: 0 })).then((frame) => [firstPixel(frame), frame.close()][0])],
    [context, firstPixel], [context, fromPattern], [context, fromWebGl],
    [apart, (canvas) => canvas.convertToBlob().then(createImageBitmap).then(firstPixel)],
    [apart, (canvas) => firstPixel(canvas.transferToImageBitmap())],
  ];
  for (const [source, read] of readers) {
    const reading = read(flood(source, "lime").canvas);
    flood(source, "red");
    same(await reading, GREEN, String(read));
  }
  apart.canvas.transferToImageBitmap();
  same([pixel(apart, 0, 0), apart.fillStyle], [CLEAR, "#ff0000"], "a canvas whose picture was taken");

  const gradient = context.createLinearGradient(0, 0, 1, 0);
  const native = Object.assign(browsers(2, 2), { fillStyle: gradient });
  gradient.addColorStop(0, "blue");
  native.fillRect(0, 0, 2, 2);
  same(pixel(native, 1, 1), BLUE, "our gradient on the browser's context");
}

export async function sourcesThatChange(renderer) {
  await init();
  const context = ours(4, 4, renderer);
  const calls = watchBrowser(context);
  const drawn = (source) => {
    context.clearRect(0, 0, 4, 4);
    context.drawImage(source, 0, 0);
    return pixel(context, 0, 0);
  };
  for (const source of [browsers(4, 4), new OffscreenCanvas(4, 4).getContext("2d"), ours(4, 4, renderer)]) {
    const seen = [drawn(flood(source, "red").canvas), drawn(source.canvas), drawn(flood(source, "lime").canvas)];
    source.putImageData(new ImageData(Uint8ClampedArray.from(BLUE), 1), 0, 0);
    seen.push(drawn(source.canvas));
    source.canvas.width += 0;
    same([...seen, drawn(source.canvas)], [RED, RED, GREEN, BLUE, CLEAR], `${source}`);
  }
  const { canvas: earlier } = flood(browsers(4, 4), "red");
  drawn(earlier);
  const adopted = flood(createContext(earlier, { renderer }), "lime");
  await null;
  same([adopted.fillStyle, drawn(earlier)], ["#00ff00", GREEN], "a source that has become ours");
  const unused = newCanvas(4, 4);
  drawn(unused);
  const gl = unused.getContext("webgl2");
  check(gl !== null, "drawing a blank canvas gave it a context");
  for (const color of [RED, BLUE]) {
    gl.clearColor(...color.map((byte) => byte / 255));
    gl.clear(gl.COLOR_BUFFER_BIT);
    same(drawn(unused), color, "a WebGL canvas");
  }
  const image = new Image();
  for (const [name, color] of [["red", RED], ["blue", BLUE]]) {
    image.src = flood(browsers(4, 4), name).canvas.toDataURL();
    const loaded = new Promise((resolve) => (image.onload = resolve));
    await image.decode();
    // Firefox may still draw the earlier picture.
    const native = browsers(4, 4);
    native.drawImage(image, 0, 0);
    same(drawn(image), pixel(native, 0, 0), "an image that has been decoded");
    await loaded;
    same(drawn(image), color, "an image");
  }
  const bitmap = await createImageBitmap(image);
  const pattern = context.createPattern(bitmap, "repeat");
  same(drawn(bitmap), BLUE, "a bitmap");
  bitmap.close();
  await fails(() => context.drawImage(bitmap, 0, 0), "InvalidStateError");
  same(pixel(flood(context, pattern), 0, 0), BLUE, "the pattern of a closed bitmap");
  const frame = new VideoFrame(flood(browsers(4, 4), "lime").canvas, { timestamp: 0 });
  same(drawn(frame), GREEN, "a video frame");
  frame.close();

  const film = flood(browsers(16, 16), "red");
  const video = Object.assign(document.createElement("video"), { srcObject: film.canvas.captureStream(), muted: true });
  void video.play();
  for (const [name, channel] of [["red", 0], ["blue", 2]]) {
    for (let tries = 0; drawn(video)[channel] < 200; tries++) {
      check(tries < 1000, `the video never turns ${name}`);
      flood(film, name);
      await nextFrame();
    }
  }
  same(calls, [], "what the browser drew");
}

export async function vectorImages(renderer) {
  await init();
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10"><path d="M1 1h8l-4 8z" fill="teal"/></svg>';
  const images = await Promise.all([`data:image/svg+xml,${encodeURIComponent(svg)}`, URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }))].map(loadImage));
  for (const image of images) {
    await compare("a vector without smoothing", renderer, [200, 200], (c) => Object.assign(c, { imageSmoothingEnabled: false }).drawImage(image, 0, 0, 200, 200), { mean: 0.3, far: 0.1 });
  }

  const unsized = await loadImage(`data:image/svg+xml,${encodeURIComponent(svg.replace('width="10" height="10"', 'viewBox="0 0 10 10"'))}`);
  const ways = [(c) => c.drawImage(unsized, 0, 0), (c) => c.drawImage(unsized, 20, 20, 60, 60, 0, 0, 90, 90), (c) => flood(c, c.createPattern(unsized, "repeat"))];
  // Firefox draws nothing in some of these.
  for (const way of ways) await compare("a vector with no size", renderer, [200, 100], (c) => (c.fillRect(190, 90, 10, 10), way(c)), { mean: 0.3, far: 0.1 });

  const sheet = browsers(8, 8);
  sheet.putImageData(new ImageData(Uint8ClampedArray.from({ length: 256 }, (_, index) => (index % 4 === 3 ? 255 : (index * 97) % 256)), 8), 0, 0);
  const blob = await loadImage(URL.createObjectURL(await new Promise((resolve) => sheet.canvas.toBlob(resolve))));
  await compare("a blob that is no vector", renderer, [72, 64], (c) => {
    c.drawImage(blob, 0, 0, 64, 64);
    c.drawImage(blob, 64, 0);
    Object.assign(c, { imageSmoothingEnabled: false }).drawImage(blob, 0, 0, 64, 64);
  }, { mean: 0.1, far: 0 });

  return compare("vectors", renderer, [400, 200], (c) => {
    c.drawImage(images[0], 0, 0, 200, 200);
    c.scale(20, 20);
    c.drawImage(images[1], 10, 0);
  }, { mean: 0.3, far: 0.1 });
}

export async function taint(renderer) {
  await init();
  const foreign = await loadImage(`http://localhost:${location.port}/test/swatch.svg`);
  const ways = [
    (c) => c.drawImage(foreign, 0, 0),
    (c) => Object.assign(c, { fillStyle: c.createPattern(foreign, "repeat") }).fillRect(0, 0, 8, 8),
    (c) => c.drawImage(((other) => (other.drawImage(foreign, 0, 0), other.canvas))(ours(8, 8, renderer)), 0, 0),
  ];
  for (const [index, way] of ways.entries()) {
    const context = flood(ours(16, 16, renderer), "red");
    document.body.append(Object.assign(context.canvas, { style: `position: absolute; left: ${20 * index}px; top: 0` }));
    way(context);
    for (const wait of [null, nextFrame()]) {
      await wait;
      context.fillStyle = "blue";
      context.fillRect(12, 12, 4, 4);
      await fails(() => pixel(context, 0, 0), "SecurityError");
      await fails(() => context.canvas.toDataURL(), "SecurityError");
    }
    same(context.renderer, "browser", "a tainted canvas's renderer");
  }
  same(pixel(flood(ours(4, 4, renderer), "red"), 0, 0), RED, "another canvas");
}

/** A path from before the import, another context's gradient and an SVG filter, under clips and saves. */
export async function whatOnlyTheBrowserCanDraw(renderer) {
  await init();
  document.body.insertAdjacentHTML("beforeend", '<svg width="0" height="0"><filter id="swap"><feColorMatrix values="0 0 1 0 0 0 1 0 0 0 1 0 0 0 0 0 0 0 1 0"/></filter></svg>');
  check(window.earlyPath instanceof Path2D, "an early path is no longer a Path2D");
  const gradient = browsers(1, 1).createLinearGradient(0, 0, 200, 0);
  gradient.addColorStop(0, "gold");
  gradient.addColorStop(1, "purple");
  return compare("borrowing", renderer, [300, 200], async (c) => {
    document.body.append(c.canvas);
    flood(c, "#eee").save();
    c.rotate(0.1);
    c.arc(120, 80, 90, 0, 7);
    c.clip();
    c.fillStyle = "red";
    c.fill(window.earlyPath);
    c.fillRect(90, 0, 20, 200);
    c.fillStyle = gradient;
    c.fillRect(0, 70, 300, 30);
    await nextFrame();
    Object.assign(c, { fillStyle: "red", filter: "url(#swap)" }).fillRect(130, 0, 20, 200);
    c.restore();
    c.translate(200, 100);
    c.clip(window.earlyPath);
    c.translate(5, 5);
    flood(c, "green");
    await nextFrame();
    same(c.renderer ?? renderer, renderer, "the renderer afterward");
  }, { mean: 0.5, far: 0.3 });
}

export async function hundreds(renderer) {
  await init();
  const all = Array.from({ length: 400 }, () => ours(200, 150, renderer));
  for (let frame = 0; frame < 3; frame++) {
    all.forEach((context, index) => {
      context.fillStyle = `rgb(${index % 256},${frame},9)`;
      context.translate(1, 0);
      context.fillRect(0, 0, 1, 1);
    });
    await nextFrame();
  }
  all.forEach((context, index) => {
    same([1, 2, 3].map((x) => pixel(shown(context.canvas), x, 0)), [0, 1, 2].map((frame) => [index % 256, frame, 9, 255]), `canvas ${index}`);
  });
}

export async function inAWorker(renderer) {
  const canvas = document.body.appendChild(newCanvas(200, 100));
  const [worker, offscreen] = [new Worker("worker.js", { type: "module" }), canvas.transferControlToOffscreen()];
  worker.postMessage([offscreen, renderer], [offscreen]);
  const answer = await new Promise((resolve, reject) => Object.assign(worker, { onmessage: (event) => resolve(event.data), onerror: (event) => reject(new Error(event.message)) }));
  same(answer, { renderer, hasText: true, hasParticles: true }, "the worker's answer");
}

export async function refusesClearly() {
  await init();
  await fails(() => createContext(null), "needs a <canvas>");
  await fails(() => createContext(newCanvas(1, 1), { renderer: "webgl" }), 'not "webgl"');
  const taken = newCanvas(1, 1);
  taken.getContext("bitmaprenderer");
  await fails(() => createContext(taken), "another kind of context");
  const vast = createContext(newCanvas(20_000, 2));
  same([pixel(flood(vast, "red"), 19_999, 1), vast.renderer], [RED, "browser"], "a canvas past the engine's limit");
}

/** A first rectangle that hides the last frame is turned into a clear, and one that does not must not be. */
export async function openings(renderer) {
  await init();
  const whole = (change) => (c) => Object.assign(c, change).fillRect(0, 0, 60, 40);
  const openings = [
    whole({ fillStyle: "gold" }), whole({ fillStyle: "#ff08" }), whole({ fillStyle: "gold", globalCompositeOperation: "difference" }),
    (c) => c.clearRect(-5, -5, 90, 90), (c) => c.clearRect(0, 0, 50, 40), (c) => (c.clearRect(0, 0, 60, 40), whole({ fillStyle: "teal" })(c)),
    (c) => (c.rect(0, 0, 30, 40), c.clip(), whole({ fillStyle: "gold" })(c)), (c) => (c.rotate(Math.PI / 2), c.fillRect(0, -40, 60, 40)),
  ];
  for (const [index, open] of openings.entries()) {
    const pair = [ours(60, 40, renderer), browsers(60, 40)];
    pair.forEach(whole({ fillStyle: "navy" }));
    await null;
    for (const c of pair) {
      c.save();
      open(c);
      c.restore();
      Object.assign(c, { fillStyle: "tomato", globalCompositeOperation: "multiply" }).fillRect(10, 10, 20, 20);
    }
    alike(`opening ${index}`, ...pair, { mean: 0.3, far: 0 });
  }
}
