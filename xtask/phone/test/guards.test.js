// The simulator's native side must notice a careless library. A breach ends the process, so
// `guards.test.js MISTAKE` makes one in a process of its own.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import os from "node:os";
import path from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { openPhone } from "../phone.js";
import { inApp } from "../places.js";

const [self, library, mistake] = [fileURLToPath(import.meta.url), inApp("careless.so"), process.argv[2]];
if (!mistake) {
  const inputs = [path.join(self, "../careless.c"), inApp("system/libphone.so")];
  const headers = path.join(process.execPath, "../../include/node");
  execFileSync("gcc", ["-shared", "-fPIC", "-I", headers, "-o", library, ...inputs]);
}
const module = { exports: {} };
process.dlopen(module, library, os.constants.dlopen.RTLD_NOW | os.constants.dlopen.RTLD_DEEPBIND);
const careless = module.exports;

/** With `freed`, the app is hidden while the library has a buffer that it took no reference to. */
async function draw(mistake) {
  const phone = await openPhone({ density: 1, width: 100, height: 300 });
  phone.show("own/Sample");
  await phone.frames(1);
  if (mistake === "freed") phone.delay("FlushBuffer", 60_000);
  careless.draw(phone.surfaces[0].id, mistake);
  if (mistake === "freed") {
    await phone.untilDelayed();
    await phone.background(true);
    phone.delay("FlushBuffer", 0);
  }
  await phone.settle();
  return phone;
}

if (mistake) await draw(mistake);
else {
  test("a careful frame is shown", async () => {
    const phone = await draw("none");
    assert.equal(phone.surfaces[0].flushes, 1);
    assert.deepEqual([99, 100].map((y) => phone.screenshot().at(50, y)[1]), [0, 255]);
    phone.close();
    assert.deepEqual([phone.liveWindows, phone.liveBuffers, phone.liveMappings, phone.threads], [0, 0, 0, 0]);
  });

  test("calls and leaks are counted, and a lone surrogate is invalid UTF-8", async () => {
    const phone = await openPhone();
    const { nativeCalls, heapBytes } = phone;
    assert.equal(careless.encode("aé中😀\ud800"), `${Buffer.from("aé中😀").toString("latin1")}\xed\xa0\x80`);
    assert.equal(phone.nativeCalls - nativeCalls, 1);
    assert.ok(phone.heapBytes - heapBytes >= 1000);
  });

  const BREACHES = { stride: /stride/, twice: /is the system's/, thread: /UI thread/, freed: /after it was freed/ };
  for (const [name, message] of Object.entries(BREACHES)) {
    test(`the mistake "${name}" ends the run`, () => {
      const { status, stderr } = spawnSync(process.execPath, [self, name], { encoding: "utf8" });
      assert.match(stderr, message);
      assert.equal(status, 3);
    });
  }
}
