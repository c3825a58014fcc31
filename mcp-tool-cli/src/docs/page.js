
(() => {
  const [filter, count, theme] = ["filter", "count", "theme"].map((id) => document.getElementById(`page:${id}`));
  const entries = document.querySelectorAll("nav li");
  const tools = [...document.querySelectorAll("main article")].map((article, index) => (
    { article, entry: entries[index], text: article.textContent.toLowerCase() }
  ));
  const total = count.textContent;

  filter.addEventListener("input", () => {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    let shown = 0;
    for (const { article, entry, text } of tools) {
      const matches = words.every((word) => text.includes(word));
      article.hidden = entry.hidden = !matches;
      shown += matches;
    }
    count.textContent = words.length ? `${shown} of ${total}` : total;
  });

  let dark = matchMedia("(prefers-color-scheme: dark)").matches;
  theme.addEventListener("click", () => {
    dark = !dark;
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
  });
  filter.hidden = theme.hidden = false;
})();
