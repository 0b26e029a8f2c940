// Going to another page.

import { pause } from "./api.js";

const LONGEST_LOAD_MS = 15_000;

/**
 * Stays pending while the next page loads, so that the action which awaits it cannot be started again meanwhile.
 * It ends if the visitor comes back to this page, or has stopped the load.
 * @param {string} address
 */
export function go(address) {
  location.assign(address);
  const back = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  return Promise.race([back, pause(LONGEST_LOAD_MS)]);
}
