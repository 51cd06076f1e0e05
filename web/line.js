// The connection to the server. It comes back by itself.

const LONGEST_RETRY = 5000;
/** Proxies close a quiet socket, and a phone that slept may hold a dead one. */
const PROBE_EVERY = 25_000;
const PROBE_PATIENCE = 6000;

/** @type {WebSocket | undefined} */
let socket;
let retry = 250;
let timer = 0;
/** @type {{ hear: (event: Told) => void, lost: () => void }} */
let listener;

/** @param {string} line */
export function send(line) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(line.replace(/[\r\n]/g, " "));
}

/** @param {typeof listener} to */
export function connect(to) {
  listener = to;
  open();
  addEventListener("online", probe);
  document.addEventListener("visibilitychange", probe);
}

/** @param {() => void} action @param {number} delay */
function next(action, delay) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function open() {
  const url = new URL("ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  next(drop, PROBE_PATIENCE);
  socket.onclose = drop;
  socket.onmessage = ({ data }) => {
    retry = 250;
    next(probe, PROBE_EVERY);
    listener.hear({ ...JSON.parse(data), at: performance.now() });
  };
}

/** A hidden page lets the server time it out, and reconnects when it is looked at. */
function probe() {
  if (!socket) {
    if (!document.hidden) open();
  } else if (!document.hidden && socket.readyState === WebSocket.OPEN) {
    send("ping");
    next(drop, PROBE_PATIENCE);
  }
}

function drop() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = undefined;
  listener.lost();
  retry = Math.min(retry * 1.5, LONGEST_RETRY);
  next(probe, retry * (0.5 + Math.random()));
}
