/** Each thread's own memory. The page takes it from Pyodide's heap. */

/** A loop may use so many bytes as it likes, until it returns. */
export const SCRATCH_BYTES: i32 = 140 * 1024;
/** After them come the arguments of the call that a job is making. */
export const THREAD_BYTES: i32 = SCRATCH_BYTES + 64;

export let scratch: usize = 0;

export function useScratch(address: usize): void {
  scratch = address;
}
