/**
 * In the service worker: the headers that make a page cross-origin isolated, which a static host does
 * not send. addnorm/serving/isolating.py sends the same.
 */

/** An isolated page starts a worker only from a script that has the second header too. */
export const isForWorker = ({ destination }: Request) => destination === "worker";

/** On an isolated page, WebKit starts no worker in the sandboxed frame that a shared link's code needs. */
const isSharedLink = ({ url }: Request) => /\/shared\/(index\.html)?$/.test(new URL(url).pathname);

/**
 * Any response but a page's or a worker's stays as it is, since a browser keeps compiled code only for
 * the very response that it fetched.
 */
export function withIsolation(request: Request, response: Response, mayIsolate: boolean): Response {
  const isReadable = response.status !== 0; // a page's redirect is not
  if (!isReadable || !(request.mode === "navigate" || isForWorker(request))) return response;
  // A stored page may have these headers from a version of the site that could be isolated.
  const isolates = isForWorker(request) || (mayIsolate && !isSharedLink(request));
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", isolates ? "same-origin" : "unsafe-none");
  // Not "credentialless", which Safari lacks.
  headers.set("Cross-Origin-Embedder-Policy", isolates ? "require-corp" : "unsafe-none");
  const { status, statusText } = response;
  return new Response(response.body, { status, statusText, headers });
}
