// A network that a test can switch off. It works in both browsers, and also cuts off a service worker, which emulation does not.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Relays a loopback port to a node until the test ends. While it is off, every connection is reset. */
export async function relayTo(t, url) {
  const { hostname, port } = new URL(url);
  const sockets = new Set();
  let on = true;
  const server = createServer((near) => {
    if (!on) return near.resetAndDestroy();
    const far = connect(port, hostname);
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on("error", () => undefined).on("close", () => (sockets.delete(socket), near.destroy(), far.destroy()));
    }
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function turn(state) {
    on = state === "on";
    if (!on) for (const socket of sockets) socket.destroy();
  }
  t.after(() => (turn("off"), server.close()));
  return { url: `http://127.0.0.1:${server.address().port}`, turn };
}
