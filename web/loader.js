// Says so when the page fails to load, and tries again. The server puts this script and its words
// inside index.html, so that they need no request of their own.

{
  const STALL_AFTER = 15_000;
  const LONGEST_WAIT = 30_000;

  /** @type {Record<string, string>} */
  const words = JSON.parse(document.currentScript?.dataset.words ?? "{}");
  let isFileLost = false;
  let isRetrying = false;

  const isLoaded = () => !isFileLost && document.querySelector("main > :not(noscript)") !== null;

  /** @param {number} delay */
  const pause = (delay) => new Promise((resume) => setTimeout(resume, delay));

  /** The count outlasts a reload, so that each wait is longer than the one before. */
  const countFailure = () => {
    try {
      sessionStorage.failedLoads = Number(sessionStorage.failedLoads ?? 0) + 1;
      return Number(sessionStorage.failedLoads);
    } catch {
      return 2;
    }
  };

  const isServerUp = async () => {
    try {
      return (await fetch(location.pathname, { signal: AbortSignal.timeout(STALL_AFTER) })).ok;
    } catch {
      return false;
    }
  };

  const retry = async () => {
    if (isRetrying || isLoaded()) return;
    isRetrying = true;
    while (document.readyState === "loading") await pause(50);
    const notice = /** @type {HTMLElement} */ (document.getElementById("load-failed"));
    const codes = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
    notice.lang = codes.find((code) => code in words) ?? "en";
    notice.textContent = words[notice.lang];
    while (!isLoaded()) {
      // At random, so that a class does not come back all at once.
      await pause(Math.min(500 * 2 ** countFailure(), LONGEST_WAIT) * (0.5 + Math.random()));
      // A reload with the server away would end on the browser's own error page.
      if ((await isServerUp()) && !isLoaded()) location.reload();
    }
    notice.textContent = "";
    isRetrying = false;
  };

  const loseFile = () => {
    isFileLost = true;
    retry();
  };

  // The error of a file does not bubble, so it is caught on its way down.
  addEventListener(
    "error",
    ({ target }) => {
      if (target instanceof HTMLLinkElement && target.rel === "stylesheet") loseFile();
      else retry();
    },
    true,
  );
  addEventListener("language-lost", loseFile);
  addEventListener("pagehide", () => {
    try {
      if (isLoaded()) sessionStorage.removeItem("failedLoads");
    } catch {
      // With no storage, nothing was counted.
    }
  });
  setTimeout(retry, STALL_AFTER);
}
