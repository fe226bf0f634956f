/** Memory that a loop may use as it likes, until it returns. The page takes it from Pyodide's heap. */

export const SCRATCH_BYTES: i32 = 140 * 1024;

export let scratch: usize = 0;

export function useScratch(address: usize): void {
  scratch = address;
}
