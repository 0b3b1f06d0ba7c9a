// Fetches the engine once for each version. A static host may neither compress nor cache, so this does both.

/**
 * @param {string} address of the gzipped program; it changes with the program
 * @param {import("./shelf.js").Shelf} shelf
 * @param {(share: number) => void} progress
 */
export async function loadProgram(address, shelf, progress) {
  const kept = (await shelf.get(address))?.content;
  const compiled = kept && (await compile(kept).catch(() => null));
  if (compiled) return compiled;

  const content = await download(address, progress);
  const module = await compile(content);
  await shelf.clear();
  await shelf.put(address, { name: address, content });
  return module;
}

/**
 * @param {string} address
 * @param {(share: number) => void} progress
 */
async function download(address, progress) {
  const response = await fetch(address).catch(() => null);
  if (response?.status === 404) throw new Error("This page is from an older version of the site. Reload it.");
  if (!response?.ok || !response.body) throw new Error("The engine could not be downloaded. Check the connection, and reload.");
  const total = Number(response.headers.get("Content-Length"));
  let loaded = 0;
  const counter = new TransformStream({
    transform(part, controller) {
      loaded += part.length;
      if (total) progress(Math.min(loaded / total, 1));
      controller.enqueue(part);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob();
}

/** @param {Blob} content */
async function compile(content) {
  // Some hosts label a .gz file so that the browser has already unpacked it.
  const [first] = new Uint8Array(await content.slice(0, 1).arrayBuffer());
  const stream = first === 0x1f ? content.stream().pipeThrough(new DecompressionStream("gzip")) : content.stream();
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}
