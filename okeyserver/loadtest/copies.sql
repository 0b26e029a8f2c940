-- Empty copies of the tables that a move touches, then one copy of a real game for each pgbench client.
CREATE TABLE {schema}.players_player (LIKE players_player INCLUDING ALL);
CREATE TABLE {schema}.players_token (LIKE players_token INCLUDING ALL);
CREATE TABLE {schema}.games_game (LIKE games_game INCLUDING ALL);
CREATE TABLE {schema}.games_seat (LIKE games_seat INCLUDING ALL);
CREATE TABLE {schema}.games_event (LIKE games_event INCLUDING ALL);
CREATE TABLE {schema}.players_inbox (LIKE players_inbox INCLUDING ALL);
CREATE TABLE {schema}.players_notice (LIKE players_notice INCLUDING ALL);
CREATE TABLE {schema}.games_receipt (LIKE games_receipt INCLUDING ALL);
ALTER TABLE {schema}.games_event ADD FOREIGN KEY (game_id) REFERENCES {schema}.games_game DEFERRABLE INITIALLY DEFERRED;

CREATE TABLE {schema}.clients AS SELECT n::text AS id FROM generate_series(0, {clients}) n;

INSERT INTO {schema}.games_game
SELECT (jsonb_populate_record(g, jsonb_build_object('id', c.id))).*
FROM games_game g, {schema}.clients c WHERE g.id = '{game}';

INSERT INTO {schema}.games_seat
SELECT (jsonb_populate_record(s, jsonb_build_object('game_id', c.id, 'player_id', c.id))).*
FROM games_seat s, {schema}.clients c WHERE s.game_id = '{game}';

INSERT INTO {schema}.players_player
SELECT (jsonb_populate_record(p, jsonb_build_object('id', c.id))).*
FROM players_player p JOIN games_game g ON g.creator_id = p.id, {schema}.clients c WHERE g.id = '{game}';

INSERT INTO {schema}.players_token (id, player_id, digest, device, created_at, used_at)
SELECT id, id, id, '', now(), now() FROM {schema}.clients;
