"""How many threads the worker chooses, on machines whose times are known."""

from site_tests.support.typescript import map_in_node

# Each machine lists a product's time on 2, 3 and 4 threads. In its first `busy` calls, all are slow.
CHOOSE = """({ times, busy }) => {
  let [now, threads, calls] = [0, 2, 0];
  performance.now = () => now;
  globalThis.setTimeout = (task, _, ...args) => task(...args);
  const team = { mostThreads: times.length + 1, useThreads: (count) => (threads = count) };
  const work = () => (now += calls++ < busy ? 50 * threads : times[threads - 2]);
  chooseCount(team, work, (task) => task());
  return [threads, calls > 0];
}"""


def test_a_thread_is_added_only_if_it_pays_and_a_busy_start_does_not_decide():
    machines = [[6, 4, 3], [6, 5.9, 5.8], [6, 4.2, 4], [6, 7, 9], [6]]
    inputs = [{"times": times, "busy": busy} for times in machines for busy in (0, 30)]
    chosen = map_in_node('import { chooseCount } from "./threads/count";', CHOOSE, inputs)
    assert chosen[::2] == chosen[1::2] == [[4, True], [2, True], [3, True], [2, True], [2, False]]
