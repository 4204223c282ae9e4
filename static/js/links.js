// A page's own address, in a field with a button that copies it.
export function showOwnLink() {
  for (const field of document.querySelectorAll("[data-own-link]")) field.value = location.origin + location.pathname;
}

document.addEventListener("click", async ({ target }) => {
  const field = target.dataset.copies && document.getElementById(target.dataset.copies);
  if (!field) return;
  field.select();
  // Only pages served over HTTPS have a clipboard. Elsewhere the link stays selected.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(field.value);
  target.textContent = target.dataset.done;
});
