export function drawPlayer() {}
