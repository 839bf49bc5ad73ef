CREATE TABLE settings (name TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;

CREATE TABLE templates (name TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;

-- A client is one person, a couple or a family.
CREATE TABLE clients (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL) STRICT;

CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    client_id INTEGER NOT NULL REFERENCES clients ON DELETE CASCADE,
    name TEXT NOT NULL,
    born TEXT,
    guardian TEXT NOT NULL
) STRICT;
CREATE INDEX members_of_client ON members (client_id);

-- A history: the latest row counts.
CREATE TABLE consents (
    id INTEGER PRIMARY KEY,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    purpose TEXT NOT NULL,
    given INTEGER NOT NULL,
    decided_by TEXT NOT NULL,
    recorded_at TEXT NOT NULL
) STRICT;
CREATE INDEX consents_of_member ON consents (member_id, purpose);
CREATE TRIGGER consent_is_history BEFORE UPDATE ON consents
BEGIN SELECT raise(ABORT, 'A recorded consent cannot be changed.'); END;

-- Typed or pasted for a note that has not been started yet.
CREATE TABLE waiting_material (
    client_id INTEGER PRIMARY KEY REFERENCES clients ON DELETE CASCADE,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE appointments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    client_id INTEGER NOT NULL REFERENCES clients,
    held_on TEXT NOT NULL
) STRICT;
CREATE INDEX appointments_of_client ON appointments (client_id);

CREATE TABLE transcripts (
    appointment_id INTEGER PRIMARY KEY REFERENCES appointments ON DELETE CASCADE,
    body TEXT NOT NULL
) STRICT;

CREATE TABLE notes (
    appointment_id INTEGER PRIMARY KEY REFERENCES appointments ON DELETE CASCADE,
    status TEXT NOT NULL DEFAULT 'draft' CHECK (status IN ('draft', 'signed', 'filed')),
    -- The words as they were signed, so that no later layout can alter them.
    document TEXT CHECK ((document IS NULL) = (status = 'draft')),
    body TEXT NOT NULL
) STRICT;
CREATE INDEX notes_by_status ON notes (status);
CREATE TRIGGER closed_note_stays BEFORE UPDATE ON notes WHEN old.status != 'draft'
BEGIN SELECT raise(ABORT, 'A signed or filed note cannot be changed: add an addendum.'); END;
CREATE TRIGGER closed_note_is_kept BEFORE DELETE ON notes WHEN old.status != 'draft'
BEGIN SELECT raise(ABORT, 'A signed or filed note cannot be deleted.'); END;
CREATE TRIGGER closed_appointment_stays BEFORE UPDATE ON appointments
WHEN (SELECT status FROM notes WHERE appointment_id = old.id) != 'draft'
BEGIN SELECT raise(ABORT, 'A signed or filed note cannot be changed: add an addendum.'); END;
CREATE TRIGGER closed_transcript_stays BEFORE UPDATE ON transcripts
WHEN (SELECT status FROM notes WHERE appointment_id = old.appointment_id) != 'draft'
BEGIN SELECT raise(ABORT, 'A signed or filed note cannot be changed: add an addendum.'); END;

CREATE TABLE addenda (
    id INTEGER PRIMARY KEY,
    appointment_id INTEGER NOT NULL REFERENCES appointments,
    text TEXT NOT NULL,
    author TEXT NOT NULL,
    written_at TEXT NOT NULL
) STRICT;
CREATE INDEX addenda_of_appointment ON addenda (appointment_id);
CREATE TRIGGER addendum_follows_signing BEFORE INSERT ON addenda
WHEN (SELECT status FROM notes WHERE appointment_id = new.appointment_id) = 'draft'
BEGIN SELECT raise(ABORT, 'A draft takes no addendum: edit the draft.'); END;
CREATE TRIGGER addendum_stays BEFORE UPDATE ON addenda
BEGIN SELECT raise(ABORT, 'An addendum cannot be changed: add another.'); END;
CREATE TRIGGER addendum_is_kept BEFORE DELETE ON addenda
BEGIN SELECT raise(ABORT, 'An addendum cannot be deleted.'); END;

CREATE TABLE risk_flags (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    client_id INTEGER NOT NULL REFERENCES clients,
    -- A flag outlives a deleted draft.
    appointment_id INTEGER REFERENCES appointments ON DELETE SET NULL,
    kind TEXT NOT NULL,
    words TEXT NOT NULL,
    raised_at TEXT NOT NULL,
    resolved_at TEXT,
    resolution TEXT NOT NULL DEFAULT '',
    UNIQUE (appointment_id, kind, words)
) STRICT;
CREATE INDEX flags_of_client ON risk_flags (client_id);

-- Every version is kept: the latest counts.
CREATE TABLE safety_plans (
    id INTEGER PRIMARY KEY,
    client_id INTEGER NOT NULL REFERENCES clients,
    body TEXT NOT NULL,
    saved_at TEXT NOT NULL
) STRICT;
CREATE INDEX plans_of_client ON safety_plans (client_id);

CREATE VIRTUAL TABLE search USING fts5 (text, tokenize = 'porter unicode61 remove_diacritics 2');
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
