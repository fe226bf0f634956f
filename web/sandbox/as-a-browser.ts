/** Without these, Pyodide takes the worker for a browser's, and does all that it does in the page. */

for (const name of ["Deno", "process"]) Reflect.deleteProperty(globalThis, name);
