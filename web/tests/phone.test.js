// The creator by touch alone, on a dense screen of 390 by 760.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import * as web from "./browser.js";

test("fingers scroll, slide, turn, zoom, type and download", async (context) => {
  const page = await web.openCreator(context, web.phone);
  const session = await page.context().newCDPSession(page);
  const tap = async (x, y) => {
    await page.touchscreen.tap(x, y);
    await web.frames(page, 8);
  };
  const stroke = async (from, to) => {
    const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const at = (share) =>
      from.map(([x, y], id) => ({ id, x: x + (to[id][0] - x) * share, y: y + (to[id][1] - y) * share }));
    await touch("touchStart", at(0));
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await touch("touchMove", at(share));
      await web.frames(page, 2);
    }
    await page.waitForTimeout(200);
    await touch("touchEnd", []);
    await web.frames(page);
  };
  const jumper = async (name) => web.shareOf(await web.screenshot(page, name), "#e0a030");

  assert.deepEqual(await page.locator("#view").evaluate(({ width, height }) => [width, height]), [780, 1520]);
  await tap(200, 60);
  await tap(34, 432);
  await tap(380, 60);
  const whole = await jumper("phone");
  const { parameters } = await web.look(page);

  await tap(150, 552);
  await stroke([[150, 690]], [[150, 520]]);
  assert.deepEqual((await web.look(page)).parameters, parameters, "scrolling over sliders moves none");
  await stroke([[200, 600]], [[385, 600]]);
  assert.deepEqual((await web.look(page)).parameters, { ...parameters, height: 1 });
  await web.screenshot(page, "phone-sliders");
  await tap(26, 392);
  assert.deepEqual((await web.look(page)).parameters, parameters);

  await stroke(
    [
      [170, 170],
      [220, 170],
    ],
    [
      [130, 170],
      [260, 170],
    ],
  );
  const near = await jumper("phone-zoomed");
  assert.ok(near > 2 * whole);
  await stroke([[20, 120]], [[110, 120]]);
  assert.ok((await jumper("phone-turned")) < 0.9 * near);
  assert.deepEqual((await web.look(page)).parameters, parameters, "neither changes the look");

  await tap(242, 432);
  await tap(100, 515);
  assert.equal(await page.evaluate(() => document.activeElement.id), "keys");
  await page.keyboard.insertText("Zoë");
  await web.frames(page);
  await web.screenshot(page, "phone-typing");
  await tap(330, 182);
  const stored = () =>
    page.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      return done(
        (await done(indexedDB.open("likeness:/site/"))).transaction("files").objectStore("files").getAllKeys(),
      );
    });
  await web.eventually(async () => assert.deepEqual(await stored(), ["/user/presets/Zoë.json"]));

  await tap(26, 17);
  const preset = await web.downloaded(page, () => tap(60, 333));
  assert.deepEqual(JSON.parse(fs.readFileSync(preset, "utf8")).parameters, parameters);
});
