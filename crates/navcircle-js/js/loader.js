/**
 * The `init` of a module. A second instance would take the place of the first, and with it the
 * memory of every object made so far. So calls share one load, unless that fails.
 *
 * @param {(options: { module_or_path: unknown }) => Promise<unknown>} instantiate
 * @returns {typeof import("./core.js").default}
 */
export function loader(instantiate) {
  /** @type {Promise<unknown> | undefined} */
  let loading;
  return async (source) => {
    loading ??= instantiate({ module_or_path: source }).catch((error) => {
      loading = undefined;
      throw error;
    });
    await loading;
  };
}
