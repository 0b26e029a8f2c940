// The standings' rows: one for each entrant, or for each pair.

import { account } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { fullName } from "../lib/names.js";
import { language, playerName, t } from "../lib/words.js";
import { nameButton } from "../people/person.js";

/** @typedef {import("./tournament.js").Line} Line */
/** @typedef {Line & {players: Api["PlayerName"][]}} Side */

/** Best first. Partners share a row unless a forfeit has parted them. @param {Map<string, Line>} lines */
export function sidesOf(lines) {
  /** @type {Map<string, Side>} */
  const sides = new Map();
  for (const [id, line] of lines) {
    const partner = sides.get(line.partner ?? "");
    if (partner?.points === line.points && partner.state === line.state) partner.players.push(line.player);
    else sides.set(id, { ...line, players: [line.player] });
  }
  return [...sides.values()];
}

/** @param {Side} side */
export const isOwn = ({ players }) => players.some(({ id }) => id === account()?.player.id);
/** @param {Side} side */
export const drawSide = ({ players }) =>
  players.map((player, place) => [place > 0 && h("span.and", " & "), nameButton(player)]);

/** For where room is short: a name has its mark only if another bears it too. @param {Api["PlayerName"][]} players */
export function toldApart(players) {
  /** @type {Map<string, number>} */
  const bearers = new Map();
  for (const { name } of players) bearers.set(plain(name), (bearers.get(plain(name)) ?? 0) + 1);
  return (/** @type {Api["PlayerName"]} */ player) =>
    bearers.get(plain(player.name)) === 1 ? playerName(player) : fullName(player);
}

/** The same for a side. @param {Map<string, Line>} lines */
export function namesApart(lines) {
  const nameOf = toldApart([...lines.values()].map(({ player }) => player));
  return (/** @type {Pick<Side, "players">} */ { players }) => players.map(nameOf).join(" & ");
}

/** Duplicate gives thirds and sevenths of a point. @param {number} number @param {"exceptZero"} [signDisplay] */
export const figure = (number, signDisplay) =>
  number.toLocaleString(language, { maximumFractionDigits: 2, signDisplay }).replace("-", "−");

/** Places gained or lost in the latest stage that has been counted for them. @param {Side} side */
export function drawClimb({ places, by_stage: points }) {
  const last = points.findLastIndex((each) => each !== null);
  const gain = last > 0 && last >= points.length - 2 ? places[last - 1] - places[last] : 0;
  if (!gain) return null;
  const [way, count] = [gain > 0 ? "up" : "down", Math.abs(gain)];
  const label = t(`tournament.${way}`, { count });
  return h(`span.climb.${way}`, { role: "img", "aria-label": label, title: label }, gain > 0 ? "▲" : "▼", count);
}

/** "sukru" and "ŞÜKRÜ" both find Şükrü. @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i").trim();

/** Whether a player is one that is searched for. @param {string} typed */
export function searchFor(typed) {
  const wanted = plain(typed).replace(/^@/, "");
  return (/** @type {Api["PlayerName"]} */ player) =>
    !wanted || plain(`${playerName(player)} ${player.username ?? ""}`).includes(wanted);
}
