// The table's chat and news. The input is made once, so that no event disturbs typing.

import { button, field, fill, h } from "./dom.js";
import { send } from "./line.js";
import { state } from "./state.js";
import { language, say } from "./text.js";

const log = h("ul.log", { id: "log", tabindex: 0 });
let drawnIn = "";
/** @type {unknown} */
let newest;

/** @param {Table["log"][number]} entry @param {number} index */
function row({ name, text }, index) {
  if (!name) return h("li.faint", {}, text);
  const verb = state.muted.has(name) ? "unmute" : "mute";
  const mute =
    name !== state.name &&
    button(`mute-${index}`, say(`do-${verb}`), () => send(`${verb} ${name}`), "quiet");
  return h("li", {}, h("p", {}, h("strong", {}, name), " ", text), mute);
}

/** @param {HTMLElement} place @param {Table | null} table */
export function drawChat(place, table) {
  const humans = table?.round?.players.filter((player) => !player.bot).length;
  place.hidden = !table || (table.seated && humans === 1 && table.log.length === 0);
  if (drawnIn !== language()) {
    drawnIn = language();
    /** @param {string} text */
    const submit = (text) => {
      send(`say ${text}`);
      /** @type {HTMLFormElement} */ (form).reset();
    };
    const form = field("say", say("chat"), say("send"), submit, { maxlength: 200 });
    log.setAttribute("aria-label", say("chat"));
    fill(place, log, form);
  }
  fill(log, ...(table?.log ?? []).map(row));
  if (newest !== table?.log.at(-1)) log.scrollTop = log.scrollHeight;
  newest = table?.log.at(-1);
}
