// Small files for the tests.

import zlib from "node:zlib";

export const SPARKS = `# Sparks for a test.
format = 1

# The only one.
[[emitter]]
name = "sparks"
size = [10, 20]
rate = 120   # a second
speed = [80, 160]
size_over_life = [1, 0.5, 0]
color_over_life = ["white", "red"]
forces = { gravity = [0, 200], attract = 50 }
`;

/** A PNG of 8 by 8 pixels of one colour. */
export function png(red, green, blue) {
  const chunk = (type, data) => {
    const [length, body, sum] = [Buffer.alloc(4), Buffer.concat([Buffer.from(type), data]), Buffer.alloc(4)];
    length.writeUInt32BE(data.length);
    sum.writeUInt32BE(zlib.crc32(body));
    return Buffer.concat([length, body, sum]);
  };
  const rows = Buffer.from(Array(8).fill([0, ...Array(8).fill([red, green, blue]).flat()]).flat());
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), chunk("IHDR", Buffer.of(0, 0, 0, 8, 0, 0, 0, 8, 8, 2, 0, 0, 0)), chunk("IDAT", zlib.deflateSync(rows)), chunk("IEND", Buffer.of())]);
}

export const STAR = png(0, 200, 90);
