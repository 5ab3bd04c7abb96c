// The tarball, installed in an empty project. The fixtures' own files and the native program say what to expect.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, fixtures, gltfOf, likeness as native, newPage, root, startServer } from "./browser.js";

const project = fs.mkdtempSync(`${os.tmpdir()}/likeness-`);
after(() => fs.rmSync(project, { recursive: true }));
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" }).trim();
fs.writeFileSync(`${project}/package.json`, '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", run("npm", "pack", "--silent", `${build}/web/npm`));
fs.writeFileSync(`${project}/entry.js`, 'export * from "likeness";');
const { loadLikeness, LikenessError } = await import(pathToFileURL(`${project}/entry.js`));

const likeness = await loadLikeness();
const share = `${build}/share/likeness`;
const read = (name) => fs.readFileSync(`${fixtures}/${name}`);
const puppet = () => likeness.loadModel(read("puppet.gltf"));

test("it lists what a file holds", () => {
  const model = puppet();
  assert.deepEqual(
    model.sliders.map(({ name, min }) => [name, min]),
    [
      ["age", 0],
      ["eye", -1],
      ["tall", 0],
      ["blink", 0],
    ],
  );
  assert.deepEqual(
    model.parts[0].choices.map(({ name }) => name),
    ["cone", "none"],
  );
  assert.deepEqual(
    model.nodes.map(({ parent }) => parent),
    [undefined, undefined, undefined, 2],
  );
  assert.equal(model.nodes[3].transform[13], 1);
  assert.deepEqual([model.materials[0].name, model.materials[0].baseColor], ["skin", [0.5, 0.25, 0.125, 1]]);
  assert.deepEqual(model.clips[1], { duration: 1, name: "lean" });
  const { positions, joints, uvs, primitives } = model.readMesh(0);
  assert.deepEqual([[...positions.slice(15)], joints[20], uvs], [[1, 2, 0], 1, undefined]);
  assert.deepEqual([...primitives[0].indices], [0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4]);
});

test("stored presets and codes give their look", () => {
  const model = puppet();
  const [look, other] = [model.createLook(), model.createLook()];
  assert.match(look.readPreset(read("version1/puppet.preset.json")).join(), /tail/);
  assert.deepEqual([look.getSlider("age"), look.getColor("skin"), look.getPart("hat")], [0.75, "#c68642", "cone"]);
  assert.equal(look.writeCode(), read("version1/puppet.code.txt").toString().trim());
  assert.equal(JSON.parse(look.writePreset()).parameters.tail, -0.25);
  other.readCode(look.writeCodeBytes());
  assert.equal(other.writeShortCode(), look.writeShortCode());
});

test("it blends, and says what to draw", () => {
  const model = puppet();
  const [look, blender, mesh] = [model.createLook(), model.createBlender(0), model.readMesh(0)];
  model.dispose();
  look.setSlider("tall", 1);
  look.setColor("skin", "#FF0000");
  look.setPart("hat", "cone");
  assert.deepEqual([blender.update(look.weightsOf(0)), blender.update(look.weightsOf(0))], [true, false]);
  assert.deepEqual(
    [...blender.vertices.slice(30)].map((value) => Math.round(value * 1e3) / 1e3 + 0),
    [1, 2.5, 0, 0, 0, 1],
  );
  assert.deepEqual([look.isVisible(1), look.baseColor(0)], [true, [1, 0, 0, 1]]);
  assert.deepEqual([...look.visibleIndices(0, mesh)[0]], [0, 1, 3, 0, 3, 2]);
});

test("mistakes are errors that name the cause", () => {
  const look = puppet().createLook();
  const fails = (action, code, message) =>
    assert.throws(
      action,
      (error) => error instanceof LikenessError && error.code === code && message.test(error.message),
    );
  fails(() => look.setSlider("eyes", 1), "unknown-name", /did you mean "eye"/);
  fails(() => look.setSlider("eye", undefined), "invalid-argument", /finite/);
  fails(() => look.setSlider(7, 1), "invalid-argument", /a name/);
  fails(() => look.setColor("skin", "red"), "invalid-argument", /#rrggbb/);
  fails(() => look.isVisible(0.5), "invalid-argument", /whole number/);
  fails(() => look.randomize({ seed: -1 }), "invalid-argument", /seed/);
  fails(() => look.sanitize(look), "invalid-argument", /likeness_rules/);
  fails(() => look.export({ profle: "mobile" }), "invalid-argument", /profle/);
  fails(() => likeness.loadModel(Buffer.from("glTF"), "cut.glb"), "malformed", /cut\.glb/);
  fails(() => likeness.loadModel({}), "invalid-argument", /ArrayBuffer/);
  fails(() => likeness.loadModel("hero.glb"), "invalid-argument", /contents/);
  fails(() => look.export({ clips: ["walk"] }), "invalid-argument", /not String/);
  fails(() => look.export({ face: "arkit" }), "invalid-argument", /must be an array/);
  fails(() => look.randomize(), "invalid-argument", /seed/);
  assert.match(likeness.loadModel(read("poster.gltf"), "poster.gltf", { readFile: () => null }).warnings[0], /paper/);
  const torn = new Error("the pak is torn");
  const readFile = () => {
    throw torn;
  };
  assert.throws(() => likeness.loadModel(read("poster.gltf"), "poster.gltf", { readFile }), torn);
  look.dispose();
  fails(() => look.getSlider("eye"), "invalid-argument", /disposed/);
});

test("the bundled character, with its add-ons or their stand-ins, gives the native program's people", async () => {
  const { standInFor } = await import("../tools/stand_in.js");
  const body = likeness.loadModel(fs.readFileSync(`${share}/character.glb`), "character.glb");
  const files = fs.readdirSync(`${share}/character.add-ons`).sort();
  const dressed = (change) =>
    body.with(
      ...files.map((name) => likeness.loadAddOn(change(fs.readFileSync(`${share}/character.add-ons/${name}`)), name)),
    );
  const [model, sketch] = [dressed((bytes) => bytes), dressed(standInFor)];
  assert.deepEqual(
    [sketch.sliders, sketch.colors, sketch.parts, sketch.warnings],
    [model.sliders, model.colors, model.parts, []],
  );

  const rules = likeness.loadRules(fs.readFileSync(`${root}/rules/guards.json`));
  native(
    "random",
    "--seed",
    "18446744073709551615",
    "--count",
    "20",
    "--rules",
    `${root}/rules/guards.json`,
    "-o",
    `${project}/guards`,
  );
  const stored = fs
    .readdirSync(`${project}/guards`)
    .sort()
    .map((name) => `${project}/guards/${name}`);
  const looks = [model.createLook(), sketch.createLook()];
  stored.forEach((file, index) => {
    const { parameters, colors, parts } = JSON.parse(fs.readFileSync(file, "utf8"));
    for (const start of looks) {
      const look = start.copyTo(start === looks[0] ? model : sketch);
      look.randomize({ seed: 2n ** 64n - 1n, index, rules });
      const drawn = JSON.parse(look.writePreset());
      assert.deepEqual([drawn.parameters, drawn.colors, drawn.parts], [parameters, colors, parts]);
      assert.deepEqual(look.sanitize(rules), []);
      if (index < 2) assert.equal(look.writeShortCode(), native("preset", "--preset", file, "--short-code"));
    }
  });

  const [look] = looks;
  look.readPreset(fs.readFileSync(stored[0]));
  const child = look.childWith(look, { seed: 1 });
  assert.equal(child.getColor("skin"), look.getColor("skin"));
  const glb = gltfOf(look.export({ profile: "mobile", rig: "mixamo", clips: [look.libraryClip("walk")] }).bytes);
  assert.ok(glb.accessors[glb.meshes[0].primitives[0].indices].count <= 3 * 7500);
  assert.ok(
    glb.meshes[0].extras.targetNames.includes("viseme_aa") && glb.animations.some(({ name }) => name === "walk"),
  );
  const vrm = gltfOf(
    look.export({ format: "vrm", profile: "crowd", meta: { name: "Zoë", authors: ["A", "B"] } }).bytes,
  );
  assert.deepEqual([vrm.extensions.VRMC_vrm.meta.name, vrm.extensions.VRMC_vrm.meta.authors], ["Zoë", ["A", "B"]]);
});

test("the README's example runs, and its types refuse a wrong call", () => {
  const example = /```js\n(.*?)```/s.exec(fs.readFileSync(`${project}/node_modules/likeness/README.md`, "utf8"))[1];
  fs.writeFileSync(`${project}/readme.js`, example);
  fs.symlinkSync(`${share}/character.glb`, `${project}/character.glb`);
  assert.match(run("node", "readme.js"), /^lk2_/);
  assert.equal(gltfOf(fs.readFileSync(`${project}/avatar.glb`)).meshes.length, 1);

  fs.writeFileSync(
    `${project}/typed.ts`,
    `import { loadLikeness, type Look } from "likeness";
     import { EmbeddedCreator } from "likeness/embed";
     const look: Look = (await loadLikeness()).loadModel("").createLook();
     const warnings: string[] = await new EmbeddedCreator(document.createElement("iframe"), "").setLook(look.writeCode());
     // @ts-expect-error
     look.export({ profile: "huge", keep: warnings });`,
  );
  run(
    `${root}/web/node_modules/.bin/tsc`,
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "typed.ts",
  );
});

test("it runs in a browser's worker", async (context) => {
  fs.writeFileSync(`${project}/index.html`, '<link rel="icon" href="data:,">');
  fs.writeFileSync(`${project}/puppet.gltf`, read("puppet.gltf"));
  fs.writeFileSync(
    `${project}/worker.js`,
    `import { loadLikeness } from "./node_modules/likeness/index.js";
     const model = (await loadLikeness()).loadModel(await (await fetch("puppet.gltf")).arrayBuffer());
     postMessage(model.createLook().getSlider("age"));`,
  );
  const page = await newPage(context);
  await page.goto(await startServer(project));
  const age = await page.evaluate(
    () =>
      new Promise((resolve, reject) => {
        Object.assign(new Worker("worker.js", { type: "module" }), {
          onmessage: ({ data }) => resolve(data),
          onerror: reject,
        });
      }),
  );
  assert.equal(age, 0.25);
});
