// Plays the example app with touches.
import assert from "node:assert/strict";
import test from "node:test";
import { openPhone } from "../../../xtask/phone/phone.js";

const SOURCES = "entry/src/main/ets";
const TITLES = { Ball: "小球\nBall", Shooter: "射击\nShooter", Fireworks: "烟花\nFireworks", Check: "检验\nCheck" };

let seed;
Math.random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;

async function turnTo(phone, name) {
  await phone.tap(TITLES[name]);
  await phone.frames(2);
  return phone.find(phone.import(`${SOURCES}/${name.toLowerCase()}/${name}Page`)[`${name}Page`])[0];
}

/** Runs a test on one tab. The app must then close with nothing left behind, and no complaint. */
function onTab(title, name, screen, play) {
  test(title, async () => {
    seed = 20_250_101;
    const phone = await openPhone(screen);
    // The check page makes the system's context, which is not simulated, but it is not shown here.
    Object.assign(phone.globals, { CanvasRenderingContext2D: class {}, RenderingContextSettings: class {} });
    phone.show(`${SOURCES}/pages/Index`);
    await phone.frames(1);
    await play(phone, await turnTo(phone, name));
    phone.close();
    await phone.frames(1);
    assert.deepEqual(phone.log.filter((line) => /^(log [WEF]|refused)/.test(line)), []);
    assert.deepEqual([phone.liveDisplaySyncs, phone.liveWindows], [0, 0]);
  });
}

/** Ten frames a second have all the ticks, and little drawing. */
const skip = (phone, seconds) => phone.frames(Math.round(10 * seconds), 10);

/** The share of the pixels within `reach` of a place, in vp, whose colour passes a test. */
function shareNear(phone, x, y, reach, passes) {
  const [shot, { vp2px }] = [phone.screenshot(), phone.uiContext];
  let [passed, all] = [0, 0];
  for (let row = vp2px(y - reach); row < vp2px(y + reach); row++) {
    for (let column = vp2px(x - reach); column < vp2px(x + reach); column++, all++) passed += passes(shot.at(column, row));
  }
  return passed / all;
}

const isBright = ([r, g, b]) => Math.max(r, g, b) > 170;

onTab("the ball follows a finger, flies on when flung, and obeys its buttons", "Ball", {}, async (phone, page) => {
  assert.equal(shareNear(phone, 240, 300, 15, isBright), 0);
  await phone.touch("down", 100, 400);
  await phone.touch("move", 240, 300);
  await phone.frames(3);
  assert.deepEqual([page.ball.x, page.ball.y], [240, 300]);
  assert.ok(shareNear(phone, 240, 300, 15, isBright) > 0.95);
  for (let step = 0; step < 8; step++) {
    await phone.touch("move", 300 - 6 * step, 560 - 12 * step);
    await phone.frames(1);
  }
  await phone.touch("move", 250, 460);
  await phone.frames(1);
  await phone.touch("up", 250, 460);
  await phone.frames(10);
  assert.ok(page.ball.x < 220 && page.ball.y < 400, `it is at ${page.ball.x}, ${page.ball.y}`);

  await phone.tap("重置 Reset");
  await skip(phone, 1);
  await phone.frames(1);
  phone.screenshot().save("example-ball");
  await phone.tap("暂停 Pause");
  await phone.frames(1);
  const still = Buffer.from(phone.screenshot().data.buffer);
  await phone.frames(3, 120);
  assert.ok(still.equals(Buffer.from(phone.screenshot().data.buffer)));
  const { y } = page.ball;
  await phone.tap("继续 Resume");
  await phone.frames(2);
  assert.notEqual(page.ball.y, y);
});

