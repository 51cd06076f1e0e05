// The account keys that this browser holds. A key here may be the only copy, and a server that refuses
// one may only have been started on another store. So no key is erased unless its owner asks.

import { device } from "./storage.js";

/** @param {string} line `login NAME KEY` @returns {Account} */
function accountOf(line) {
  const words = line.split(" ");
  return { name: words.slice(1, -1).join(" "), key: words.at(-1) ?? "" };
}

/** The account that each new connection logs in to. */
export const currentAccount = () => (device.login ? accountOf(device.login) : null);

/**
 * The accounts that have given way to another.
 * @returns {Account[]}
 */
export const spareAccounts = () => JSON.parse(device.spare ?? "[]");

/** @param {string} key */
export function forgetKey(key) {
  if (currentAccount()?.key === key) delete device.login;
  if (device.kept === key) delete device.kept;
  const others = spareAccounts().filter((account) => account.key !== key);
  if (others.length > 0) device.spare = JSON.stringify(others);
  else delete device.spare;
}

export function setCurrentAside() {
  const current = currentAccount();
  if (current) device.spare = JSON.stringify([...spareAccounts(), current]);
  delete device.login;
}

/** @param {Account} account */
export function useAccount({ name, key }) {
  forgetKey(key);
  setCurrentAside();
  device.login = `login ${name} ${key}`;
  // Where it is granted, the browser does not clear the page's storage to make room.
  navigator.storage?.persist?.();
}

/** Safari clears a page's storage after a week without a visit, so a key must be kept elsewhere too. */
export const isKeyKept = () => device.kept === currentAccount()?.key;

export function markKeyKept() {
  device.kept = currentAccount()?.key ?? "";
}
