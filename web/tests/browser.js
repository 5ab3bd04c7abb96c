// Chromium on the built site, which is served from a sub-folder with no special headers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "../tools/serve.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const build = process.env.LIKENESS_BUILD ?? `${root}/build`;
export const fixtures = `${root}/tests/fixtures`;
export const shots = `${build}/web/screenshots`;
fs.mkdirSync(shots, { recursive: true });

/** The native program, which says what the browser must give. */
export function likeness(...words) {
  return execFileSync(`${build}/bin/likeness`, words, { encoding: "utf8", maxBuffer: 1e8, stdio: "pipe" }).trim();
}

export async function startServer(folder = `${build}/web`) {
  const { server, origin } = await serve(folder, 0);
  server.unref();
  return origin;
}

export const origin = await startServer();
export const site = `${origin}/site/`;

const executablePath = process.env.PATH.split(path.delimiter)
  .map((folder) => path.join(folder, "chromium"))
  .find((file) => fs.existsSync(file));
const browser = await chromium.launch({
  executablePath,
  args: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader", "--disable-background-networking"],
});
after(() => browser.close());

export const desktop = { viewport: { width: 1100, height: 700 } };
export const phone = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** A fresh profile. The test fails on a script's error, a WebGL error, or a request to anywhere but loopback. */
export async function newPage(test, device = desktop) {
  const context = await browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
  context.setDefaultTimeout(180_000);
  const page = await context.newPage();
  const problems = [];
  page.requested = [];
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => /GL_INVALID|WebGL: /.test(message.text()) && problems.push(message.text()));
  page.on("request", (request) => page.requested.push(request.url()));
  test.after(async () => {
    await page.screenshot({ path: `${shots}/last.png` }).catch(() => {});
    await context.close();
    assert.deepEqual(problems, []);
    assert.deepEqual(
      page.requested.filter((url) => !/^(blob:)?http:\/\/127\.0\.0\.1:/.test(url)),
      [],
    );
  });
  return page;
}

export function frames(page, count = 6) {
  return page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

export async function shown(page) {
  await page.locator("#cover").waitFor({ state: "hidden" });
  await frames(page);
}

export async function openCreator(test, device = desktop, fragment = "") {
  const page = await newPage(test, device);
  await page.goto(site + fragment);
  await shown(page);
  return page;
}

/** The preset that the page would restore. */
export function look(page) {
  return page.evaluate(() => {
    const { model, presets } = JSON.parse(localStorage.getItem("likeness:/site/"));
    return { model, ...JSON.parse(presets[model]) };
  });
}

export async function eventually(check) {
  for (const deadline = Date.now() + 90_000; ; await new Promise((resolve) => setTimeout(resolve, 200))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export async function click(page, x, y) {
  await page.mouse.click(x, y);
  await frames(page);
}

export async function press(page, keys) {
  await page.keyboard.press(keys);
  await frames(page);
}

export async function drag(page, [x, y], [toX, toY]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await frames(page, 3);
  await page.mouse.move(toX, toY, { steps: 3 });
  await frames(page, 3);
  await page.mouse.up();
  await frames(page);
}

/** Saves what `action` downloads, and returns its path. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const file = `${shots}/${download.suggestedFilename()}`;
  await download.saveAs(file);
  return file;
}

export function gltfOf(bytes) {
  const glb = Buffer.from(bytes);
  assert.equal(glb.toString("latin1", 0, 4), "glTF");
  return JSON.parse(glb.toString("utf8", 20, 20 + glb.readUInt32LE(12)));
}

export async function screenshot(page, name) {
  await page.screenshot({ path: `${shots}/${name}.png` });
  return `${shots}/${name}.png`;
}

/** How many colours a part of a picture has, by ImageMagick: a few for a blank, and thousands for a character. */
export function colorsIn(picture, [x, y, width, height]) {
  return Number(execFileSync("convert", [picture, "-crop", `${width}x${height}+${x}+${y}`, "-format", "%k", "info:"]));
}

/** The share of a picture that is about that colour. */
export function shareOf(picture, color) {
  const mask = ["-fuzz", "18%", "-fill", "black", "+opaque", color, "-fill", "white", "-opaque", color];
  return Number(execFileSync("convert", [picture, ...mask, "-format", "%[fx:mean]", "info:"]));
}

export function changedPixels(first, second, [x, y, width, height]) {
  const difference = [
    "-compose",
    "difference",
    "-composite",
    "-crop",
    `${width}x${height}+${x}+${y}`,
    "-threshold",
    "10%",
  ];
  return Number(execFileSync("convert", [first, second, ...difference, "-format", "%[fx:mean*w*h]", "info:"]));
}
