// The player's name and account, and having them keep its key.

import { confirmThen, rename, request } from "./actions.js";
import { send, sendAlone } from "./connection.js";
import { button, copyButton, download, field, form, submit } from "./controls.js";
import { h, inputById } from "./dom.js";
import { page } from "./frame.js";
import {
  currentAccount,
  forgetKey,
  isKeyKept,
  markKeyKept,
  spareAccounts,
  useAccount,
} from "./keys.js";
import { nameForm } from "./sheet.js";
import { redraw, state } from "./state.js";
import { say } from "./text.js";

const EXACT = { autocapitalize: "off", spellcheck: "false" };

async function register() {
  if (await rename(inputById("name").value)) sendAlone("register");
}

/** @param {string} key */
async function logIn(key) {
  const isDone = await request(`login ${key}`, "welcome");
  if (isDone && state.registered) useAccount({ name: state.name, key });
  return isDone && state.registered;
}

/** The whole line that a terminal shows may be pasted in place of the key. */
async function logInAsTyped() {
  const words = inputById("login-key").value.trim().toLowerCase().split(/\s+/);
  if (await logIn(words.at(-1) ?? "")) markKeyKept();
  redraw();
}

/**
 * A password manager offers to save a name and a password whose form is sent and then goes away.
 * @param {Account} account
 */
function keepForm({ name, key }) {
  /** @param {HTMLFormElement} element */
  function keep(element) {
    if (window.PasswordCredential)
      navigator.credentials.store(new window.PasswordCredential(element)).catch(() => {});
    markKeyKept();
    state.key = null;
  }
  const file = `${location.origin}${location.pathname}\n${name}\nlogin ${key}\n`;
  return form(
    "keep",
    keep,
    h("p", {}, say("key-once")),
    h("p.key", { id: "key" }, key),
    h(
      "div.actions",
      {},
      copyButton("copy-key", key),
      button("download-key", say("download-key"), () => download("laststick-key.txt", file)),
    ),
    field("keep-name", say("name"), { ...EXACT, autocomplete: "username", value: name }),
    field("keep-key", say("key"), { type: "password", autocomplete: "new-password", value: key }),
    submit("keep", say("keep-key"), "primary"),
    location.protocol !== "https:" && h("p.faint", {}, say("unencrypted")),
  );
}

/** @param {string} verb */
function changeAccount(verb) {
  state.isLeavingAccount = verb !== "newkey";
  if (verb === "newkey") sendAlone(verb);
  else send(verb);
}

function member() {
  const account = currentAccount();
  const showsKey = account && (state.key || !isKeyKept());
  /** @param {string} verb */
  const careful = (verb) =>
    button(verb, say(`do-${verb}`), () =>
      confirmThen(say(`about-${verb}`), say(`do-${verb}`), () => changeAccount(verb)),
    );
  const show = () => Object.assign(state, { key: account });
  return [
    h(
      "section.card",
      {},
      h("h2", {}, say("logged-in", { name: state.name })),
      h(
        "div.actions",
        {},
        ...["logout", "newkey", "unregister"].map(careful),
        account && !showsKey && button("show-key", say("show-key"), show),
      ),
    ),
    showsKey && h("section.card", { "data-key": account.key }, keepForm(account)),
  ];
}

function guest() {
  // Only a password manager needs the name, to find the key.
  const name = h("input", { id: "login-name", autocomplete: "username", hidden: true });
  const key = field("login-key", say("key"), {
    ...EXACT,
    type: "password",
    autocomplete: "current-password",
  });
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
      form("login", logInAsTyped, name, key, submit("login", say("do-login"))),
    ),
  ];
}

/** The keys that this browser holds and is not logged in with. */
function otherKeys() {
  const current = state.ready && !state.registered && currentAccount();
  const accounts = current ? [current, ...spareAccounts()] : spareAccounts();
  /** @param {Account} account @param {number} at */
  function row({ name, key }, at) {
    const forget = () =>
      confirmThen(say("ask-forget-key", { name }), say("forget-key"), () => forgetKey(key));
    return h(
      "div.actions",
      {},
      button(`use-key-${at}`, `${say("do-login")}: ${name}`, () => logIn(key).then(redraw)),
      copyButton(`copy-key-${at}`, key),
      button(`forget-key-${at}`, say("forget-key"), forget),
    );
  }
  return (
    accounts.length > 0 &&
    h("section.card", { id: "other-keys" }, h("h2", {}, say("other-keys")), ...accounts.map(row))
  );
}

export const account = () =>
  page("account", say("account"), ...(state.registered ? member() : guest()), otherKeys());
