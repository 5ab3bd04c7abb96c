// The creator with a mouse and a keyboard. The places are those of a window of 1100 by 700.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import * as web from "./browser.js";

const { click, drag, eventually, look, press } = web;
const view = [0, 80, 700, 590];
const tabs = { shape: [760, 88], style: [853, 88], presets: [947, 88] };
const items = (page) => page.requested.filter((url) => /\/data\/\w+-/.test(url));
const sliderIs = (page, name, value) =>
  eventually(async () => assert.equal((await look(page)).parameters[name], value));

async function drop(page, file, [x, y]) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [file].flat(), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x, y, data });
}

/** The idle clip makes every frame draw, which is slow with no GPU. */
async function openPaused(context, fragment) {
  const page = await web.openCreator(context, web.desktop, fragment);
  await press(page, "p");
  return page;
}

test("a first visit is within its budget, and every edit can be undone and survives a reload", async (context) => {
  const page = await openPaused(context);
  const size = (file) => fs.statSync(file).size;
  const loaded = page.requested.map((url) => new URL(url).pathname.replace(/\/$/, "/index.html"));
  const first = loaded.reduce((sum, file) => sum + size(`${web.build}/web${file}`), 0);
  const whole = Number(execFileSync("du", ["-sb", `${web.build}/web/site`], { encoding: "utf8" }).split("\t")[0]);
  context.diagnostic(`${first} bytes before the first character, and ${whole} in all`);
  assert.ok(first < 12e6 && whole < 30e6);
  assert.deepEqual(items(page), []);
  assert.ok(web.colorsIn(await web.screenshot(page, "desktop"), view) > 3000);

  await click(page, 780, 193);
  await drag(page, [896, 405], [1090, 405]);
  await sliderIs(page, "height", 1);
  await press(page, "Control+z");
  await sliderIs(page, "height", undefined);
  const before = (await look(page)).parameters;
  await press(page, "2");
  await web.frames(page, 20);
  await drag(page, [352, 330], [400, 330]);
  await eventually(async () => assert.notDeepEqual((await look(page)).parameters, before));

  await click(page, ...tabs.style);
  await web.frames(page, 30);
  assert.ok(items(page).length > 0 && items(page).every((url) => url.includes("/hair-")));
  await click(page, 867, 476);
  await eventually(async () => assert.equal((await look(page)).parts.hair, "afro"));
  await web.frames(page, 20);
  await web.screenshot(page, "desktop-wardrobe");

  await click(page, ...tabs.presets);
  await click(page, 840, 158);
  await page.keyboard.type("Zoë 1");
  await click(page, 1035, 158);
  const made = await look(page);
  await page.reload();
  await web.shown(page);
  assert.deepEqual(await look(page), made);
  await press(page, "p");
  await click(page, 1028, 52);
  await eventually(async () => assert.equal((await look(page)).parts.hair, "bob"));
  await click(page, ...tabs.presets);
  await click(page, 770, 260);
  await eventually(async () => assert.deepEqual(await look(page), { ...made, name: "Zoë 1" }));
});

