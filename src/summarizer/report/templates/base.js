const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

for (const control of all(".scripted")) control.hidden = false;

for (const drawing of all(".drawing")) {
  drawing.scrollLeft = (drawing.scrollWidth - drawing.clientWidth) / 2;
}

const legendButtons = all("#legend [data-theme]");
const chosenThemes = new Set();

function filterThemes() {
  for (const element of all("main [data-theme]")) {
    const isMuted = chosenThemes.size > 0 && !chosenThemes.has(element.dataset.theme);
    element.classList.toggle("muted", isMuted);
  }
  for (const button of legendButtons) {
    button.setAttribute("aria-pressed", chosenThemes.has(button.dataset.theme));
  }
  one("#show-all").hidden = chosenThemes.size === 0;
  document.dispatchEvent(new Event("filtered"));
}

function showAllThemes() {
  chosenThemes.clear();
  filterThemes();
}

for (const button of legendButtons) {
  button.disabled = false;
  button.addEventListener("click", () => {
    if (!chosenThemes.delete(button.dataset.theme)) chosenThemes.add(button.dataset.theme);
    filterThemes();
  });
}

if (legendButtons.length) {
  one("#show-all").addEventListener("click", () => {
    showAllThemes();
    legendButtons[0].focus();
  });
  // On a phone the legend would push the summary off the screen.
  one("#legend").open = matchMedia("(min-width: 800px)").matches;
}

// A link must not lead to something that is folded or filtered away.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const target = link && document.getElementById(link.getAttribute("href").slice(1));
  if (!target) return;
  if (target.closest(".card.muted")) showAllThemes();
  target.closest("details")?.setAttribute("open", "");
});

let folded = [];
addEventListener("beforeprint", () => {
  folded = all("details:not([open])");
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
