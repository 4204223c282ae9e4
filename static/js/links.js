// A page's own address, in a field with a button that copies it.
export function showOwnLink() {
  for (const field of document.querySelectorAll("[data-own-link]")) field.value = location.origin + location.pathname;
}

// Only pages served over HTTPS have a clipboard. On a club's plain HTTP, the older command does it.
async function copy(field) {
  field.focus();
  field.setSelectionRange(0, field.value.length);
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(field.value).then(() => true, () => false);
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  const isCopied = await copy(document.getElementById(button.dataset.copies));
  button.textContent = isCopied ? button.dataset.done : button.dataset.failed;
  if (isCopied) button.focus();
});
