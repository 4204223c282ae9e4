// A card's link holds its code after the #. It goes into the form, and out of the browser's history.
function takeCode() {
  if (!location.hash) return;
  document.getElementById("code").value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  document.getElementById("scanned").hidden = false;
  document.getElementById("known")?.remove();
  document.getElementById("enter").focus();
}

addEventListener("hashchange", takeCode);
takeCode();
