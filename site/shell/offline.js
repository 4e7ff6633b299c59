// Keeping the whole site for use with no network. service-worker.js does the keeping.

/**
 * Call it once Python has started, so that nothing is downloaded twice or holds that up.
 * @param {(state: "ready" | "updated") => void} [onState]
 */
export async function keepOffline(onState) {
  const script = new URL("../../service-worker.js", import.meta.url);
  // With plain HTTP, in some private windows and with no network, there is nothing to be done.
  const registration = await navigator.serviceWorker?.register(script).catch(() => null);
  if (!registration) return;
  const report = () => {
    if (registration.active) onState?.(registration.waiting ? "updated" : "ready");
  };
  const watch = () => registration.installing?.addEventListener("statechange", report);
  registration.addEventListener("updatefound", watch);
  watch();
  report();
}
