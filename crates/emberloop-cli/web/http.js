// A game's HTTP requests. Only a game with the `http` feature has this script. They are made on the
// page's thread, where one can outlive the game and its worker.

const MAX_ANSWER_BYTES = 4 << 20;
/** The statuses that stand for failures, as in `HttpAnswer`. */
const [NO_CONNECTION, TIMED_OUT, TOO_LARGE] = [0, 1, 2];
/** A browser lets 64 KiB of bodies outlive their page, and a game can have 16 requests. */
const MAX_PARTING_BYTES = 4000;

/** The player's side: the requests that the game has made. @param {Engine} engine @returns {Notice[]} */
function httpNotices(engine) {
  return (engine.take_http_requests?.() ?? []).map((request) => {
    const [method, url, ...words] = request.words();
    /** @type {[string, string][]} */
    const headers = words.flatMap((name, place) => (place % 2 ? [] : [[name, words[place + 1]]]));
    const copy = { number: request.number(), timeout: request.timeout(), body: request.body(), method, url, headers };
    request.free();
    return { type: "fetch", ...copy };
  });
}

/** The page's side. It never rejects. @param {Notice & { type: "fetch" }} request @returns {Promise<Command>} */
async function makeRequest({ number, method, url, headers, body, timeout }) {
  /** @param {number} status @returns {Command} */
  const answer = (status, text = "", bytes = new Uint8Array()) => ({ type: "fetched", number, status, text, body: bytes });
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), timeout * 1000);
  try {
    const keepalive = body.length <= MAX_PARTING_BYTES;
    // The other hosts have no cache.
    const response = await fetch(url, { method, headers, body: body.length > 0 ? body : null, keepalive, cache: "no-store", signal: stop.signal });
    const reader = response.body?.getReader();
    /** @type {Bytes[]} */
    const parts = [];
    for (let length = 0, part; (part = (await reader?.read())?.value); parts.push(part)) {
      if ((length += part.length) > MAX_ANSWER_BYTES) return stop.abort(), answer(TOO_LARGE);
    }
    const lines = [...response.headers].map((header) => header.join(":"));
    return answer(response.status, lines.join("\n"), new Uint8Array(await new Blob(parts).arrayBuffer()));
  } catch {
    // A browser tells a script no more than this. Its console has the cause.
    return stop.signal.aborted ? answer(TIMED_OUT) : answer(NO_CONNECTION, "the server cannot be reached, or does not allow this site (CORS)");
  } finally {
    clearTimeout(timer);
  }
}
