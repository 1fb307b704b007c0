// The calls of `src/bench/everyday/scenes.rs`, for any Canvas 2D context.

export const [WIDTH, HEIGHT] = [1280, 720];
const TAU = 2 * Math.PI;
const COLORS = ["#ff5252", "#ffd740", "#40c4ff", "#69f0ae"];

/** Fills the pixels of one of the two 32x32 images, whose blue is 0 or 255. */
export function paintImage(pixels, blue) {
    for (let i = 0; i < 1024; i++) pixels.data.set([8 * (i % 32), 8 * (i >> 5), blue, 255], 4 * i);
    return pixels;
}

/** The x, y, k and angle of each of so many items, and a function that moves them on by a frame. */
export function movingItems(count) {
    let seed = 1;
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const items = Float32Array.from({ length: 4 * count }, (_, index) => random() * [WIDTH, HEIGHT, 1, TAU][index % 4]);
    function advance() {
        for (let at = 0; at < items.length; at += 4) {
            items[at] = (items[at] + 0.37 + items[at + 2]) % WIDTH;
            items[at + 1] = (items[at + 1] + 0.61) % HEIGHT;
            items[at + 3] = (items[at + 3] + 0.03) % TAU;
        }
    }
    return { items, advance };
}

/** The mean of each channel of a frame over squares of 16 pixels. */
export function squareMeans(rgba) {
    const sums = new Array((WIDTH / 16) * (HEIGHT / 16) * 4).fill(0);
    rgba.forEach((byte, at) => (sums[(((at >> 2) / WIDTH) >> 4) * (WIDTH / 4) + (((at >> 2) % WIDTH) >> 4) * 4 + (at & 3)] += byte / 256));
    return sums;
}

