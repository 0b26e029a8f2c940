// Every sentence on the pages comes from words/en/ or words/tr/.

import { Connection } from "../client/connection.js";

const LANGUAGES = ["en", "tr"];
const BLANK = /\{(\w+)\}/g;
const AREAS = ["common", "lobby", "people", "table", "replay", "apps", "tournament"];

export const language =
  [localStorage.getItem("okey.language") ?? "", ...navigator.languages]
    .map((tag) => tag.slice(0, 2))
    .find((tag) => LANGUAGES.includes(tag)) ?? "en";

const files = new Connection(new URL(`../words/${language}`, import.meta.url).href, {}, "default");
/** @param {string} area */
const readArea = (area) => files.call("GET", `${area}.json`, { patienceMs: Infinity });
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
  return (words[key] ?? key).replace(BLANK, (_, name) => {
    const value = values[name];
    return typeof value === "number" && !Number.isInteger(value) ? value.toLocaleString(language) : String(value);
  });
}

/**
 * For names and values that the server chooses, which may be newer or older than these pages.
 * @param {string} key
 * @param {string} fallback
 * @param {Record<string, unknown>} [values]
 */
export function tOr(key, fallback, values = {}) {
  const blanks = [...(words[key] ?? "").matchAll(BLANK)];
  return key in words && blanks.every(([, name]) => name in values) ? t(key, values) : fallback;
}

export function switchLanguage() {
  localStorage.setItem("okey.language", language === "en" ? "tr" : "en");
  location.reload();
}

/** The server makes up two kinds of name, in English. @param {{name: string}} player */
export function playerName({ name }) {
  const number = name.match(/^Guest (\d{4})$/)?.[1];
  if (number) return t("name.guest", { number });
  return name === "Deleted player" ? t("name.deleted") : visible(name);
}

/** Names from before invisible characters were refused may hold some that take up room. @param {string} name */
export const visible = (name) => name.replace(/[\u115f\u1160\u2800\u3164\uffa0]/g, "□");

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
