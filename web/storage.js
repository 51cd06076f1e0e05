// What is remembered between visits.

/**
 * A browser may have no storage, or refuse it. Then the page remembers only until it is closed.
 * @param {"localStorage" | "sessionStorage"} name
 * @returns {Record<string, string | undefined>}
 */
function storage(name) {
  try {
    window[name].setItem("probe", "");
    window[name].removeItem("probe");
    return window[name];
  } catch {
    return {};
  }
}

/** The token for a seat is the tab's own, so that two tabs never fight over it. */
export const tab = storage("sessionStorage");
export const device = storage("localStorage");
