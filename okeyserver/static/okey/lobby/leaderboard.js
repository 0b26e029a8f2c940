export function drawLeaderboard() {}
