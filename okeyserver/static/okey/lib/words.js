// Every sentence on the pages comes from words/en/ or words/tr/.

const LANGUAGES = ["en", "tr"];
const AREAS = ["common", "lobby", "table", "replay"];

export const language =
  [localStorage.getItem("okey.language") ?? "", ...navigator.languages]
    .map((tag) => tag.slice(0, 2))
    .find((tag) => LANGUAGES.includes(tag)) ?? "en";

/** @param {string} area */
const readArea = async (area) => (await fetch(new URL(`../words/${language}/${area}.json`, import.meta.url))).json();
/** @type {Record<string, string>} */
const words = Object.assign({}, ...(await Promise.all(AREAS.map(readArea))));
document.documentElement.lang = language;

/**
 * The sentence for `key`, with each `{name}` filled in.
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 */
export function t(key, values = {}) {
  if (!(key in words)) console.error(`No words for ${key}`);
  return (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * For names that the server chooses, which may be newer than these pages.
 * @param {string} key
 * @param {string} fallback
 * @param {Record<string, unknown>} [values]
 */
export function tOr(key, fallback, values) {
  return key in words ? t(key, values) : fallback;
}

export function switchLanguage() {
  localStorage.setItem("okey.language", language === "en" ? "tr" : "en");
  location.reload();
}

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));
/** @param {string} time */
export const day = (time) => new Date(time).toLocaleDateString(language, { dateStyle: "medium" });
/** @param {number} part @param {number} whole */
export const percent = (part, whole) => (whole ? (part / whole).toLocaleString(language, { style: "percent" }) : "–");
/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(language).format(names);
/** @param {string} variant */
export const variantName = (variant) => tOr(`variant.${variant}`, variant);
