from django.db import migrations, models

# A deadline is spelled as the API spells it: with no fraction when that is zero.
MOVE_INBOXES = """
INSERT INTO players_inbox (player_id, seq) SELECT player_id, seq FROM games_inbox;
INSERT INTO players_notice (player_id, seq, at, type, data)
SELECT player_id, seq, at, type, jsonb_build_object(
    'game', game_id,
    'seat', seat,
    'deadline', replace(to_char(deadline AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'), '.000000Z', 'Z')
) FROM games_notice;
SET CONSTRAINTS ALL IMMEDIATE;
"""
# A departure that was cut short before there was an outbox left its seats and its ticket behind.
FINISH_DEPARTURES = """
INSERT INTO okeyserver_job (kind, data, wake_at, attempts)
SELECT 'player_departed', jsonb_build_object('player_id', id), now(), 0 FROM players_player p
WHERE (banned OR deleted) AND (
    EXISTS (SELECT FROM games_membership WHERE player_id = p.id AND status IN ('waiting', 'playing'))
    OR EXISTS (SELECT FROM games_ticket WHERE player_id = p.id)
);
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0002_statistics"), ("okeyserver", "0001_outbox"), ("players", "0002_inbox")]

    operations = [
        migrations.RunSQL(MOVE_INBOXES),
        migrations.DeleteModel("Inbox"),
        migrations.DeleteModel("Notice"),
        migrations.RunSQL(FINISH_DEPARTURES),
        migrations.AddField("game", "queue", models.CharField(default="moves", max_length=10)),
    ]
