// Functions that are sent to the page and run there, so they can use nothing outside themselves.

/** Reading is left out of the timing by doing it first: the engine keeps the parsed file. */
export async function readTable(input, { task, prepare, arcs }) {
  const reading = task === "query" && !arcs ? { task: "describe" } : { task: "inspect", prepare };
  await window.dagsmith.run(reading, input.files[0]);
}

export async function timeJob(input, { job, abortIn }) {
  const stop = new AbortController();
  const started = performance.now();
  const elapsed = () => (performance.now() - started) / 1000;
  const phases = [];
  let timer;
  let abortedAt;
  function abort() {
    abortedAt = elapsed();
    stop.abort();
  }
  function onProgress({ phase }) {
    if (phases.at(-1)?.phase !== phase) phases.push({ phase, at: elapsed() });
    if (abortIn && phase.startsWith(abortIn.phase))
      timer ??= setTimeout(abort, abortIn.dwell * 1000);
  }
  const report = await window.dagsmith.run(job, input.files[0], {
    signal: stop.signal,
    onProgress,
  });
  const seconds = elapsed();
  clearTimeout(timer);
  return { seconds, report, phases, abortedAt, threads: window.dagsmith.threads };
}