test("a link opens its look, which is copied, pasted and downloaded as the native program would", async (context) => {
  const code = web.likeness("preset", "--preset", `${web.root}/presets/grukk.json`, "--short-code");
  const page = await openPaused(context, `#${code}`);
  const expected = JSON.parse(web.likeness("preset", "--preset", code));
  assert.equal(page.url(), web.site);
  await web.screenshot(page, "desktop-link");

  const preset = JSON.parse(fs.readFileSync(await web.downloaded(page, () => press(page, "Control+s")), "utf8"));
  assert.deepEqual(
    [preset.parameters, preset.colors, preset.parts],
    [expected.parameters, expected.colors, expected.parts],
  );
  await press(page, "Control+c");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), code);

  await press(page, "Control+p");
  const picture = await web.downloaded(page, () => press(page, "Enter"));
  assert.ok(web.colorsIn(picture, [0, 0, 1200, 1600]) > 10_000);
  await press(page, "Control+g");
  await web.frames(page, 10);
  await web.screenshot(page, "desktop-export");
  const glb = web.gltfOf(fs.readFileSync(await web.downloaded(page, () => press(page, "Enter"))));
  assert.ok(glb.animations.some(({ name }) => name === "walk") && glb.meshes[0].extras.targetNames.includes("jawOpen"));
  await press(page, "Control+g");
  await click(page, 850, 202);
  await web.frames(page, 10);
  const vrm = await web.downloaded(page, () => press(page, "Enter"));
  assert.ok(vrm.endsWith(".vrm") && web.gltfOf(fs.readFileSync(vrm)).extensions.VRMC_vrm.humanoid);

  const copy = (...state) =>
    page.evaluate((text) => navigator.clipboard.writeText(text), web.likeness("preset", ...state, "--code"));
  await copy("--set", "height=0.25");
  await press(page, "Control+v");
  await sliderIs(page, "height", 0.25);
  await copy("--set", "height=-0.5");
  await click(page, ...tabs.presets);
  await click(page, 996, 123);
  await sliderIs(page, "height", -0.5);
  await web.screenshot(page, "desktop-pasted");

  // A stranger's link cannot make a giant, and a broken one loses nothing.
  await page.goto(`${web.site}#${web.likeness("preset", "--set", "height=50", "--code")}`);
  await sliderIs(page, "height", 1);
  await page.goto(`${web.site}#${code.slice(0, 30)}`);
  await page.getByText("This link cannot be opened").waitFor();
  await sliderIs(page, "height", 1);
});

test("the user's own files open from the picker and from a drop, and a model survives a reload", async (context) => {
  const page = await openPaused(context);
  const decal = `${web.shots}/star.png`;
  execFileSync("convert", ["-size", "64x64", "xc:magenta", decal]);
  await drop(page, decal, [352, 290]);
  await eventually(async () => assert.equal((await look(page)).parts.decal_star, "star"));
  await web.frames(page, 10);
  assert.ok(web.shareOf(await web.screenshot(page, "desktop-decal"), "#e020e0") > 0);
  await page.reload();
  await web.shown(page);
  assert.equal((await look(page)).parts.decal_star, "star");
  await press(page, "p");
  await click(page, 26, 15);
  await click(page, 120, 198);
  await press(page, "Enter");
  await web.frames(page, 20);
  assert.equal(web.shareOf(await web.screenshot(page, "desktop-no-decal"), "#e020e0"), 0);
  await web.downloaded(page, () => press(page, "Control+s"));

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Control+o")]);
  await chooser.setFiles(`${web.fixtures}/puppet.gltf`);
  await eventually(async () => assert.match(await page.title(), /puppet\.gltf/));
  await drop(page, `${web.fixtures}/version1/puppet.preset.json`, [300, 300]);
  await sliderIs(page, "age", 0.75);
  await page.reload();
  await web.shown(page);
  assert.match(await page.title(), /puppet\.gltf/);
  await sliderIs(page, "age", 0.75);
});

test("work that an earlier release kept is restored", async (context) => {
  const page = await web.newPage(context);
  const kept = fs.readFileSync(`${web.fixtures}/version2/web-work.json`, "utf8");
  await page.addInitScript((work) => localStorage.setItem("likeness:/site/", work), kept);
  await page.goto(web.site);
  await web.shown(page);
  const { parameters, parts } = await look(page);
  assert.deepEqual([parameters.height, parts.hat, parts.hair], [0.75, "beanie", "bob"]);
});

test("a failed download and a browser with no WebGL 2 get plain messages", async (context) => {
  const page = await web.newPage(context);
  await page.route("**/data/character.*", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.route("**/data/hair-afro.*", (route) => route.abort(), { times: 1 });
  await page.goto(`${web.site}#${web.likeness("preset", "--part", "hair=afro", "--code")}`);
  await page.getByText("The download of character.glb failed").waitFor();
  await web.screenshot(page, "failed-download");
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByText("The download of hair-afro.glb failed").waitFor();
  await web.shown(page);
  assert.equal(items(page).length, 2);

  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.reload();
  await page.getByText("needs WebGL 2").waitFor();
});
