// Files between the user and the program's memory.
import { messageOf, showNotice } from "./cover.js";
import type { Creator, Point } from "./creator.js";
import type { FileSystem } from "./program.js";

// As app/platform/web/host.cpp has them.
export const bundledFolder = "/likeness/share/likeness";
export const userFolder = "/user";
export const uploadsFolder = `${userFolder}/uploads`;
/** The program's working folder. Whatever it saves there is downloaded. */
export const downloadsFolder = "/downloads";

const largestFile = 2 ** 30;
/** Of several files, these are opened, and the rest are taken to be their buffers, images and controls. */
const leading = /\.(glb|gltf|vrm|vrma|likeness)$/i;

/** Also mends advice that is meant for a disk. */
export function withoutFolders(message: string): string {
  const folders = `(${uploadsFolder}/\\w+|${userFolder}(/presets|/add-ons/[^/]+)?|${bundledFolder})/`;
  return message
    .replace(new RegExp(folders, "g"), "")
    .replace("keep it with the model", "choose or drop it together with the model");
}

export function writeFile(files: FileSystem, path: string, bytes: Uint8Array): void {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, bytes, { canOwn: true });
}

export function filesBelow(files: FileSystem, folder: string): string[] {
  return files
    .readdir(folder)
    .filter((name) => name !== "." && name !== "..")
    .map((name) => `${folder}/${name}`)
    .flatMap((path) => (files.isDir(files.stat(path).mode) ? filesBelow(files, path) : [path]));
}

/** Downloads what the program has saved since the last call. */
export function deliverSavedFiles(
  files: FileSystem,
  onSave: (name: string, bytes: Uint8Array<ArrayBuffer>) => void,
): void {
  for (const path of filesBelow(files, downloadsFolder)) {
    const bytes = files.readFile(path);
    files.unlink(path);
    const link = document.createElement("a");
    link.download = path.slice(path.lastIndexOf("/") + 1);
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.click();
    setTimeout(URL.revokeObjectURL.bind(URL, link.href), 60_000);
    onSave(link.download, bytes);
  }
}

/** Copies them into a folder of their own, and returns the paths of those to open. */
async function upload(files: FileSystem, given: [path: string, file: File][]): Promise<string[]> {
  const folder = `${uploadsFolder}/${Date.now().toString(36)}`;
  const paths: string[] = [];
  for (const [path, file] of given.filter(([name]) => !/(^|\/)(\.|__MACOSX)/.test(name))) {
    if (file.size > largestFile) throw new Error(`${file.name} is larger than the limit of 1024 MiB.`);
    writeFile(files, `${folder}/${path}`, new Uint8Array(await file.arrayBuffer()));
    paths.push(`${folder}/${path}`);
  }
  const models = paths.filter((path) => leading.test(path) && !path.includes(".add-ons/"));
  return models.length > 0 ? models : paths;
}

async function filesOf(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, File][] = [];
  // A folder is read in batches, until one is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesOf))).flat());
  }
}

function report(error: unknown): void {
  showNotice(messageOf(error));
}

export function chooseFiles(creator: Creator, extensions: string): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = extensions.includes(".gltf");
  // A phone's picker greys out the kinds that it does not know.
  if (!matchMedia("(pointer: coarse)").matches) {
    input.accept = input.multiple ? `${extensions},.bin,.json,.png,.jpg,.jpeg,.webp` : extensions;
  }
  input.addEventListener("change", () => {
    const chosen = Array.from(input.files ?? [], (file): [string, File] => [file.name, file]);
    upload(creator.files, chosen).then(([first]) => {
      if (first !== undefined) creator.choose(first);
    }, report);
  });
  input.click();
}

export function acceptDrops(creator: Creator, pointOf: (event: MouseEvent) => Point): void {
  addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    const dropped = Array.from(event.dataTransfer?.items ?? [], async (item): Promise<[string, File][]> => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) return filesOf(entry);
      return file === null ? [] : [[file.name, file]];
    });
    Promise.all(dropped)
      .then((lists) => upload(creator.files, lists.flat()))
      .then((paths) => {
        for (const path of paths) creator.drop(path, pointOf(event));
      }, report);
  });
}
