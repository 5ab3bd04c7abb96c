// Downloads the creator, and joins it to the page.
import { element, messageOf, showFailure, showNotice, showProgress, uncover } from "./cover.js";
import { Creator } from "./creator.js";
import { download, downloadJson, type Manifest } from "./download.js";
import { Embedder } from "./embedder.js";
import * as folders from "./files.js";
import { Items } from "./items.js";
import { Keyboard } from "./keyboard.js";
import { Pointer, pointOf } from "./pointer.js";
import instantiate, { type Page } from "./program.js";
import { readWork, StoredFolder, writeWork } from "./storage.js";

const canvas = element("view", HTMLCanvasElement);
const stopped = "The creator has stopped, perhaps for lack of memory. Your work is kept.";

function checkBrowser(): void {
  if (canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false }) === null) {
    throw new Error(
      "The creator needs WebGL 2, which this browser lacks or has turned off. Try a current Chrome, Edge, Firefox or Safari.",
    );
  }
  if (!("DecompressionStream" in window && "WebAssembly" in window && "Exception" in WebAssembly)) {
    throw new Error("This browser is too old for the creator. Try a current Chrome, Edge, Firefox or Safari.");
  }
}

async function downloadAll(manifest: Manifest): Promise<Uint8Array[]> {
  const files = [manifest.program, manifest.character, manifest.bundle];
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  let received = 0;
  const count = (bytes: number): void => {
    received += bytes;
    showProgress((0.9 * received) / total, `Downloading: ${megabytes(received)} of ${megabytes(total)} MB`);
  };
  return Promise.all(files.map((file) => download(file, count)));
}

function fillWindow(creator: Creator): void {
  const fit = (): void => {
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
    creator.resize(canvas.width, canvas.height, devicePixelRatio);
  };
  // Moving to another screen changes the density, and need not change the size.
  const watchDensity = (): void => {
    fit();
    matchMedia(`(resolution: ${devicePixelRatio.toString()}dppx)`).addEventListener("change", watchDensity, {
      once: true,
    });
  };
  addEventListener("resize", fit);
  watchDensity();
}

/** The share code in the page's address, if it has one. */
function linkedCode(): string | undefined {
  return /lk\d_[\w-]*/.exec(location.hash)?.[0];
}

function openLink(creator: Creator): void {
  const code = linkedCode();
  if (code === undefined || !creator.isReady) return;
  // Or a reload would put the link's look over later work.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    creator.setLook(code, true);
  } catch (error) {
    showNotice(`This link cannot be opened: ${messageOf(error)}`);
  }
}

async function run(): Promise<void> {
  checkBrowser();
  const embedder = new Embedder();
  const [manifest] = await Promise.all([downloadJson<Manifest>("manifest.json"), embedder.listen()]);
  const [wasmBinary = new Uint8Array(), character = wasmBinary, bundle] = await downloadAll(manifest);
  showProgress(0.9, "Opening the character…");

  const items = new Items(manifest.items);
  const page: Page = {
    setTitle: (title) => (document.title = title),
    setCursor: (name) => (canvas.style.cursor = name),
    wantText: (wanted) => {
      keyboard.wantText(wanted);
    },
    writeClipboard: (text) => {
      keyboard.writeClipboard(text);
    },
    readClipboard: () => keyboard.readClipboard(),
    chooseFiles: (extensions) => {
      folders.chooseFiles(creator, extensions);
    },
    withoutFolders: folders.withoutFolders,
    hasItem: (part, choice) => items.has(part, choice),
    takeItems: () =>
      items.take((name, bytes) => {
        install(`character.add-ons/${name}`, bytes);
      }),
    showsLook(model, preset, code) {
      writeWork(model, preset);
      embedder.lookChanged({ preset, code });
    },
    answer: (text) => (creator.answer = text),
  };
  const creator: Creator = new Creator(
    await instantiate({ page, canvas, wasmBinary, onAbort: showFailure.bind(null, stopped) }),
  );
  const keyboard = new Keyboard(creator, canvas, element("keys", HTMLTextAreaElement));
  const { files } = creator;
  const install = (path: string, bytes: Uint8Array): void => {
    folders.writeFile(files, `${folders.bundledFolder}/${path}`, bytes);
  };
  install("character.glb", character);
  for (const [path, base64] of Object.entries(JSON.parse(new TextDecoder().decode(bundle)) as Record<string, string>)) {
    install(
      path,
      Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
    );
  }
  files.mkdirTree(folders.userFolder);
  files.mkdirTree(folders.downloadsFolder);
  files.chdir(folders.downloadsFolder);

  const work = readWork();
  const stored = new StoredFolder(files);
  await stored.restore(work.model);
  // A link is a look of the bundled character.
  const model =
    linkedCode() === undefined && folders.filesBelow(files, folders.userFolder).includes(work.model) ? work.model : "";
  creator.start(model, work.presets[model] ?? "");
  fillWindow(creator);
  const pointer = new Pointer(creator, canvas, keyboard.focus.bind(keyboard));
  folders.acceptDrops(creator, pointOf.bind(null, canvas));
  canvas.addEventListener("webglcontextlost", () => {
    showFailure("The browser has reset its graphics. Your work is kept.");
  });
  setInterval(stored.saveChanges.bind(stored), 300);
  addEventListener("pagehide", stored.saveChanges.bind(stored));

  const frame = (now: number): void => {
    try {
      pointer.glide(now);
      openLink(creator);
      embedder.answerNext(creator);
      creator.step();
      folders.deliverSavedFiles(files, embedder.fileSaved.bind(embedder));
      if ((creator.isReady && linkedCode() === undefined) || creator.hasFailedToOpen) uncover();
      requestAnimationFrame(frame);
    } catch (error) {
      showFailure(stopped);
      throw error;
    }
  };
  requestAnimationFrame(frame);
}

run().catch((error: unknown) => {
  showFailure(messageOf(error));
});