/** A function that draws a frame of a scene on `c`, from the x, y, k and angle of each item. */
export function scene(name, c, images, family, lighter = "lighter") {
    const number = (k) => String(Math.floor(Math.fround(k * 9999)));

    function circle(x, y, radius) {
        c.beginPath();
        c.arc(x, y, radius, 0, TAU);
    }

    function line(x, y, angle, color) {
        c.strokeStyle = color;
        c.beginPath();
        c.moveTo(x, y);
        c.lineTo(x + 60 * Math.cos(angle), y + 60 * Math.sin(angle));
        c.stroke();
    }

    function polygon(x, y, angle, corners, even, odd) {
        c.beginPath();
        for (let i = 0; i < corners; i++) {
            const [turn, radius] = [angle + i * TAU / corners, i % 2 ? odd : even];
            c[i ? "lineTo" : "moveTo"](x + radius * Math.cos(turn), y + radius * Math.sin(turn));
        }
        c.closePath();
    }

    function stops(gradient, ...pairs) {
        for (let i = 0; i < pairs.length; i += 2) gradient.addColorStop(pairs[i], pairs[i + 1]);
        return gradient;
    }

    const fading = (x, y, radius, color) =>
        stops(c.createRadialGradient(x, y, 0, x, y, radius), 0, color, 1, "transparent");
    const at = (x, y, angle, distance) => [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];

    function outlined(text, x, y) {
        c.strokeText(text, x, y);
        c.fillText(text, x, y);
    }

    const lettering = { font: `20px ${family}`, lineWidth: 3 };
    const glowing = { ...lettering, shadowBlur: 15 };

    const [shared, each] = {
        "discs": [{ globalAlpha: 0.25 }, (x, y, k) => {
            circle(x, y, 2.5 + 2.5 * k);
            c.fill();
        }],
        "turned-discs": [{}, (x, y, k, angle) => {
            c.save();
            c.globalCompositeOperation = lighter;
            c.translate(x, y);
            c.rotate(angle);
            c.scale(0.5 + k, 0.5 + k);
            c.globalAlpha = k;
            circle(0, 0, 4);
            c.fill();
            c.restore();
        }],
        "gradient-discs": [{}, (x, y, k, angle, color) => {
            c.fillStyle = fading(x, y, 12, color);
            circle(x, y, 12);
            c.fill();
        }],
        "shadow-discs": [glowing, (x, y, k, angle, color) => {
            c.shadowColor = color;
            circle(x, y, 3 + 3 * k);
            c.fill();
        }],
        "lines": [{ globalAlpha: 0.4 }, (x, y, k, angle, color) => line(x, y, angle, color)],
        "rings": [{ lineWidth: 2 }, (x, y, k, angle, color) => {
            c.strokeStyle = color;
            circle(x, y, 5 + 15 * k);
            c.stroke();
        }],
        "triangles": [{}, (x, y, k, angle) => {
            polygon(x, y, angle, 3, 8, 8);
            c.fill();
        }],
        "round-rects": [{}, (x, y) => {
            c.beginPath();
            c.roundRect(x, y, 40, 16, 6);
            c.fill();
        }],
        "outlined-numbers": [lettering, (x, y, k) => outlined(number(k), x, y)],
        "scaled-sprites": [{}, (x, y, k) => c.drawImage(images[0], x, y, 32 + 32 * k, 32 + 32 * k)],
        "clipped-sprites": [{}, (x, y) => {
            c.save();
            circle(Math.floor(x) + 16, Math.floor(y) + 16, 16);
            c.clip();
            c.drawImage(images[0], Math.floor(x), Math.floor(y));
            c.restore();
        }],
        "backdrops": [{ globalAlpha: 0.5 }, (x, y, k, angle, color) => {
            c.fillStyle = fading(x, y, 900, color);
            c.fillRect(0, 0, WIDTH, HEIGHT);
        }],
        "stars": [{}, (x, y, k, angle) => {
            polygon(x, y, angle, 10, 14, 6);
            c.fill();
        }],
        "stroked-hexagons": [{ lineWidth: 2 }, (x, y, k, angle, color) => {
            c.strokeStyle = color;
            polygon(x, y, angle, 6, 12, 12);
            c.stroke();
        }],
        "leaves": [{}, (x, y, k, angle) => {
            c.beginPath();
            c.moveTo(x, y);
            c.quadraticCurveTo(...at(x, y, angle - 0.7, 26), ...at(x, y, angle, 26));
            c.quadraticCurveTo(...at(x, y, angle + 0.7, 26), x, y);
            c.fill();
        }],
        "curves": [{ lineWidth: 2 }, (x, y, k, angle, color) => {
            c.strokeStyle = color;
            c.beginPath();
            c.moveTo(x, y);
            c.bezierCurveTo(...at(x, y, angle - 0.8, 30), ...at(x, y, angle + 0.6, 40), ...at(x, y, angle, 60));
            c.stroke();
        }],
        "pies": [{}, (x, y, k, angle) => {
            c.beginPath();
            c.moveTo(x, y);
            c.arc(x, y, 14, angle, angle + 1 + 4 * k);
            c.fill();
        }],
        "arcs": [{ lineWidth: 3 }, (x, y, k, angle, color) => {
            c.strokeStyle = color;
            c.beginPath();
            c.arc(x, y, 14, angle, angle + 1 + 4 * k);
            c.stroke();
        }],
        "sparks": [{ lineCap: "round" }, (x, y, k, angle, color) => {
            c.lineWidth = 2 + 2 * k;
            line(x, y, angle, color);
        }],
        "dashes": [{ lineWidth: 2 }, (x, y, k, angle, color) => line(x, y, angle, color)],
        "gradient-bars": [{}, (x, y, k, angle, color) => {
            c.fillStyle = stops(c.createLinearGradient(x, y, x + 60, y), 0, color, 0.5, "white", 1, "navy");
            c.fillRect(x, y, 60, 12);
        }],
        "shaded-balls": [{}, (x, y, k, angle, color) => {
            c.fillStyle = stops(c.createRadialGradient(x - 6, y - 6, 2, x, y, 20), 0, "white", 0.4, color, 1, "black");
            circle(x, y, 20);
            c.fill();
        }],
        "shadow-cards": [{ ...glowing, shadowColor: "rgba(0, 0, 0, 0.5)", shadowOffsetY: 4 }, (x, y) => {
            c.beginPath();
            c.roundRect(x, y, 80, 50, 8);
            c.fill();
        }],
        "shadow-lines": [glowing, (x, y, k, angle, color) => {
            c.shadowColor = color;
            line(x, y, angle, color);
        }],
        "shadow-stars": [glowing, (x, y, k, angle, color) => {
            c.shadowColor = color;
            polygon(x, y, angle, 10, 14, 6);
            c.fill();
        }],
        "shadow-numbers": [glowing, (x, y, k, angle, color) => {
            c.shadowColor = color;
            c.fillText(number(k), x, y);
        }],
        "flying-numbers": [lettering, (x, y, k, angle) => {
            const size = 1 + Math.abs(angle - Math.PI) / Math.PI;
            c.save();
            c.translate(x, y);
            c.rotate(angle);
            c.scale(size, size);
            outlined(number(k), 0, 0);
            c.restore();
        }],
        "gradient-numbers": [lettering, (x, y, k, angle, color) => {
            c.fillStyle = stops(c.createLinearGradient(x, y - 15, x, y), 0, "white", 1, color);
            c.fillText(number(k), x, y);
        }],
        "counters": [lettering, (x, y) => c.fillText(String(Math.floor(Math.fround(x * 700))), x, y)],
        "mixed-sprites": [{}, (x, y, k) => c.drawImage(images[k < 0.5 ? 1 : 0], x, y)],
    }[name];

    return (items) => {
        c.save();
        c.fillStyle = "#0d1b2a";
        c.fillRect(0, 0, WIDTH, HEIGHT);
        Object.assign(c, shared);
        c.setLineDash(name === "dashes" ? [6, 4] : []);
        for (let i = 0; i < items.length; i += 4) {
            const color = COLORS[(i >> 2) % 4];
            c.fillStyle = color;
            each(items[i], items[i + 1], items[i + 2], items[i + 3], color);
        }
        c.restore();
    };
}
