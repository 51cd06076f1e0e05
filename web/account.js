// The player's name and account.

import { button, copyable, field, h } from "./dom.js";
import { send } from "./line.js";
import { state } from "./state.js";
import { say } from "./text.js";

/** @param {string} verb */
const command = (verb, style = "plain") => button(verb, say(`do-${verb}`), () => send(verb), style);

/** @param {(line: string) => void} logIn */
export function account(logIn) {
  const { name, key } = state;
  if (state.registered) {
    /** @param {string} verb */
    const careful = (verb) =>
      button(verb, say(`do-${verb}`), () => confirm(say(`about-${verb}`)) && send(verb), "quiet");
    return [
      h("p", {}, say("logged-in", { name })),
      key && h("p.note", {}, say("key-once")),
      key && copyable("copy-key", say("copy"), key.line, say("copied")),
      key && !key.encrypted && h("p.faint", {}, say("unencrypted")),
      h("div.actions", {}, command("logout"), careful("newkey"), careful("unregister")),
    ];
  }
  /** @param {string} text */
  const submit = (text) => logIn(`login ${text.trim().replace(/^login\s+(?=.+\s)/, "")}`);
  return [
    field("name", say("name"), say("save"), (text) => send(`name ${text}`), { value: name }),
    h("p.faint", {}, say("about-register")),
    command("register", "primary"),
    field("login", say("name-and-key"), say("do-login"), submit, {
      autocapitalize: "off",
      spellcheck: "false",
    }),
  ];
}
