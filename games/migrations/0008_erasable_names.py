import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations

BLANK_RECEIPTS = r"""
UPDATE games_receipt SET body = convert_to(
    regexp_replace(convert_from(body, 'UTF8'), '("id":"\w+","name":)"(?:[^"\\]|\\.)*"(,"bot":)', '\1null\2', 'g'), 'UTF8'
) WHERE NOT short
"""
# The audit log has never shown these.
BLANK_RENAMES = """
UPDATE games_staffaction SET detail = '' WHERE target IN (SELECT id FROM players_player WHERE deleted)
"""


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_small_receipts"),
    ]

    operations = [
        pgtrigger.migrations.RemoveTrigger(
            model_name="staffaction",
            name="append_only",
        ),
        migrations.RunSQL([BLANK_RECEIPTS, BLANK_RENAMES]),
        pgtrigger.migrations.AddTrigger(
            model_name="staffaction",
            trigger=pgtrigger.compiler.Trigger(
                name="never_deleted",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot delete rows from % table', TG_TABLE_NAME;",
                    hash="151ab2b338e9e6208d717595f07b6cc453121d0a",
                    operation="DELETE",
                    pgid="pgtrigger_never_deleted_a7555",
                    table="games_staffaction",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="staffaction",
            trigger=pgtrigger.compiler.Trigger(
                name="only_erased",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\nIF (NEW.id, NEW.at, NEW.staff_id, NEW.action, NEW.target, NEW.detail, NEW.reason)\n    = (OLD.id, OLD.at, OLD.staff_id, OLD.action, OLD.target, '', '')\n    AND EXISTS (SELECT FROM players_player WHERE id = OLD.target AND deleted) THEN RETURN NEW;\nEND IF;\nRAISE EXCEPTION 'The audit log cannot be rewritten.';\n",
                    hash="e2aa330d6eaff67e4c2ab54870f4346e48691e9f",
                    operation="UPDATE",
                    pgid="pgtrigger_only_erased_264df",
                    table="games_staffaction",
                    when="BEFORE",
                ),
            ),
        ),
    ]
