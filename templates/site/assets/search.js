// Search, on its own page and in a dialog that the header opens.
(() => {
  const { el, root } = Moorline;
  const PAGE_SIZE = 12;

  function row({ url, title, kind, excerpt }) {
    const label = el("span", { class: "ml-kind", "data-kind": kind }, kind);
    const link = el("a", { href: root + url }, label, el("strong", {}, title), el("p", {}, ...excerpt));
    return el("li", {}, link);
  }

  function mount(box) {
    const input = el("input", { type: "search", placeholder: "Search everything", "aria-label": "Search" });
    const kinds = el("div", { class: "ml-search-kinds", role: "group", "aria-label": "Kind" });
    const status = el("p", { role: "status" });
    const list = el("ul", { class: "ml-results" });
    const more = el("button", { type: "button", class: "ml-button", hidden: "" }, "Show more");
    let kind = "";
    let latest = 0;

    function kindButton(name, count) {
      const onclick = () => {
        kind = name;
        search().then(() => kinds.querySelector("[aria-pressed=true]")?.focus());
      };
      const attributes = { type: "button", "aria-pressed": name === kind, value: name, onclick };
      return el("button", attributes, `${name || "all"} ${count}`);
    }

    async function search(shown = PAGE_SIZE) {
      const turn = ++latest;
      const query = input.value.trim();
      const all = query ? await Moorline.find(query) : [];
      const found = all.filter((hit) => !kind || hit.kind === kind);
      const hits = await Promise.all(found.slice(0, shown).map((hit) => hit.load()));
      if (turn !== latest) return;
      const counts = new Map(kind ? [[kind, 0]] : []);
      for (const hit of all) counts.set(hit.kind, (counts.get(hit.kind) ?? 0) + 1);
      const buttons = [["", all.length], ...[...counts].sort((a, b) => b[1] - a[1])];
      kinds.replaceChildren(...(all.length ? buttons.map((pair) => kindButton(...pair)) : []));
      list.replaceChildren(...hits.map(row));
      const count = found.length;
      status.textContent = query && `${count || "No"} result${count === 1 ? "" : "s"}`;
      more.hidden = count <= shown;
      more.onclick = () => search(shown + PAGE_SIZE);
    }

    input.oninput = () => search();
    box.onkeydown = (event) => {
      const stops = [input, ...list.querySelectorAll("a")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Enter" && event.target === input) stops[1]?.click();
      if (step) {
        event.preventDefault();
        stops[stops.indexOf(event.target) + step]?.focus();
      }
    };
    box.classList.add("ml-search");
    box.append(input, kinds, status, list, more);
    return input;
  }

  Moorline.each("[data-ml-search]", (box) => {
    const input = mount(box);
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    input.focus();
    if (input.value) input.oninput();
  });

  Moorline.each(".ml-search-open", (opener) => {
    let dialog;
    const open = (event) => {
      event.preventDefault();
      if (!dialog) {
        dialog = el("dialog", { "aria-label": "Search", closedby: "any" });
        mount(dialog);
        opener.after(dialog);
      }
      dialog.showModal();
      dialog.querySelector("input").select();
    };
    opener.onclick = open;
    document.addEventListener("keydown", (event) => {
      const typing = event.target.closest("input, select, textarea");
      if ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey))) open(event);
    });
  });
})();
