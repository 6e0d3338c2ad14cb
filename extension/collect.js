/**
 * The address of the page where the pictures of this document can be saved, best first.
 * It runs inside other sites, alone, as the toolbar button and as the bookmarklet.
 * @param {string} site
 */
export function collect(site) {
  // Proxies refuse a request line of over 8 KB.
  const longest = 7000;
  /** @param {string} name */
  const meta = (name) =>
    document.querySelector(`meta[property="${name}"], meta[name="${name}"]`)?.getAttribute("content") ?? "";
  /** @param {HTMLImageElement} image */
  const widest = (image) =>
    [...image.srcset.matchAll(/([^\s,]\S*)\s+([\d.]+)[wx]/g)].sort((a, b) => Number(b[2]) - Number(a[2]))[0]?.[1];
  /** @param {HTMLImageElement} image */
  const isLarge = (image) =>
    Math.min(image.naturalWidth, image.naturalHeight) >= 64 || Math.min(image.width, image.height) >= 64;

  const images = [...document.images].filter(isLarge).sort((a, b) => b.width * b.height - a.width * a.height);
  const links = images.map((image) => widest(image) ?? image.dataset.src ?? (image.currentSrc || image.src));
  const posters = [...document.querySelectorAll("video")].map((video) => video.poster);
  const found = [meta("og:image"), ...links, ...posters].filter((link) => link && URL.canParse(link, document.baseURI));
  const description = String(getSelection()).trim() || meta("og:description") || meta("description");
  const query = new URLSearchParams({
    url: location.href,
    title: (meta("og:title") || document.title).slice(0, 200),
    description: description.slice(0, /^[ -~]*$/.test(description) ? 800 : 300),
  });
  for (const url of new Set(found.map((link) => new URL(link, document.baseURI).href))) {
    const fits = `${query}&picture=${encodeURIComponent(url)}`.length < longest;
    if (fits && /^https?:(?!.*\.svg(\?|$))/.test(url)) query.append("picture", url);
  }
  return `${site}/save?${query}`;
}
