// The lobby's form for a table offers only the terms that the site would accept.
const form = document.getElementById("open-table");
const { turn_time: turnTime, name, is_rated: isRated, is_private: isPrivate } = form.elements;
// What the player had ticked, for when they choose a clock again.
const chosen = new Map([isRated, isPrivate].map((box) => [box, box.checked]));

function update({ target } = {}) {
  if (chosen.has(target)) chosen.set(target, target.checked);
  const hasNoClock = turnTime.value === "none";
  const mustBePrivate = hasNoClock && !name.value.trim();
  isRated.checked = chosen.get(isRated) && !hasNoClock;
  isRated.disabled = hasNoClock;
  // Not disabled, or it would not be sent.
  isPrivate.checked = chosen.get(isPrivate) || mustBePrivate;
  document.getElementById("between-friends").hidden = !hasNoClock;
}

form.addEventListener("input", update);
addEventListener("pageshow", update);
update();
