// Loads the site's data and modules, from a server or from a disk. On a `file:` page only plain
// scripts can be loaded, so the build leaves a copy of each as one.
(() => {
  const onDisk = location.protocol === "file:";

  const localCopy = (url) =>
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.onload = () => resolve(script.value);
      script.onerror = () => reject(new Error(`${url} could not be loaded`));
      script.src = `${url}.local.js`;
      document.head.append(script);
    });

  Object.assign((window.claimbook ??= {}), {
    onDisk,
    loadData: async (url) => (onDisk ? localCopy(url) : (await fetch(url)).json()),
    /** The address from which the module at `url` can be imported, or started as a worker. */
    moduleAddress: async (url) => (onDisk ? localCopy(url) : url),
  });
})();
