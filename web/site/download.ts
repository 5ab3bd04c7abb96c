// The site's own files. They are gzipped at rest, so that no server needs to be set up for it.

/** As build.mjs writes it. */
export interface Download {
  url: string;
  /** As it is sent. */
  size: number;
}

export interface Item extends Download {
  /** Of the add-on's file. */
  name: string;
  choices: [part: string, choice: string][];
}

export interface Manifest {
  program: Download;
  character: Download;
  /** Small files as one JSON object, from path to base64: the font, presets, and a stand-in for each item. */
  bundle: Download;
  items: Item[];
}

async function request(url: string, cache: RequestCache): Promise<Response> {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`the server said ${response.status.toString()}`);
  return response;
}

function failure(url: string, cause: unknown): Error {
  const name = url.replace(/^.*\/|\.\w+\.bin$/g, "");
  return new Error(`The download of ${name} failed. Check your connection, and try again.`, { cause });
}

export async function downloadJson<T>(url: string): Promise<T> {
  try {
    return (await (await request(url, "no-cache")).json()) as T;
  } catch (error) {
    throw failure(url, error);
  }
}

export async function download(file: Download, onBytes?: (count: number) => void): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
      transform(chunk, next) {
        onBytes?.(chunk.length);
        next.enqueue(chunk);
      },
    });
    const body = (await request(file.url, "default")).body ?? new Blob().stream();
    const unpacked = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(unpacked).arrayBuffer());
  } catch (error) {
    throw failure(file.url, error);
  }
}
