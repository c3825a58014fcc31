
(() => {
  const [filter, count, none, menu, index, theme] = ["filter", "count", "none", "menu", "index", "theme"]
    .map((id) => document.getElementById(`page:${id}`));
  const [nav, main, total] = [index.parentNode, none.parentNode, count.textContent];
  const textOf = (article, selector) =>
    [...article.querySelectorAll(selector)].map((element) => element.textContent).join(" ").toLowerCase();
  const tools = [...main.querySelectorAll("article")].map((article, position) => ({
    article,
    entry: index.children[position],
    name: textOf(article, "h2"),
    title: textOf(article, ".title"),
    text: textOf(article, ".prose, tbody th a, .kind, .facts li"),
    hints: [...article.querySelectorAll("[data-hint]")].map((hint) => hint.dataset.hint),
  }));
  let shown = tools;

  // The filter. A hint is matched by its value, so "destructive" does not find "not destructive".
  const TERM = /not destructive|not idempotent|closed world|open world|read[- ]only|\S+/g;
  const HINT = /^((not )?(destructive|idempotent)|(closed|open) world|read-only|writes)$/;

  function rank(tool, term) {
    if (HINT.test(term)) return tool.hints.includes(term) ? 0 : tool.name.includes(term) ? 1 : Infinity;
    const places = [tool.name === term, tool.name.includes(term), tool.title.includes(term)];
    return places.includes(true) ? places.indexOf(true) : tool.text.includes(term) ? 10 : Infinity;
  }

  function apply() {
    const terms = (filter.value.toLowerCase().match(TERM) ?? []).map((term) => term.replace("read only", "read-only"));
    for (const tool of tools) {
      tool.rank = terms.reduce((sum, term) => sum + rank(tool, term), 0);
      tool.article.hidden = tool.entry.hidden = tool.rank === Infinity;
    }
    const earlier = shown;
    shown = tools.filter((tool) => tool.rank < Infinity).sort((a, b) => a.rank - b.rank);
    if (shown.some((tool, position) => tool !== earlier[position])) {
      shown.forEach((tool) => (main.append(tool.article), index.append(tool.entry)));
    }
    none.hidden = shown.length > 0 || !terms.length;
    count.textContent = terms.length ? `${shown.length} of ${total}` : total;
    // Each step in the history keeps its own filter, for Back and Forward.
    history.replaceState({ filter: filter.value }, "");
    markCurrent();
  }

  // A new step keeps the filter, unless that hides what the address points at.
  function arrive() {
    const saved = history.state?.filter;
    const target = saved === undefined && document.getElementById(fragment());
    filter.value = saved ?? (target?.closest("[hidden]") ? "" : filter.value);
    apply();
    if (target) target.scrollIntoView();
  }

  function fragment() {
    try {
      return decodeURIComponent(location.hash.slice(1));
    } catch {
      return "";
    }
  }

  let current;
  function markCurrent() {
    const line = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) + 40;
    const tool = shown.find((tool) => tool.article.getBoundingClientRect().bottom > line);
    if (tool === current) return;
    current?.entry.firstChild.removeAttribute("aria-current");
    current = tool;
    current?.entry.firstChild.setAttribute("aria-current", "location");
    revealCurrent();
  }

  function revealCurrent() {
    const offset = (current?.entry.offsetTop ?? 0) - index.scrollTop;
    if (offset < 0 || offset > index.clientHeight - 40) index.scrollTop += offset - index.clientHeight / 2;
  }

  function openIndex(isOpen) {
    nav.classList.toggle("open", isOpen);
    menu.setAttribute("aria-expanded", isOpen);
    revealCurrent();
  }

  async function copy(button) {
    const code = button.nextElementSibling;
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      // There is no clipboard on a page that is served over plain HTTP.
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  }

  filter.addEventListener("input", () => (apply(), scrollTo(0, 0)));
  filter.addEventListener("keydown", (event) => event.key === "Enter" && shown[0]?.entry.firstChild.click());
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") openIndex(false);
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea")) return;
    event.preventDefault();
    filter.focus();
    filter.select();
  });
  addEventListener("popstate", arrive);
  addEventListener("scroll", markCurrent, { passive: true });
  menu.addEventListener("click", () => openIndex(!nav.classList.contains("open")));
  index.addEventListener("click", () => openIndex(false));
  main.addEventListener("click", (event) => event.target.matches(".copy") && copy(event.target));

  let dark = matchMedia("(prefers-color-scheme: dark)").matches;
  theme.addEventListener("click", () => {
    dark = !dark;
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
  });

  for (const control of [filter.parentNode, theme, ...main.querySelectorAll(".copy")]) control.hidden = false;
  nav.classList.add("live");
  arrive();
})();
