// Links are written from the root, as in "/quantize?bits=8". A static site may live under any path, so these place them.

/** Whether an engine in the browser stands in for the server. */
export const isStatic = "engine" in document.body.dataset;

/** The path of the home page. This file is static/BUILD/js/address.js below it. */
export const root = new URL("../../../", import.meta.url).pathname;

/**
 * Returns the address of a link here. On a static site each page is a folder.
 * @param {string} link
 */
export function place(link) {
  if (!isStatic) return link;
  const [, path, rest] = /^\/([^?#]*)(.*)$/s.exec(link) ?? ["", "", ""];
  const isPage = path !== "" && !path.startsWith("api/") && !path.includes(".");
  return root + path + (isPage ? "/" : "") + rest;
}

/**
 * Undoes place, and returns "" for an address that is not here.
 * @param {string} address
 */
export function linkOf(address) {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin || !url.pathname.startsWith(root)) return "";
  return `/${url.pathname.slice(root.length).replace(/\/?(index\.html)?$/, "")}${url.search}`;
}

/**
 * Returns the whole address to give to someone else.
 * @param {string} link
 * @param {string | undefined} base what the operator wants it to start with
 */
export function publish(link, base) {
  return base ? base + link : location.origin + place(link);
}
