/** The path of a line, without the points that would make no difference on a screen. */

/** The time to paint a path that crosses itself grows faster than its length, so long ones are cut. */
const POINTS_PER_PATH = 2000;

/**
 * Of each run of points within one column of pixels, keep the lowest and the highest, so that no
 * spike is lost. A column with no finite point is a gap. Returns SVG path data, and its length.
 */
export function downsample(
  xs: Float64Array,
  ys: Float64Array,
): { paths: string[]; length: number } {
  const paths: string[] = [];
  let [path, points, length] = ["", 0, 0];
  let [lastX, lastY] = [NaN, NaN];

  function goTo(index: number): void {
    const x = Math.round((xs[index] as number) * 10) / 10;
    const y = Math.round((ys[index] as number) * 10) / 10;
    if (Number.isNaN(lastX))
      path += `M${x},${y}h0`; // h0 makes a dot of a point between two gaps
    else {
      path += `L${x},${y}`;
      length += Math.abs(x - lastX) + Math.abs(y - lastY);
    }
    lastX = x;
    lastY = y;
    if (++points % POINTS_PER_PATH) return;
    paths.push(path);
    path = `M${x},${y}`;
  }

  for (let start = 0, end = 0; start < ys.length; start = end) {
    const column = Math.floor(xs[start] as number);
    let [low, high] = [-1, -1];
    do {
      const y = ys[end] as number;
      if (Number.isFinite(y + column)) {
        if (low < 0 || y < (ys[low] as number)) low = end;
        if (high < 0 || y > (ys[high] as number)) high = end;
      }
      end++;
    } while (end < ys.length && Math.floor(xs[end] as number) === column);

    if (low < 0) lastX = NaN;
    else goTo(Math.min(low, high));
    if (low !== high) goTo(Math.max(low, high));
  }
  return { paths: [...paths, path], length };
}
