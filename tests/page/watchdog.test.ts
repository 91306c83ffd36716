import { expect, onTestFinished, test, vi } from "vitest";
import { supervise } from "../../www/engine/supervise";

test.for([
  { job: { task: "compare", budget: 5 }, partial: { task: "compare" } },
  { job: { task: "learn", budget: 5 }, partial: { task: "learn", settings: { timeLimit: 60 } } },
  { job: { task: "learn" }, partial: { task: "learn", settings: { timeLimit: 5 } } },
])("a job that overruns its time is answered with its last report: $job", ({ job, partial }) => {
  vi.useFakeTimers();
  const stuck = {
    run: (_, send) => new Promise(() => send({ partial: { ...partial, stoppedBy: "user" } })),
    requestStop: () => false,
    end: vi.fn(),
  };
  const outcome = { resolve: vi.fn(), reject: vi.fn() };
  supervise(stuck, { job }, {}, outcome);
  vi.advanceTimersByTime(5000);
  expect(outcome.resolve).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  expect(outcome.resolve).toHaveBeenCalledWith(expect.objectContaining({ stoppedBy: "time" }));
  expect(stuck.end).toHaveBeenCalled();
  vi.useRealTimers();
});

function silent() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let answer = (_) => {};
  const promise = new Promise((resolve) => {
    answer = resolve;
  });
  const connection = { run: () => promise, requestStop: () => true, end: vi.fn() };
  const outcome = { resolve: vi.fn(), reject: vi.fn() };
  return { connection, outcome, answer, controller: new AbortController() };
}

test("a stopped job that has nothing to give is refused within half a second", () => {
  const { connection, outcome, controller } = silent();
  supervise(connection, { job: { task: "fit" } }, { signal: controller.signal }, outcome);
  controller.abort();
  vi.advanceTimersByTime(500);
  expect(outcome.reject).toHaveBeenCalledWith(expect.objectContaining({ code: "stopped" }));
  expect(connection.end).toHaveBeenCalled();
});

test("an abandoned job is refused at once, and a worker that then answers is kept", async () => {
  const { connection, outcome, controller, answer } = silent();
  const options = { signal: controller.signal, abandon: true };
  const free = supervise(connection, { job: { task: "query" } }, options, outcome);
  controller.abort();
  expect(outcome.reject).toHaveBeenCalledWith(expect.objectContaining({ code: "stopped" }));
  answer({ task: "query" });
  await free;
  vi.advanceTimersByTime(10_000);
  expect(connection.end).not.toHaveBeenCalled();
});
