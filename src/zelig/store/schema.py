"""The tables of a gallery file. docs/gallery.md describes them."""

APPLICATION_ID = int.from_bytes(b"ZELG")
FORMAT = 1
BLOCK_PAGES = 65_536
"""The search index covers each run of this many page ids apart, so a change recodes only one."""

STATEMENTS = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    """CREATE TABLE gallery (
        encoder TEXT,
        encoder_file TEXT,
        revision INTEGER NOT NULL,
        erasing INTEGER NOT NULL
    )""",
    "INSERT INTO gallery VALUES (NULL, NULL, 0, 0)",
    """CREATE TABLE pages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        path TEXT NOT NULL,
        page INTEGER NOT NULL,
        region TEXT NOT NULL,
        layout TEXT,
        writer TEXT,
        dpi REAL,
        letters REAL NOT NULL,
        content_hash TEXT NOT NULL,
        fingerprint BLOB NOT NULL UNIQUE
    )""",
    "CREATE INDEX pages_by_path ON pages (path)",
    "CREATE INDEX pages_by_writer ON pages (writer)",
    """CREATE TABLE inks (
        page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
        height INTEGER NOT NULL,
        width INTEGER NOT NULL,
        to_page BLOB NOT NULL,
        mask BLOB NOT NULL
    )""",
    """CREATE TABLE vectors (
        page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
        vector BLOB NOT NULL
    )""",
    """CREATE TABLE next_vectors (
        page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
        encoder TEXT NOT NULL,
        vector BLOB NOT NULL
    )""",
    """CREATE TABLE measurements (
        page_id INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
        method INTEGER NOT NULL,
        lines BLOB NOT NULL
    )""",
    """CREATE TABLE sightings (
        content_hash TEXT NOT NULL,
        page INTEGER NOT NULL,
        region TEXT NOT NULL,
        page_count INTEGER NOT NULL,
        page_id INTEGER REFERENCES pages ON DELETE CASCADE,
        blank_under TEXT,
        PRIMARY KEY (content_hash, page, region)
    ) WITHOUT ROWID""",
    "CREATE INDEX sightings_by_page ON sightings (page_id)",
    """CREATE TABLE blocks (
        named INTEGER NOT NULL,
        number INTEGER NOT NULL,
        generation INTEGER NOT NULL,
        last_id INTEGER NOT NULL,
        PRIMARY KEY (named, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE block_codes (
        named INTEGER NOT NULL,
        number INTEGER NOT NULL,
        library TEXT NOT NULL,
        codes BLOB NOT NULL,
        PRIMARY KEY (named, number)
    )""",
    f"""CREATE TRIGGER page_added AFTER INSERT ON pages BEGIN
        UPDATE gallery SET revision = revision + 1;
        INSERT INTO blocks VALUES (new.writer IS NOT NULL, new.id / {BLOCK_PAGES}, 0, new.id)
            ON CONFLICT (named, number) DO UPDATE SET last_id = new.id;
    END""",
    """CREATE TRIGGER page_changed AFTER UPDATE ON pages BEGIN
        UPDATE gallery SET revision = revision + 1;
    END""",
    f"""CREATE TRIGGER page_named AFTER UPDATE OF writer ON pages
    WHEN (old.writer IS NULL) != (new.writer IS NULL) BEGIN
        INSERT INTO blocks VALUES (new.writer IS NOT NULL, new.id / {BLOCK_PAGES}, 0, new.id)
            ON CONFLICT (named, number) DO UPDATE SET last_id = max(last_id, new.id);
        UPDATE blocks SET generation = generation + 1 WHERE number = new.id / {BLOCK_PAGES};
        DELETE FROM block_codes WHERE number = new.id / {BLOCK_PAGES};
    END""",
    f"""CREATE TRIGGER page_removed AFTER DELETE ON pages BEGIN
        UPDATE gallery SET revision = revision + 1, erasing = revision + 1;
        UPDATE blocks SET generation = generation + 1 WHERE number = old.id / {BLOCK_PAGES};
        DELETE FROM block_codes WHERE number = old.id / {BLOCK_PAGES};
    END""",
)
