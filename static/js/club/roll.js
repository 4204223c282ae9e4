// Ticking the whole roll at once, and keeping "on paper" and "here" in step.
const roll = document.getElementById("roll");

document.getElementById("tick-all")?.addEventListener("click", () => {
  for (const box of roll.querySelectorAll("[name=here]")) box.checked = true;
});

roll.addEventListener("change", ({ target }) => {
  const [here, paper] = target.closest("li")?.querySelectorAll("input") ?? [];
  if (target === paper && paper.checked) here.checked = true;
  if (target === here && !here.checked) paper.checked = false;
});
