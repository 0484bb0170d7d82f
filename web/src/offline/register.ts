let hasAsked = false;

/** Starts the service worker, after a pause that leaves the network to the first page. */
export function keepForOffline(): void {
  if (hasAsked) return;
  hasAsked = true;
  setTimeout(() => void register(), 1000);
}

async function register(): Promise<void> {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Browsers allow none over plain HTTP, and some allow none in a private window. The site then needs its host.
  }
}
