// Pages on other origins that frame the creator, and the three.js example.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import * as web from "./browser.js";

async function frameCreator(page, host) {
  fs.writeFileSync(
    `${web.shots}/host.html`,
    '<link rel="icon" href="data:,"><iframe width="640" height="480"></iframe>',
  );
  await page.goto(`${host}/screenshots/host.html`);
  await page.evaluate(async (site) => {
    const { EmbeddedCreator } = await import("../site/embed.js");
    window.heard = [];
    addEventListener("message", ({ data }) => window.heard.push(data));
    window.creator = new EmbeddedCreator(document.querySelector("iframe"), site);
  }, web.site);
}

test("a listed origin sets a look and gets the preset and the avatar, and no other is heard or told", async (context) => {
  const [game, stranger] = [await web.startServer(), await web.startServer()];
  const page = await web.newPage(context);
  await page.route("**/embedders.json", (route) => route.fulfill({ json: [`${game}/`] }));
  await frameCreator(page, game);
  const preset = JSON.stringify({ parameters: { height: 0.5, tail: 1 }, parts: { hat: "cap" } });
  const [warnings, avatar, mistake] = await page.evaluate(
    (look) =>
      Promise.all([
        window.creator.setLook(look),
        window.creator
          .exportAvatar({ profile: "crowd" })
          .then((made) => ({ ...made, bytes: [...new Uint8Array(made.bytes)] })),
        window.creator.exportAvatar({ profile: "mobil" }).catch((error) => error.message),
      ]),
    preset,
  );
  assert.match(warnings.join(), /tail/);
  assert.deepEqual([JSON.parse(avatar.preset).parameters.height, JSON.parse(avatar.preset).parts.hat], [0.5, "cap"]);
  assert.equal(avatar.code, web.likeness("preset", "--set", "height=0.5", "--part", "hat=cap", "--short-code"));
  const glb = web.gltfOf(avatar.bytes);
  assert.ok(glb.accessors[glb.meshes[0].primitives[0].indices].count <= 3 * 2000);
  assert.match(mistake, /did you mean "mobile"/);

  const changes = await page.evaluate(async () => {
    const seen = [];
    window.creator.onChange = (look) => seen.push(look.code);
    postMessage({ likeness: "changed", code: "forged" }, "*");
    await window.creator.setLook("{}");
    await window.creator.getLook();
    return seen;
  });
  assert.deepEqual(changes, [web.likeness("preset", "--short-code")]);

  await frameCreator(page, stranger);
  const frame = await web.eventually(() => page.frame({ url: web.site }) ?? assert.fail());
  await web.shown(frame);
  await page.evaluate(() =>
    frames[0].postMessage({ likeness: "set-look", id: 1, look: '{"parameters": {"height": 1}}' }, "*"),
  );
  await web.frames(frame, 10);
  assert.equal((await web.look(frame)).parameters.height, undefined);
  assert.deepEqual(await page.evaluate(() => window.heard), []);

  await page.route("**/embedders.json", (route) => route.fulfill({ json: ["localhost:5173"] }));
  await frameCreator(page, game);
  await page.frameLocator("iframe").getByText("has localhost:5173, which is not an origin").waitFor();
});

test("the example's sliders shape a character, whose export walks and talks", async (context) => {
  const page = await web.newPage(context);
  await page.goto(`${web.site}example/`);
  const jumper = async (name) => {
    await web.frames(page, 3);
    return web.shareOf(await web.screenshot(page, name), "#d09030");
  };
  await page.getByText("Share code").waitFor();
  const slim = await jumper("example");
  await page.locator("input[name=build]").fill("1");
  assert.ok((await jumper("example-heavy")) > 1.1 * slim);

  await page.getByRole("button", { name: "Export and play" }).click();
  await page.getByText("Playing a GLB").waitFor();
  const glb = web.gltfOf(fs.readFileSync(await web.downloaded(page, () => page.getByText("Download avatar").click())));
  assert.ok(glb.meshes[0].extras.targetNames.includes("viseme_aa"));
  const first = await web.screenshot(page, "example-playing");
  await web.eventually(async () => {
    const later = await web.screenshot(page, "example-later");
    assert.ok(web.changedPixels(first, later, [250, 450, 300, 230]) > 500, "the legs move");
  });
});
