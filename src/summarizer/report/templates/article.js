const slider = one("#slider");
const sentences = all("#article .sentence");
const extract = all("#summary [data-sentence]");
const isShown = (item) => !item.hidden && !item.classList.contains("muted");

function showSummary() {
  const stop = stops[slider.value];
  const kept = new Set(stop.sentences);
  sentences.forEach((sentence, index) => {
    sentence.classList.toggle("selected", kept.has(index));
    extract[index].hidden = !kept.has(index);
  });
  for (const section of all("#summary section")) {
    section.hidden = ![...section.querySelectorAll("li")].some(isShown);
  }
  const shown = extract.filter(isShown).length;
  one("#size").textContent = chosenThemes.size
    ? `${shown} of ${kept.size} sentences are in the chosen themes`
    : stop.size;
  one("#length-label").textContent = stop.label;
  one("#length-option").textContent = stop.option;
  slider.setAttribute("aria-valuetext", stop.label);
  one("#glossary").hidden = stop.abbreviations.length === 0;
  one("#glossary span").textContent = stop.abbreviations.join("; ");
}

slider.addEventListener("input", showSummary);
document.addEventListener("filtered", showSummary);
showSummary();

one("#copy").addEventListener("click", async ({ target }) => {
  const lines = extract.filter(isShown).map((item) => item.querySelector("a").textContent);
  try {
    await navigator.clipboard.writeText(lines.join("\n"));
    target.textContent = "Copied";
  } catch {
    target.textContent = "The browser refused";
  }
  setTimeout(() => (target.textContent = "Copy"), 2000);
});

let departure = null;

function jumpToContext(link) {
  const sentence = one(link.getAttribute("href"));
  const pane = one("#article .text");
  for (const previous of all(".current")) previous.classList.remove("current");
  sentence.classList.add("current");
  sentence.focus({ preventScroll: true });
  // Beside the summary the article scrolls by itself, and the reader keeps their place.
  const isBeside = getComputedStyle(one("#article")).position === "sticky";
  if (isBeside) {
    pane.scrollTop = sentence.offsetTop - pane.clientHeight / 3;
    const { top, bottom } = sentence.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) one("#article").scrollIntoView({ block: "nearest" });
  } else {
    sentence.scrollIntoView({ block: "center" });
  }
  departure = link;
  one("#back").hidden = isBeside && link.closest("#summary") !== null;
}

function goBack() {
  departure?.focus();
  departure = null;
  one("#back").hidden = true;
}

one("#back").addEventListener("click", goBack);
document.addEventListener("keydown", (event) => event.key === "Escape" && goBack());

function showConcept(id) {
  const concept = concepts[id];
  one("#concept-choice").value = id;
  one("#concept-id").textContent = id;
  one("#concept-type").textContent = concept.type;
  one("#concept-mentions").textContent = concept.mentions;
  const items = concept.sentences.map((index) => {
    const item = document.createElement("li");
    const link = item.appendChild(document.createElement("a"));
    link.href = `#s${index}`;
    link.textContent = sentences[index].textContent;
    return item;
  });
  one("#concept-sentences").replaceChildren(...items);
  one("#concept-sentences").scrollTop = 0;
  for (const node of all("[data-concept]")) {
    node.setAttribute("aria-current", node.dataset.concept === id);
  }
  for (const line of all("#concepts line")) {
    line.classList.toggle("near", line.dataset.first === id || line.dataset.second === id);
  }
}

one("main").addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#s']");
  if (!link) return;
  event.preventDefault();
  if (link.dataset.concept) {
    showConcept(link.dataset.concept);
    one("#concept dl").scrollIntoView({ block: "nearest" });
  } else {
    jumpToContext(link);
  }
});

if (one("#concepts")) {
  one("#concept-choice").addEventListener("change", ({ target }) => showConcept(target.value));
  showConcept(one("[data-concept]").dataset.concept);
}