onTab("the shooter follows a drag, scores, ends and starts again", "Shooter", {}, async (phone, page) => {
  const { game } = page;
  await phone.touch("down", 100, 700);
  await phone.touch("move", 130, 700);
  await phone.frames(2);
  assert.equal(game.ship.x, 210);
  await skip(phone, 3.5);
  // It chases enemies until one bursts in the middle of the screen.
  const hasStruck = () => page.blasts.systems.some(({ y }) => y > 150 && y < 450);
  for (let turn = 0; turn < 100 && !hasStruck(); turn++) {
    const target = game.enemies.find((enemy) => enemy.y > 200 && enemy.y < 400);
    await phone.touch("move", (target ?? game.ship).x - 80, 700);
    await skip(phone, 0.1);
  }
  await phone.touch("up", game.ship.x - 80, 700);
  await phone.frames(9);
  assert.ok(game.score > 0 && hasStruck());
  assert.ok(shareNear(phone, game.ship.x, game.ship.y, 5, isBright) > 0.9);
  phone.screenshot().save("example-shooter");

  Object.assign(game, { lives: 1, shield: 0 });
  Object.assign(game.enemies[0], { x: game.ship.x, y: game.ship.y, health: 99 });
  await skip(phone, 1.3);
  assert.equal(game.lives, 0);
  phone.screenshot().save("example-game-over");
  await phone.tap(180, 400);
  assert.deepEqual([page.game.lives, page.game.score], [3, 0]);
});

onTab("a tap makes a firework, which fades, and the button makes confetti", "Fireworks", {}, async (phone, page) => {
  const isColored = (pixel) => isBright(pixel) && Math.max(...pixel.slice(0, 3)) - Math.min(...pixel) > 110;
  await phone.tap(120, 170);
  await skip(phone, 0.3);
  await phone.tap(250, 290);
  await skip(phone, 0.3);
  await phone.tap(110, 420);
  assert.equal(shareNear(phone, 250, 290, 30, isColored), 0);
  await phone.frames(66);
  phone.screenshot().save("example-fireworks");
  assert.ok(shareNear(phone, 250, 290, 30, isColored) > 0.005);
  await skip(phone, 1.8);
  assert.deepEqual(page.sky.sparks, []);
  assert.equal(shareNear(phone, 250, 290, 30, isColored), 0);

  await phone.tap("彩纸 Confetti");
  await skip(phone, 0.6);
  assert.equal(phone.overlays, 1);
  assert.ok(shareNear(phone, 180, 300, 150, isColored) > 0.001);
  phone.screenshot().save("example-confetti");
  phone.resize(360, 780, 1);
  for (let seconds = 0; seconds < 12 && phone.overlays > 0; seconds++) await skip(phone, 1);
  assert.equal(phone.overlays, 0);
});

onTab("the check page counts frames, and ArkUI shows through it", "Check", {}, async (phone) => {
  await phone.frames(18, 30);
  assert.ok(phone.texts.some((text) => /^Emberloop: 3\d 帧/.test(text)), `${phone.texts}`);
  phone.screenshot().save("example-check");
  assert.deepEqual(phone.screenshot().at(6, 600), [0x1f, 0x4f, 0xa8, 255]);
  assert.ok(shareNear(phone, 180, 400, 100, isBright) > 0.15);
  assert.ok(shareNear(phone, 90, 65, 10, ([r, g, b]) => r + g + b === 765) > 0.1, "it has Chinese text");
  for (const count of [2000, 10000, 500]) {
    await phone.tap(`${count} 图形 shapes`);
    await phone.frames(2);
  }
});

onTab("hidden tabs sleep, and wake where they were", "Ball", { density: 1 }, async (phone, ball) => {
  const { game } = await turnTo(phone, "Shooter");
  await turnTo(phone, "Fireworks");
  const check = await turnTo(phone, "Check");
  // With the one loop that can be seen stopped, any call would be a hidden tab's.
  check.loop.stop();
  await phone.frames(2);
  const state = () => [phone.nativeCalls, phone.liveDisplaySyncs, ball.ball.y, game.time];
  const [calls, , y, time] = state();
  await phone.frames(60);
  assert.deepEqual(state(), [calls, 0, y, time]);
  await turnTo(phone, "Shooter");
  await phone.frames(2);
  assert.ok(game.time > time && game.time < time + 0.1);
  assert.equal(phone.liveDisplaySyncs, 1);
});

onTab("each tab fills a phone that is turned on its side", "Ball", { density: 3.25 }, async (phone) => {
  phone.resize(780, 360);
  for (const name of Object.keys(TITLES)) {
    const page = await turnTo(phone, name);
    await skip(phone, { Shooter: 2.5, Fireworks: 1.6 }[name] ?? 0.3);
    await phone.frames(name === "Fireworks" ? 15 : 1);
    assert.equal((page.context ?? page.emberloopContext).width, 780);
    assert.ok(shareNear(phone, 390, 155, 150, isBright) > 0.001, name);
    phone.screenshot().save(`example-wide-${name.toLowerCase()}`);
  }
});
