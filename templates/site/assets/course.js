/* Shows progress wherever a page names goals, marks lessons as read, and exports the lot. */
(() => {
  const { progress } = Moorline;

  function standing(element, all) {
    const goals = Object.entries(JSON.parse(element.dataset.mlGoals));
    const found = goals.map(([id, mustPass]) => ({ mustPass, ...all.get(id) }));
    const done = found.filter((goal) => goal.done || (goal.attempts && !goal.mustPass)).length;
    const started = done > 0 || found.some((goal) => goal.attempts);
    const state = started && done === goals.length ? "done" : started ? "started" : "todo";
    return { state, done, total: goals.length, only: found.length === 1 ? found[0] : {} };
  }

  function label({ state, done, total, only }) {
    if (only.attempts) return `${only.done ? "Passed" : "Not passed"} · ${progress.percent(only.best)}`;
    if (state === "done") return "Done";
    return done ? `${done} of ${total}` : "";
  }

  Moorline.each("[data-ml-goals]", (element) =>
    progress.watch((all) => {
      const now = standing(element, all);
      const part = (name) => element.querySelector(`[data-ml-${name}]`) || document.createElement("i");
      element.dataset.state = now.state;
      part("standing").textContent = label(now);
      part("standing").dataset.tone = now.state === "done" && now.only.done !== false ? "good" : "warn";
      part("count").textContent = now.state === "done" ? "Complete" : `${now.done} of ${now.total} done`;
      part("share").style.width = `${(100 * now.done) / (now.total || 1)}%`;
    }),
  );

  Moorline.each("[data-ml-continue]", (button) => {
    const rows = [...button.closest("[data-ml-course]").querySelectorAll(".ml-syllabus > li")];
    const link = (row) => row.querySelector(".ml-syllabus-title a");
    const steps = rows.filter(link);
    progress.watch(() => {
      const open = steps.find((row) => "required" in row.dataset && row.dataset.state !== "done");
      const begun = steps.some((row) => row.dataset.state !== "todo");
      button.href = link(open || steps[0]).href;
      button.textContent = !begun ? "Start" : open ? "Continue" : "Review";
    });
  });

  Moorline.each("[data-ml-finish]", (panel) => {
    const id = panel.dataset.mlFinish;
    const [note, button] = panel.children;
    button.addEventListener("click", () => progress.update(id, (old) => ({ done: !old.done })));
    progress.watch((all) => {
      const done = Boolean(all.get(id)?.done);
      panel.dataset.state = done ? "done" : "todo";
      note.textContent = done ? "You have read this lesson." : "Finished this lesson?";
      button.textContent = done ? "Mark as unread" : "Mark as read";
      button.classList.toggle("ml-primary", !done);
    });
    panel.hidden = false;
  });

  function download(name, value) {
    const file = new Blob([`${JSON.stringify(value, null, 2)}\n`], { type: "application/json" });
    const href = URL.createObjectURL(file);
    Moorline.el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  Moorline.each("[data-ml-backup]", (panel) => {
    const button = (action) => panel.querySelector(`[data-action="${action}"]`);
    const picker = panel.querySelector("input");
    const say = (text) => (panel.querySelector("[role=status]").textContent = text);
    let cleared = null;
    button("export").addEventListener("click", () => download("progress.json", progress.exported()));
    button("import").addEventListener("click", () => picker.click());
    picker.addEventListener("change", async () => {
      const [file] = picker.files;
      if (!file) return;
      try {
        const count = progress.merge(JSON.parse(await file.text()));
        say(`Imported ${count} ${count === 1 ? "record" : "records"}.`);
      } catch {
        say(`${file.name} is not a file that “Export progress” wrote. Nothing was changed.`);
      }
      picker.value = "";
    });
    const swap = (from, to) => {
      button(from).hidden = true;
      button(to).hidden = false;
      button(to).focus();
    };
    button("clear").addEventListener("click", () => {
      cleared = progress.exported();
      progress.clear();
      swap("clear", "undo");
      say("Your progress was cleared.");
    });
    button("undo").addEventListener("click", () => {
      progress.merge(cleared);
      swap("undo", "clear");
      say("Your progress is back.");
    });
  });
})();
