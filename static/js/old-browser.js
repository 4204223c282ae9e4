// Tells a browser that is too old. It must run there, so it is not a module and keeps to ES5.
(function () {
  function supports(property, value) {
    return Boolean(window.CSS && CSS.supports && CSS.supports(property, value));
  }

  // Each came with the oldest version that we support: Safari 15, Chromium 104 and Firefox 115.
  var isRecent =
    supports("aspect-ratio", "1") &&
    supports("translate", "0") &&
    (!supports("-moz-appearance", "none") || "toSorted" in Array.prototype);

  if (!isRecent) document.getElementById("old-browser").removeAttribute("hidden");
})();
