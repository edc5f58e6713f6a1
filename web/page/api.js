// Requests to the `lanner` that served this page.

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("lanner has stopped serving this page.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * Runs one `task` at a time. Calls that come meanwhile amount to one more run, so a drag never
 * queues up requests.
 * @param {() => Promise<void>} task
 * @param {(error: unknown) => void} onError
 */
export function coalesce(task, onError) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await task().catch(onError);
    }
    isRunning = false;
  };
}
