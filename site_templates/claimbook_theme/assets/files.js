// Loads the site's data and modules, from a server or from a disk. On a `file:` page only plain
// scripts can be loaded, so each shard is one, and the build leaves a copy of all else as one.
(() => {
  const onDisk = location.protocol === "file:";

  const run = (url) =>
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.onload = () => (resolve(script.value), script.remove());
      script.onerror = () => reject(new Error(`${url} could not be loaded`));
      script.src = url;
      document.head.append(script);
    });

  Object.assign((window.claimbook ??= {}), {
    onDisk,
    run,
    /** The address from which the module at `url` can be imported, or started as a worker. */
    moduleAddress: async (url) => (onDisk ? run(`${url}.local.js`) : url),
  });
})();
