/** Keeps a phone's screen on while others think, where the browser allows it. */

/** @param {AbortSignal} signal lets it sleep again */
export function stayAwake(signal) {
  const request = async () => {
    if (document.hidden) return;
    const lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release(), { once: true });
  };
  document.addEventListener("visibilitychange", request, { signal });
  request();
}
