// HTML sliders shape a character. It is then exported as a plain GLB, which three.js alone makes walk and talk.
import { loadLikeness } from "likeness";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Preview } from "./preview.js";

const find = (selector: string): HTMLElement => document.querySelector(selector) ?? document.body;
const say = (text: string): void => void (find("#status").textContent = text);
addEventListener("error", (event) => {
  say(event.message);
});
addEventListener("unhandledrejection", (event) => {
  say(String(event.reason));
});

// Any glTF will do. This is the creator's own, which the site keeps gzipped.
async function downloadCharacter(): Promise<ArrayBuffer> {
  const manifest = (await (await fetch("../manifest.json")).json()) as { character: { url: string } };
  const { body } = await fetch(`../${manifest.character.url}`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

const [likeness, character] = await Promise.all([loadLikeness(), downloadCharacter()]);
const model = likeness.loadModel(character, "character.glb");
const look = model.createLook();

const renderer = new THREE.WebGLRenderer({ antialias: true });
const camera = new THREE.PerspectiveCamera(30);
const scene = new THREE.Scene();
const sun = new THREE.DirectionalLight("#fff4e6", 2.2);
const preview = new Preview(model);
find("#stage").append(renderer.domElement);
scene.background = new THREE.Color("#cdd8df");
scene.add(preview, sun, new THREE.HemisphereLight("#ffffff", "#8c8074", 1.8));
sun.position.set(1, 2, 3);
camera.position.set(1.2, 1.3, 3.9);
const orbit = new OrbitControls(camera, renderer.domElement);
orbit.target.set(0, 0.95, 0);
orbit.update();
new ResizeObserver(() => {
  const { clientWidth, clientHeight } = find("#stage");
  renderer.setSize(clientWidth * devicePixelRatio, clientHeight * devicePixelRatio, false);
  camera.aspect = clientWidth / clientHeight;
  camera.updateProjectionMatrix();
}).observe(find("#stage"));

let avatar: { root: THREE.Object3D; mixer: THREE.AnimationMixer } | undefined;

function edit(redress: boolean): void {
  avatar?.root.removeFromParent();
  avatar = undefined;
  preview.visible = true;
  preview.show(look, redress);
  find("#download").hidden = true;
  say(`Share code: ${look.writeShortCode()}`);
}

function drawControls(): void {
  const labelled = (text: string, control: HTMLElement): HTMLElement => {
    const label = document.createElement("label");
    label.append(text, control);
    return label;
  };
  const names = ["gender", "age", "height", "build", "eye", "nose"];
  const sliders = model.sliders
    .filter(({ name }) => names.includes(name))
    .map(({ name, label, min, max }) => {
      const input = Object.assign(document.createElement("input"), { type: "range", name, min, max, step: 0.01 });
      input.valueAsNumber = look.getSlider(name);
      input.oninput = () => {
        look.setSlider(name, input.valueAsNumber);
        edit(false);
      };
      return labelled(label, input);
    });
  const parts = model.parts
    .filter(({ name }) => name === "hair")
    .map(({ name, label, choices }) => {
      const select = document.createElement("select");
      select.append(...choices.map((choice) => new Option(choice.label, choice.name)));
      select.value = look.getPart(name);
      select.onchange = () => {
        look.setPart(name, select.value);
        edit(true);
      };
      return labelled(label, select);
    });
  find("#controls").replaceChildren(...sliders, ...parts);
}

async function exportAndPlay(): Promise<void> {
  say("Exporting…");
  await new Promise((resolve) => setTimeout(resolve, 50));
  const walk = look.libraryClip("walk");
  const { bytes, warnings } = look.export({ profile: "desktop", clips: [walk] });
  walk.dispose();

  const gltf = await new GLTFLoader().parseAsync(bytes.buffer, "");
  avatar?.root.removeFromParent();
  avatar = { root: gltf.scene, mixer: new THREE.AnimationMixer(gltf.scene) };
  for (const clip of gltf.animations.filter(({ name }) => name === "walk")) avatar.mixer.clipAction(clip).play();
  scene.add(gltf.scene);
  preview.visible = false;
  Object.assign(find("#download"), { hidden: false, href: URL.createObjectURL(new Blob([bytes])) });
  say(`Playing a GLB of ${(bytes.length / 1e6).toFixed(1)} MB.`);
  for (const warning of warnings) console.warn(warning);
}

/** Lip sync would set the same standard names from speech. */
function talk(root: THREE.Object3D, seconds: number): void {
  const visemes = ["viseme_aa", "viseme_PP", "viseme_E", "viseme_O", "viseme_SS", "viseme_U"];
  const spoken = (seconds * 5) % visemes.length;
  root.traverse((object) => {
    const { morphTargetDictionary: targets, morphTargetInfluences: weights } = object as Partial<THREE.Mesh>;
    visemes.forEach((name, index) => {
      const [target, away] = [targets?.[name], Math.abs(spoken - index)];
      if (weights && target !== undefined) weights[target] = Math.max(0, 1 - Math.min(away, visemes.length - away));
    });
  });
}

find("#random").onclick = () => {
  look.randomize({ seed: Date.now() });
  drawControls();
  edit(true);
};
find("#export").onclick = () => void exportAndPlay();
find("fieldset").removeAttribute("disabled");
drawControls();
edit(true);
renderer.setAnimationLoop((milliseconds) => {
  if (avatar) {
    avatar.mixer.setTime(milliseconds / 1000);
    talk(avatar.root, milliseconds / 1000);
  }
  renderer.render(scene, camera);
});
