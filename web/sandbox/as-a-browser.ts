/**
 * Without Deno and process, Pyodide takes the worker for a browser's, and does all that it does in
 * the page. A new Worker would have them again, and could go on after its answer has ended.
 */

for (const name of ["Deno", "process", "Worker"]) Reflect.deleteProperty(globalThis, name);
