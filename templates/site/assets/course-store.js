/* A reader's progress, kept in this browser under the ids of lessons and quizzes. */
(() => {
  const FORMAT = "moorline-progress";
  const CHANGED = "moorline:progress";
  // Where storage is refused, progress still lasts as long as the page.
  let unsaved = null;

  const isMap = (value) => Boolean(value) && typeof value === "object" && !Array.isArray(value);

  /** Only what a record may hold, whatever a file or another version left behind. */
  function tidy(record) {
    const within = (value, most) => (Number.isFinite(value) ? Math.min(Math.max(value, 0), most) : 0);
    return {
      done: record.done === true,
      attempts: Math.floor(within(record.attempts, 1e6)),
      best: within(record.best, 1),
      at: typeof record.at === "string" ? record.at : "",
    };
  }

  function records(items) {
    const pairs = Object.entries(isMap(items) ? items : {}).filter(([, record]) => isMap(record));
    return new Map(pairs.map(([id, record]) => [id, tidy(record)]));
  }

  const load = () => records(unsaved || Moorline.store.get("progress"));

  function save(all) {
    const items = Object.fromEntries(all);
    Moorline.store.set("progress", items);
    unsaved = JSON.stringify(Moorline.store.get("progress")) === JSON.stringify(items) ? null : items;
    document.dispatchEvent(new Event(CHANGED));
  }

  function update(id, change) {
    const all = load();
    const old = all.get(id) || tidy({});
    save(all.set(id, { ...old, ...change(old), at: new Date().toISOString() }));
  }

  /** Add an exported file's records, never undoing anything. Gives how many it held. */
  function merge(file) {
    if (!isMap(file) || file.format !== FORMAT || file.version !== 1 || !isMap(file.items)) {
      throw new TypeError("not exported progress");
    }
    const all = load();
    const added = records(file.items);
    for (const [id, theirs] of added) {
      const ours = all.get(id) || theirs;
      all.set(id, {
        done: ours.done || theirs.done,
        attempts: Math.max(ours.attempts, theirs.attempts),
        best: Math.max(ours.best, theirs.best),
        at: ours.at > theirs.at ? ours.at : theirs.at,
      });
    }
    save(all);
    return added.size;
  }

  /** Call `paint` now, and whenever progress may have changed here or in another tab. */
  function watch(paint) {
    const repaint = () => paint(load());
    document.addEventListener(CHANGED, repaint);
    addEventListener("storage", repaint);
    addEventListener("pageshow", repaint);
    repaint();
  }

  Moorline.progress = {
    update,
    merge,
    watch,
    clear: () => save(new Map()),
    exported: () => ({ format: FORMAT, version: 1, items: Object.fromEntries(load()) }),
    // Rounded down, so that a near miss never reads as the pass mark.
    percent: (share) => `${Math.floor(share * 100 + 1e-9)}%`,
  };
})();
