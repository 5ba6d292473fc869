// What every page's scripts share, and the header's behaviour.
(() => {
  // A host theme with instant navigation runs these scripts again on each page.
  const seen = window.Moorline?.seen ?? new WeakMap();
  const prefix = `moorline:${document.querySelector("[data-ml-site]").dataset.mlSite}:`;

  const Moorline = (window.Moorline = {
    seen,
    root: new URL("../../", document.currentScript.src).href,

    /** Call `start` once for each element that matches. */
    each(selector, start) {
      for (const element of document.querySelectorAll(selector)) {
        const done = seen.get(element) ?? seen.set(element, new Set()).get(element);
        if (!done.has(selector)) {
          done.add(selector);
          start(element);
        }
      }
    },

    /** An element. Strings become text, never markup. */
    el(tag, attributes = {}, ...children) {
      const element = document.createElement(tag);
      for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") element[name] = value;
        else element.setAttribute(name, value);
      }
      element.append(...children);
      return element;
    },

    /** JSON in this browser. Where storage is refused, nothing is kept. */
    store: {
      get(name) {
        try {
          return JSON.parse(localStorage.getItem(prefix + name));
        } catch {
          return null;
        }
      },
      set(name, value) {
        try {
          localStorage.setItem(prefix + name, JSON.stringify(value));
        } catch {}
      },
    },
  });

  Moorline.each(".ml-scheme", (button) => {
    button.onclick = () => {
      const scheme = document.body.dataset.mdColorScheme === "slate" ? "default" : "slate";
      document.body.dataset.mdColorScheme = scheme;
      try {
        localStorage["moorline:scheme"] = scheme;
      } catch {}
    };
  });

  // Whatever scrolls by itself starts with its subject in view.
  const centre = (box, subject) => {
    const [outer, inner] = [box.getBoundingClientRect(), subject.getBoundingClientRect()];
    box.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
    if (inner.bottom > outer.bottom) box.scrollTop += inner.top - outer.top - outer.height / 2;
  };
  Moorline.each(".ml-tabs [aria-current], .ml-sidebar [aria-current]", (a) => centre(a.parentNode, a));
  Moorline.each(".ml-picture", (box) => centre(box, box.querySelector(".ml-centre") ?? box.firstElementChild));
})();
