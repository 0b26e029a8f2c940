-- The statements of a person's move with an Idempotency-Key. Every second move ends a turn and posts a notice.
\set turn 1 - :turn
SELECT t.*, p.* FROM players_token t JOIN players_player p ON p.id = t.player_id WHERE t.digest = :client_id;
BEGIN;
SELECT g.* FROM games_game g WHERE g.id = :client_id FOR NO KEY UPDATE \gset
\set seq :seq + 1
SELECT s.*, p.id, p.name, p.is_bot
FROM games_seat s LEFT JOIN players_player p ON p.id = s.player_id WHERE s.game_id = :client_id ORDER BY s.number;
INSERT INTO games_event (game_id, seq, at, version, type, data)
VALUES (:client_id, :seq, now(), 1, 'tile_discarded',
    '{"round": 1, "seat": 0, "tile": "R5", "next": {"seat": 1, "phase": "draw", "deadline": "2026-01-01T00:00:00Z"}}');
UPDATE games_game SET seq = :seq, turn = :turn, scores = :scores, racks = :racks,
    updated_at = now(), deadline = now(), due_at = now(), wake_at = now()
WHERE id = :client_id;
\if :turn
WITH inbox AS (
    INSERT INTO players_inbox AS i (player_id, seq) VALUES (:client_id, 1)
    ON CONFLICT (player_id) DO UPDATE SET seq = i.seq + 1 RETURNING player_id, seq
)
INSERT INTO players_notice (player_id, seq, at, type, data)
SELECT player_id, seq, now(), 'your_turn', jsonb_build_object('game', player_id, 'seat', 1, 'deadline', now())
FROM inbox RETURNING seq;
\endif
INSERT INTO games_receipt (id, fingerprint, created_at, status, short, body)
VALUES (gen_random_uuid(), :seq, now(), 200, true, convert_to(repeat('r', 80), 'UTF8'))
ON CONFLICT (id) DO NOTHING RETURNING 1;
COMMIT;
