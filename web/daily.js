// The result of the day's puzzle.

import { button, copyButton } from "./controls.js";
import { h } from "./dom.js";
import { say } from "./text.js";

/** @param {DailyEnd} result */
const summary = ({ date, solved }) =>
  `laststick ${date} ${solved.filter(Boolean).length}/${solved.length}`;

/** @param {DailyEnd} result */
export const dailyResult = (result) =>
  h(
    "div.daily",
    { id: "daily-result" },
    h("b", {}, summary(result)),
    h(
      "p",
      { "aria-hidden": "true" },
      ...result.solved.map((won) => h("i", { "data-won": won }, won ? "✓" : "×")),
    ),
    h("span", {}, say("daily-done", { number: result.streak })),
  );

/** @param {DailyEnd} result */
export function shareResult(result) {
  const text = `${summary(result)}\n${result.solved.map((won) => (won ? "🟩" : "⬜")).join("")}`;
  const share = () => navigator.share({ text }).catch(() => {});
  return "share" in navigator
    ? button("share", say("share"), share, "primary")
    : copyButton("share", text, say("copy-result"));
}
