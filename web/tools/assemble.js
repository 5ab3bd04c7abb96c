// usage: node assemble.js BUILD_FOLDER
// Lays out BUILD_FOLDER/web/site and BUILD_FOLDER/web/npm from what the compilers and the native build have made.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { choicesOf, standInFor } from "./stand_in.js";

const web = fileURLToPath(new URL("..", import.meta.url));
const build = path.resolve(process.argv[2] ?? "build");
const [compiled, wasm, share] = [`${build}/web/compiled`, `${build}/web/wasm`, `${build}/share/likeness`];
const [site, npm] = [`${build}/web/site`, `${build}/web/npm`];

/** @param {string} from @param {string} to @param {RegExp} [wanted] of the files in a folder */
function copy(from, to, wanted = /./) {
  fs.cpSync(from, to, { recursive: true, filter: (file) => fs.statSync(file).isDirectory() || wanted.test(file) });
}

/**
 * Its extension is not .gz, which some servers would unpack on the way. Its name changes with it, for caches.
 * @param {string} name @param {Buffer} bytes
 */
function publish(name, bytes) {
  const zipped = gzipSync(bytes, { level: 9 });
  const url = `data/${name}.${createHash("sha256").update(zipped).digest("hex").slice(0, 8)}.bin`;
  fs.writeFileSync(`${site}/${url}`, zipped);
  return { url, size: zipped.length };
}

/** @param {string} folder */
function copyLicenses(folder) {
  copy(`${web}/../LICENSE`, `${folder}/LICENSE`);
  copy(`${wasm}/licenses`, `${folder}/licenses`);
}

function assemblePackage() {
  copy(`${compiled}/package/src`, npm);
  copy(`${wasm}/bin/likeness.js`, `${npm}/wasm.js`);
  copy(`${wasm}/bin/likeness.wasm`, `${npm}/likeness.wasm`);
  for (const file of ["package.json", "README.md"]) copy(`${web}/package/${file}`, `${npm}/${file}`);
  copy(`${web}/package/src/wasm.d.ts`, `${npm}/wasm.d.ts`);
  copyLicenses(npm);
}

function assembleCreator() {
  fs.mkdirSync(`${site}/data`, { recursive: true });
  copy(`${web}/site`, site, /\.(html|css|svg|json)$/);
  copy(`${compiled}/site`, `${site}/site`, /\.js$/);
  copy(`${wasm}/bin/program.js`, `${site}/site/program.js`);
  copy(`${npm}/embed.js`, `${site}/embed.js`);
  copyLicenses(site);
  copy("/usr/share/common-licenses/Apache-2.0", `${site}/licenses/open-sans.txt`);

  /** @type {Record<string, string>} */
  const bundle = {};
  for (const file of ["OpenSans-Regular.ttf", ...fs.readdirSync(`${share}/presets`).map((name) => `presets/${name}`)]) {
    bundle[file] = fs.readFileSync(`${share}/${file}`, "base64");
  }
  const items = fs
    .readdirSync(`${share}/character.add-ons`)
    .sort()
    .map((name) => {
      const glb = fs.readFileSync(`${share}/character.add-ons/${name}`);
      bundle[`character.add-ons/${name}`] = standInFor(glb).toString("base64");
      return { name, choices: choicesOf(glb), ...publish(name, glb) };
    });
  const manifest = {
    program: publish("program.wasm", fs.readFileSync(`${wasm}/bin/program.wasm`)),
    character: publish("character.glb", fs.readFileSync(`${share}/character.glb`)),
    bundle: publish("bundle.json", Buffer.from(JSON.stringify(bundle))),
    items,
  };
  fs.writeFileSync(`${site}/manifest.json`, JSON.stringify(manifest));
}

/** It has the package and three.js beside it, as a bundler would put them, and shares the creator's character. */
function assembleExample() {
  const [example, three] = [`${site}/example`, `${web}/node_modules/three`];
  copy(`${web}/example`, example, /\.html$/);
  copy(`${compiled}/example`, example, /\.js$/);
  copy(npm, `${example}/likeness`, /\.(js|wasm)$/);
  const addOns = ["loaders/GLTFLoader.js", "utils/BufferGeometryUtils.js", "controls/OrbitControls.js"];
  for (const file of ["LICENSE", "build/three.module.min.js", "build/three.core.min.js"]) {
    copy(`${three}/${file}`, `${example}/three/${path.basename(file)}`);
  }
  for (const file of addOns) copy(`${three}/examples/jsm/${file}`, `${example}/three/addons/${file}`);
}

for (const folder of [site, npm]) fs.rmSync(folder, { recursive: true, force: true });
assemblePackage();
assembleCreator();
assembleExample();
