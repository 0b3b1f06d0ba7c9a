// Whatever computes for this page: the server, or on a static site the engine in a worker.
import { isStatic } from "./address.js";
import * as engine from "./engine.js";

const unreachable = "The server cannot be reached. Check that it is running, and try again.";

/**
 * Asks for one of the API's routes, and throws its refusal as an Error.
 * @param {string} link
 * @param {string} [body] makes it a POST
 * @returns {Promise<Response>}
 */
export async function ask(link, body) {
  const asking = isStatic ? engine.ask(link, body) : fetch(link, body === undefined ? {} : { method: "POST", body });
  const response = await asking.catch((error) => Promise.reject(isStatic ? error : new Error(unreachable)));
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error?.message ?? unreachable);
}

/**
 * Stores files as one upload.
 * @param {File[]} files
 * @param {(share: number) => void} progress
 * @returns {Promise<string>} its id
 */
export function store(files, progress) {
  if (isStatic) return engine.store(files);
  const body = new FormData();
  for (const file of files) body.append("files", file);
  return new Promise((resolve, reject) => {
    const failure = "The upload did not get through. Drop files, not a folder (zip that), and check that the server is running.";
    const request = new XMLHttpRequest(); // fetch cannot tell how far an upload has come
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => progress(loaded / total);
    request.onloadend = () => {
      if (request.response?.id) resolve(request.response.id);
      else reject(new Error(request.response?.error?.message ?? failure));
    };
    request.open("POST", "/api/v1/files");
    request.send(body);
  });
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
