// Keys that work anywhere on the page, except on a control that has its own use for them.

import { byId } from "#dom";

/** @import { Transport } from "#transport" */

/** @param {Transport} transport */
export function listenForKeys(transport) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.matches("select, #start, #seed, #prisoners")) return;
    if (key === " " && target.matches("button, #hide")) return;
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => transport.toggle(),
      arrowleft: () => transport.stepBy(-stride),
      arrowright: () => transport.stepBy(stride),
      home: () => transport.jump(0),
      end: () => transport.jump(Infinity),
      h: () => byId("hide").click(),
      s: () => byId("shuffle").click(),
    };
    const action = actions[key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
