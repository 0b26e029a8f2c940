// An arrangement of the rack that the server has not had yet. It is kept in the tab, so a reload does not lose it.

const KEY = "okey.rack";

/** It holds for one seat in one round: the next deal starts on an empty rack. @param {View} view */
const handOf = (view) => `${view.id} ${view.you?.seat} ${view.round?.number}`;

/** @param {View} view @returns {Rack | null} */
export function unsavedRack(view) {
  const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  return kept?.hand === handOf(view) ? kept.rack : null;
}

/** @param {View} view @param {Rack} rack */
export const keepUnsavedRack = (view, rack) =>
  sessionStorage.setItem(KEY, JSON.stringify({ hand: handOf(view), rack }));

export const forgetUnsavedRack = () => sessionStorage.removeItem(KEY);
