/** +, -, *, / and maximum, element by element, with the same results as NumPy's own loops. */

export enum Op {
  Add = 0,
  Subtract = 1,
  Multiply = 2,
  Divide = 3,
  Maximum = 4,
}

function scalar<T>(op: Op, a: T, b: T): T {
  if (op === Op.Add) return a + b;
  if (op === Op.Subtract) return a - b;
  if (op === Op.Multiply) return a * b;
  if (op === Op.Divide) return a / b;
  return a === b ? a : max<T>(a, b); // of 0 and -0, NumPy takes the first
}

function vector<T>(op: Op, a: v128, b: v128): v128 {
  if (op === Op.Add) return v128.add<T>(a, b);
  if (op === Op.Subtract) return v128.sub<T>(a, b);
  if (op === Op.Multiply) return v128.mul<T>(a, b);
  if (op === Op.Divide) return v128.div<T>(a, b);
  // pmax passes over a NaN in b. The bits of a true comparison are a NaN too.
  return v128.or(v128.pmax<T>(a, b), v128.ne<T>(b, b));
}

/** Whether an input can be read a vector at a time. In `cumsum` it is the output, one step back. */
function readable<T>(input: usize, step: i32, out: usize, count: i32): bool {
  if (step === 0) return input - out >= <usize>count * sizeof<T>();
  return step === <i32>sizeof<T>() && (input === out || out - input >= 16);
}

/** Returns false, having done nothing, for a call that is left to NumPy. Only maximum has those. */
export function arithmetic<T>(op: Op, args: usize, dimensions: usize, steps: usize): bool {
  let a = load<usize>(args);
  let b = load<usize>(args, 4);
  let out = load<usize>(args, 8);
  const aStep = load<i32>(steps);
  const bStep = load<i32>(steps, 4);
  const outStep = load<i32>(steps, 8);
  let left = load<i32>(dimensions);

  if (a === out && aStep === 0 && outStep === 0 && left > 0) {
    let total = load<T>(a); // a reduction, such as x.sum()
    if (op === Op.Maximum) {
      total = largest<T>(total, b, bStep, left);
      if (total === 0) return false; // whether it is 0 or -0 depends on NumPy's order
    } else if (op === Op.Add) total += pairwiseSum<T>(b, bStep, left);
    else for (; left > 0; left--, b += bStep) total = scalar<T>(op, total, load<T>(b));
    store<T>(out, total);
    return true;
  }
  if (op === Op.Add && out === a + aStep && aStep === outStep && left > 0) {
    // As in `cumsum`. The running total need not be read back from memory.
    for (let total = load<T>(a); left > 0; left--, b += bStep, out += outStep) {
      total += load<T>(b);
      store<T>(out, total);
    }
    return true;
  }
  const size = <i32>sizeof<T>();
  if (
    outStep === size &&
    (aStep | bStep) === size &&
    readable<T>(a, aStep, out, left) &&
    readable<T>(b, bStep, out, left)
  ) {
    const end = out + ((left * size) & ~15);
    if (aStep === bStep) {
      for (; out !== end; a += 16, b += 16, out += 16)
        v128.store(out, inline.always(vector<T>(op, v128.load(a), v128.load(b))));
    } else if (aStep) {
      for (const y = v128.load_splat<T>(b); out !== end; a += 16, out += 16)
        v128.store(out, inline.always(vector<T>(op, v128.load(a), y)));
    } else {
      for (const x = v128.load_splat<T>(a); out !== end; b += 16, out += 16)
        v128.store(out, inline.always(vector<T>(op, x, v128.load(b))));
    }
    left &= 16 / size - 1;
  }
  for (; left > 0; left--, a += aStep, b += bStep, out += outStep) {
    store<T>(out, inline.always(scalar<T>(op, load<T>(a), load<T>(b))));
  }
  return true;
}

function largest<T>(first: T, x: usize, step: i32, left: i32): T {
  // pmax is one instruction where max is eight, but it passes over NaN.
  let best = v128.splat<T>(first);
  let unordered = i32x4.splat(0);
  const lanes = 16 / <i32>sizeof<T>();
  for (; step === <i32>sizeof<T>() && left >= lanes; left -= lanes, x += 16) {
    const next = v128.load(x);
    best = v128.pmax<T>(best, next);
    unordered = v128.or(unordered, v128.ne<T>(next, next));
  }
  for (; left > 0; left--, x += step) {
    const next = v128.load_splat<T>(x);
    best = v128.pmax<T>(best, next);
    unordered = v128.or(unordered, v128.ne<T>(next, next));
  }
  best = v128.pmax<T>(best, i64x2.shuffle(best, best, 1, 0));
  if (sizeof<T>() === 4) best = v128.pmax<T>(best, i32x4.shuffle(best, best, 1, 0, 0, 0));
  return v128.any_true(unordered) ? <T>NaN : v128.extract_lane<T>(best, 0);
}

/** Sums in the order that NumPy does: eight running sums in a block of up to 128, then by halves. */
function pairwiseSum<T>(x: usize, step: i32, count: i32): T {
  if (count > 128) {
    const half = (count >> 1) & ~7;
    return pairwiseSum<T>(x, step, half) + pairwiseSum<T>(x + half * step, step, count - half);
  }
  let total = <T>-0.0;
  const blocks = count >> 3;
  if (blocks && sizeof<T>() === 4 && step === 4) total = <T>eightLanes(x, blocks);
  else if (blocks) {
    const a = everyEighth<T>(x, step, blocks) + everyEighth<T>(x + 2 * step, step, blocks);
    total =
      a + (everyEighth<T>(x + 4 * step, step, blocks) + everyEighth<T>(x + 6 * step, step, blocks));
  }
  for (let i = blocks * 8; i < count; i++) total += load<T>(x + i * step);
  return total;
}

/** Two neighbouring running sums, added together. */
function everyEighth<T>(x: usize, step: i32, blocks: i32): T {
  let first = load<T>(x);
  let second = load<T>(x + step);
  while (--blocks) {
    x += 8 * step;
    first += load<T>(x);
    second += load<T>(x + step);
  }
  return first + second;
}

/** The same eight running sums, for contiguous float32, and their total. */
function eightLanes(x: usize, blocks: i32): f32 {
  let low = v128.load(x);
  let high = v128.load(x, 16);
  while (--blocks) {
    x += 32;
    low = f32x4.add(low, v128.load(x));
    high = f32x4.add(high, v128.load(x, 16));
  }
  const pairs = f32x4.add(
    f32x4.shuffle(low, high, 0, 2, 4, 6),
    f32x4.shuffle(low, high, 1, 3, 5, 7),
  );
  const fours = f32x4.add(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
  return f32x4.extract_lane(fours, 0) + f32x4.extract_lane(fours, 2);
}
