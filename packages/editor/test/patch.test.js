// Changes to a file's values leave the rest of its text alone.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { build } from "esbuild";

const given = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "given.json"), "utf8"));
const contents = ["outline", "patch", "value"].map((name) => `export * from "../src/toml/${name}";`).join("");
const { outputFiles } = await build({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, format: "esm", write: false });
const { outline, patch, isSame, pathAt } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

function changed(text, change) {
  const file = outline(text);
  const wanted = structuredClone(file.value);
  change(wanted);
  return patch(file, wanted).text;
}

const ODD = `# top
Format = 1
forces.gravity = [0, 9] # down
forces.drag.rate = 2
camera = { yaw = 1 }

# first
[[emitter]]
  "Max-Particles"   = 0x10   # few
  color = [
    "red", # warm
    # cool
    'blue'
  ]
  trail = { length = 1, color.values = ["red"], color.ease = "step" }

  # its forces
  [emitter.forces.wind]
  acceleration = [1_000, 2e0]

[[collider]]
line = [[0, 0], [1, 1]]

[[emitter.spawn]]
emitter = "b"
on = "death"

# second
[[emitter]]
name = """b"""
[emitter.sprite] # one
texture = "a#b.png"`;

test("each kind of change touches only its own text", () => {
  const cases = [
    [(it) => (it.emitter[0].max_particles = 5), "0x10   #", "5   #"],
    [(it) => (it.emitter[0].rate = 5), `"step" }\n`, `"step" }\n  rate = 5\n`],
    [(it) => delete it.emitter[0].max_particles, `  "Max-Particles"   = 0x10   # few\n`, ""],
    [(it) => it.emitter[0].color.splice(1, 0, "tan"), "# warm\n", `# warm\n    "tan",\n`],
    [(it) => it.emitter[0].color.shift(), `    "red", # warm\n`, ""],
    [(it) => (it.emitter[0].forces.wind.acceleration[1] = 3), "1_000, 2e0", "1_000, 3"],
    [(it) => (it.emitter[0].trail.color.at = [0]), `"step" }`, `"step", color.at = [0] }`],
    [(it) => delete it.emitter[0].trail.length, "length = 1, ", ""],
    [(it) => (it.forces.drag.radius = 7), "rate = 2\n", "rate = 2\nforces.drag.radius = 7\n"],
    [(it) => (it.emitter[1].sprite = [it.emitter[1].sprite, { texture: "c" }]), /\[emitter.sprite\](.*)/s, `[[emitter.sprite]]$1\n\n[[emitter.sprite]]\ntexture = "c"`],
    [(it) => (it.emitter[0].color = { values: it.emitter[0].color, ease: "step" }), /color = (\[\n.*?\])/s, `color = { values = $1, ease = "step" }`],
    [(it) => (it.emitter[0].forces.drag = 1), "  # its forces", "[emitter.forces]\ndrag = 1\n\n  # its forces"],
    [(it) => it.emitter.pop(), /\n\n# second.*/s, ""],
  ];
  for (const [change, before, after] of cases) assert.equal(changed(ODD, change), ODD.replace(before, after));
});

test("an emitter takes its comments along when it moves", () => {
  const text = changed(ODD, (it) => it.emitter.reverse());
  assert.match(text, /# second\n\[\[emitter\]\]\nname = """b"""\n.*# one.*# first\n\[\[emitter\]\]\n.*# few.*# its forces/s);
});

test("comments between sections stay with their own", () => {
  const [first, second] = ["# --- a ---\n\n[[e]]\nn = 1\n# n = 4", "# --- b ---\n\n[[e]]\nn = 2\n[e.forces]\n# wind = 1\ndrag = 1"];
  const text = `format = 1\n\n${first}\n\n${second}\n`;
  assert.equal(changed(text, (it) => it.e.reverse()), `format = 1\n\n${second}\n\n${first}\n`);
  assert.equal(changed(text, (it) => delete it.e[1].forces), text.replace("[e.forces]\n", "").replace("drag = 1\n", ""));
  assert.equal(changed("[[e]]\nn = 1\n# n = 4\n[[e]]\nn = 2\n", (it) => it.e.pop()), "[[e]]\nn = 1\n# n = 4\n");
});

test("a long list is replaced at once", { timeout: 5000 }, () => {
  assert.equal(changed(`frames = [${Array(4000).fill(`"a"`)}]`, (it) => (it.frames = ["b"])), `frames = ["b"]`);
});

test("a place in the text leads to its value", () => {
  const at = (part) => pathAt(outline(ODD).root, ODD.indexOf(part)).join(".");
  assert.deepEqual(["'blue'", "2e0", `"death"`, "[emitter.sprite]"].map(at), ["emitter.0.color.1", "emitter.0.forces.wind.acceleration.1", "emitter.0.spawn.0.on", "emitter.1.sprite"]);
});

test("random changes give the wanted values, and those that remove nothing keep every comment in order", () => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const pick = (list) => list[below(list.length)];
  const values = [1.5, -0.25, 1e21, true, `a"\\\n\x7f#[中]`, [1, 2], [], {}, { a: [{ b: 1 }] }, [{ x: 1 }, { x: 2 }]];
  const containers = (value) => (typeof value === "object" ? [value, ...Object.values(value).flatMap(containers)] : []);
  const comments = (file) => file.program.comments.map((it) => it.value);
  for (const text of [...Array(40).fill(ODD), fs.readFileSync(given.sample, "utf8"), ...given.presets.map((it) => it.text)]) {
    let file = outline(text);
    for (let step = 0; step < 30; step++) {
      const wanted = structuredClone(file.value);
      const owner = pick(containers(wanted));
      const [key, kind, value] = [pick([...Object.keys(owner), "0"]), below(4), structuredClone(pick(values))];
      const [isList, isLeaf] = [Array.isArray(owner), typeof owner[key] !== "object"];
      if (kind === 0 && isList) owner.splice(key, 1);
      else if (kind === 0) delete owner[key];
      else if (kind === 1 && isList) owner.splice(below(owner.length + 1), 0, owner.length > 0 ? structuredClone(pick(owner)) : value);
      else if (kind === 1) owner[`new${step}`] = value;
      else owner[isList || key !== "0" ? key : "zero"] = value;
      const next = patch(file, wanted);
      assert(isSame(outline(next.text).value, wanted), next.text);
      if (kind === 1 || (kind > 1 && isLeaf)) assert.deepEqual(comments(next), comments(file), `${file.text}\nbecame\n${next.text}`);
      file = next;
    }
  }
});
