/**
 * The one downloader and the one cache, for Python's files and for every model. The page, the worker
 * and the service worker each make a AssetCache, since each finds the site in its own way.
 */

import type { Asset } from "./manifest";

const BLOCKED = "this browser blocks storage, as it may in a private window";

/** Why the browser has refused to store something, in a learner's words. */
export const refusalOf = (error?: Error | null) =>
  new Error(error?.name === "QuotaExceededError" ? "this browser's storage is full" : BLOCKED);

export class AssetCache {
  /** `built` is the address of the folder of built assets. */
  constructor(private readonly built: URL) {}

  urlOf(asset: Pick<Asset, "path">): string {
    return new URL(asset.path, this.built).href;
  }

  async request(asset: Asset, options: RequestInit): Promise<Response> {
    const response = await fetch(this.urlOf(asset), options);
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${asset.path}`);
    return response;
  }

  /** It reports the bytes as they arrive, and fails if they are not all there. */
  async read(asset: Asset, { body }: Response, onBytes: (count: number) => void) {
    const content = new Uint8Array(asset.bytes);
    let received = 0;
    const write = (chunk: Uint8Array) => {
      if (received + chunk.length <= asset.bytes) content.set(chunk, received);
      received += chunk.length;
      onBytes(chunk.length);
    };
    await body?.pipeTo(new WritableStream({ write }));
    if (received !== asset.bytes)
      throw new Error(`${asset.path} is damaged: ${received} bytes came, not ${asset.bytes}`);
    return content;
  }

  /**
   * For a piece of a model. XMLHttpRequest reports progress while the browser fills a blob. With fetch,
   * progress means passing every byte through the page's memory.
   */
  downloadBlob(
    asset: Asset,
    onLoaded: (bytes: number) => void,
    signal: AbortSignal,
  ): Promise<Blob> {
    const request = new XMLHttpRequest();
    request.open("GET", this.urlOf(asset));
    request.setRequestHeader("Cache-Control", "no-cache, no-store"); // a cached copy may be damaged
    request.responseType = "blob";
    request.onprogress = ({ loaded }) => onLoaded(loaded);
    signal.addEventListener("abort", () => request.abort());
    return new Promise((resolve, reject) => {
      request.onabort = () => reject(signal.reason ?? new Error("the download was cancelled"));
      request.onerror = () => reject(new Error(`the download of ${asset.path} was cut`));
      request.onload = () => {
        if (request.status === 200 && request.response) resolve(request.response);
        else if (request.status === 200) reject(new Error("this browser has no room for it"));
        else reject(new Error(`the server answered ${request.status} for ${asset.path}`));
      };
      request.send();
    });
  }

  /** For an import in the middle of a run, which cannot wait for a promise. In a worker only. */
  downloadNow(asset: Asset): Uint8Array | undefined {
    const request = new XMLHttpRequest();
    request.open("GET", this.urlOf(asset), false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {
      return undefined;
    }
    const whole = request.status === 200 && request.response.byteLength === asset.bytes;
    return whole ? new Uint8Array(request.response) : undefined;
  }

  async stored(asset: Pick<Asset, "path">): Promise<Response | undefined> {
    return (await this.open())?.match(this.urlOf(asset), { ignoreVary: true });
  }

  async store(asset: Pick<Asset, "path">, response: Response): Promise<void> {
    const cache = await this.open();
    if (!cache) throw new Error(BLOCKED);
    await cache.put(this.urlOf(asset), response).catch((error) => {
      throw error.name === "QuotaExceededError" ? refusalOf(error) : error;
    });
  }

  async remove(asset: Pick<Asset, "path">): Promise<void> {
    await (await this.open())?.delete(this.urlOf(asset), { ignoreVary: true });
  }

  /** The addresses of all that is stored. */
  async urls(): Promise<Set<string>> {
    const keys = await (await this.open())?.keys().catch(() => []);
    return new Set(keys?.map(({ url }) => url));
  }

  /** Delete all whose path begins with none of `current`, which the starting version lists. */
  async keepOnly(current: string[]): Promise<void> {
    const wanted = current.map((path) => this.urlOf({ path }));
    for (const url of await this.urls())
      if (!wanted.some((start) => url.startsWith(start))) await this.remove({ path: url });
  }

  /**
   * Undefined on plain HTTP, or where storage is blocked. The name must stay as it is, since learners
   * have a model stored under it.
   */
  private async open(): Promise<Cache | undefined> {
    const site = new URL("../../", this.built).pathname;
    return self.caches?.open(`addnorm-model:${site}`).catch(() => undefined);
  }
}
