/** Makes the calls of the game "lettering" on a canvas of the browser's own. */
export function draw(text) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = "position: fixed; left: 0; top: 0; width: 400px; height: 400px; background: black";
  canvas.width = canvas.height = 400 * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.textRendering = "geometricPrecision";
  text.split("\n").forEach((line, row) => {
    context.save();
    context.translate(8, 38 + 50 * row);
    context.font = row === 4 || row === 5 ? "32px DejaVu Sans" : "32px Noto Sans CJK SC";
    context.fillStyle = "white";
    if (row === 1) {
      Object.assign(context, { strokeStyle: "orange", lineWidth: 5, lineJoin: "round" });
      context.strokeText(line, 0, 0);
    } else if (row === 2) {
      context.fillStyle = context.createLinearGradient(0, 0, 200, 0);
      context.fillStyle.addColorStop(0, "red");
      context.fillStyle.addColorStop(1, "cyan");
    } else if (row === 3) {
      Object.assign(context, { shadowColor: "lime", shadowBlur: 8 * devicePixelRatio });
    } else if (row === 6) {
      context.translate(0, 45);
      context.rotate(-0.03);
      context.scale(5, 2.5);
    }
    context.fillText(line, 0, 0);
    context.restore();
  });
}
