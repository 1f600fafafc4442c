-- Times are milliseconds since 1970. Large columns come last, so that reading the others is cheap.

CREATE TABLE usage (tenant TEXT PRIMARY KEY, bytes INTEGER NOT NULL) STRICT;

CREATE TABLE modules (
  tenant TEXT NOT NULL,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  created INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  description BLOB NOT NULL, -- JSON, as clients see it
  ptx BLOB NOT NULL,
  PRIMARY KEY (tenant, id)
) STRICT;

CREATE TRIGGER module_added AFTER INSERT ON modules BEGIN
  INSERT INTO usage VALUES (new.tenant, new.bytes) ON CONFLICT DO UPDATE SET bytes = bytes + new.bytes;
END;

CREATE TRIGGER module_removed AFTER DELETE ON modules BEGIN
  UPDATE usage SET bytes = bytes - old.bytes WHERE tenant = old.tenant;
END;
