// The player's name and account.

import { confirmThen, rename, request } from "./actions.js";
import { send } from "./connection.js";
import { button, copyButton, field, form, submit } from "./controls.js";
import { h, inputById } from "./dom.js";
import { page } from "./frame.js";
import { nameForm } from "./sheet.js";
import { state } from "./state.js";
import { device } from "./storage.js";
import { say } from "./text.js";

async function register() {
  if (await rename(inputById("name").value)) send("register");
}

/** The whole line that a terminal shows may be pasted in place of the key. */
async function logIn() {
  const [name, key] = [inputById("login-name").value, inputById("login-key").value.trim()];
  const line = key.includes(" ")
    ? `login ${key.replace(/^login\s+(?=.+\s)/, "")}`
    : `login ${name} ${key}`;
  if (await request(line, "welcome")) device.login = line;
}

function member() {
  const { name, key } = state;
  /** @param {string} verb */
  const careful = (verb) =>
    button(verb, say(`do-${verb}`), () =>
      confirmThen(say(`about-${verb}`), say(`do-${verb}`), () => send(verb)),
    );
  return [
    h(
      "section.card",
      {},
      h("h2", {}, say("logged-in", { name })),
      h("div.actions", {}, ...["logout", "newkey", "unregister"].map(careful)),
    ),
    key &&
      h(
        "section.card",
        {},
        h("p", {}, say("key-once")),
        h("p.key", { id: "key" }, key.key),
        copyButton("copy-key", key.key),
        !key.encrypted && h("p.faint", {}, say("unencrypted")),
      ),
  ];
}

function guest() {
  const exact = { autocapitalize: "off", spellcheck: "false" };
  const fields = [
    field("login-name", say("name"), { ...exact, autocomplete: "username", required: false }),
    field("login-key", say("key"), {
      ...exact,
      type: "password",
      autocomplete: "current-password",
    }),
  ];
  return [
    h(
      "section.card",
      { id: "guest" },
      nameForm(),
      h("p.faint", {}, say("about-register")),
      button("register", say("do-register"), register, "primary"),
    ),
    h(
      "section.card",
      { id: "login" },
      h("h2", {}, say("have-key")),
      form("login", logIn, ...fields, submit("login", say("do-login"))),
    ),
  ];
}

export const account = () =>
  page("account", say("account"), ...(state.registered ? member() : guest()));
