// Light or dark. This is no module, so that it runs before the first paint.

{
  const root = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  const apply = () => (root.dataset.theme = localStorage.getItem("theme") ?? "");

  document.addEventListener("click", (event) => {
    if (!event.target.closest("#theme")) return;
    const wanted = (root.dataset.theme || system()) === "dark" ? "light" : "dark";
    // Choosing what the system has means following the system again.
    if (wanted === system()) localStorage.removeItem("theme");
    else localStorage.setItem("theme", wanted);
    apply();
  });
  addEventListener("storage", apply);
  apply();
}
