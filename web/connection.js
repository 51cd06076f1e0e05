// The WebSocket. It notices a stall, and comes back by itself.

const LONGEST_RETRY = 5000;
/** At a table a stall shows within the sum of these two. */
const PROBE_AT_TABLE = 1400;
const STALL_AFTER = 1400;
const PROBE_ELSEWHERE = 25_000;
const REPLACE_AFTER = 5000;

/** @type {WebSocket | undefined} */
let socket;
/**
 * It takes over once the server greets it. Until then a stalled socket may yet deliver its lines.
 * @type {WebSocket | undefined}
 */
let candidate;
let retry = 250;
let timer = 0;
let lastHeard = 0;
let isAnswerDue = false;
let isKeyDue = false;
/** @type {{ hear: (event: Told) => void, stalled: () => void, atTable: () => boolean }} */
let listener;

/** @param {typeof listener} to */
export function connect(to) {
  listener = to;
  open();
  addEventListener("online", probe);
  document.addEventListener("visibilitychange", probe);
}

/**
 * Returns whether there was a socket to take the line.
 * @param {string} line
 */
export function send(line) {
  if (socket?.readyState !== WebSocket.OPEN || isKeyDue) return false;
  socket.send(line.replace(/[\r\n]/g, " "));
  if (!isAnswerDue) next(stall, STALL_AFTER);
  isAnswerDue = true;
  return true;
}

/**
 * For a line that asks for a key. The server takes any later line to show that the key has arrived,
 * so none is sent until it has.
 * @param {string} line
 */
export function sendAlone(line) {
  isKeyDue ||= send(line);
}

/** For good, until the page is loaded again. */
export function disconnect() {
  removeEventListener("online", probe);
  document.removeEventListener("visibilitychange", probe);
  clearTimeout(timer);
  [socket, candidate].forEach(discard);
}

/** @param {() => void} action @param {number} delay */
function next(action, delay) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

/** @param {WebSocket | undefined} old */
function discard(old) {
  if (!old) return;
  old.onclose = old.onmessage = null;
  old.close();
}

function open() {
  const url = new URL("ws", location.href);
  // The server needs the page's folder for its links.
  url.search = `page=${url.pathname.slice(0, -"/ws".length)}`;
  url.protocol = url.protocol.replace("http", "ws");
  discard(candidate);
  const opened = new WebSocket(url);
  candidate = opened;
  next(open, 2 * REPLACE_AFTER);
  opened.onclose = () => {
    if (opened === socket) socket = undefined;
    listener.stalled();
    retry = Math.min(retry * 1.5, LONGEST_RETRY);
    next(socket ? open : probe, retry * (0.5 + Math.random()));
  };
  opened.onmessage = ({ data }) => {
    discard(opened === socket ? candidate : socket);
    [socket, candidate, retry, isAnswerDue] = [opened, undefined, 250, false];
    next(probe, PROBE_AT_TABLE);
    lastHeard = performance.now();
    const event = JSON.parse(data);
    if (["registered", "new_key", "error", "hello"].includes(event.type)) isKeyDue = false;
    listener.hear({ ...event, at: lastHeard });
  };
}

/** A hidden page leaves the pinging to the server, and reconnects only if it is at a table. */
function probe() {
  if (!socket) {
    if (!document.hidden || listener.atTable()) open();
  } else if (!document.hidden && !isAnswerDue) {
    if (listener.atTable() || performance.now() > lastHeard + PROBE_ELSEWHERE) send("ping");
    else next(probe, PROBE_AT_TABLE);
  }
}

function stall() {
  listener.stalled();
  next(open, REPLACE_AFTER);
}
