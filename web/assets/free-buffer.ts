const { port1: nowhere, port2 } = new MessageChannel();
port2.close();

/**
 * Free a buffer now, by sending it to a port that is closed. A model passes through many buffers, and
 * the garbage collector would let over 100 MB of them pile up. Chromium frees nothing on `transfer(0)`.
 */
export function freeBuffer(buffer: ArrayBuffer): void {
  if (buffer.byteLength) nowhere.postMessage(null, [buffer]);
}
