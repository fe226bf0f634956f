/** esbuild's options for the service worker. `files` is its list of files, as JSON. */
export const serviceWorker = (files) => ({
  entryPoints: ["web/offline/service-worker.ts"],
  bundle: true,
  minify: true,
  define: { FILES: files, "process.env.NODE_ENV": '"production"' },
});
