CREATE TABLE jobs (
  id TEXT PRIMARY KEY,
  tenant TEXT NOT NULL,
  session TEXT NOT NULL, -- empty for a one-shot job
  idempotency_key TEXT,
  finished INTEGER,
  bytes INTEGER NOT NULL, -- what counts against the quota; until the end, with room for the outputs
  summary BLOB NOT NULL, -- JSON, as clients see it in a list
  -- Until the job ends: its JSON, and {"parts": [{"name", "bytes"}]}.
  -- Afterwards: its result or error as JSON, and {"encoding", "outputs": [{"name", "type", "bytes"}]}.
  manifest BLOB NOT NULL,
  document BLOB
) STRICT;

CREATE INDEX jobs_by_tenant ON jobs (tenant, id);
CREATE INDEX jobs_by_end ON jobs (finished);
CREATE UNIQUE INDEX jobs_by_key ON jobs (tenant, session, idempotency_key)
  WHERE idempotency_key IS NOT NULL;

-- The content of what manifests list, in pieces.
CREATE TABLE pieces (
  job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
  is_output INTEGER NOT NULL,
  entry INTEGER NOT NULL,
  start INTEGER NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (job, is_output, entry, start)
) STRICT;

CREATE TRIGGER job_added AFTER INSERT ON jobs BEGIN
  INSERT INTO usage VALUES (new.tenant, new.bytes) ON CONFLICT DO UPDATE SET bytes = bytes + new.bytes;
END;

CREATE TRIGGER job_resized AFTER UPDATE OF bytes ON jobs BEGIN
  UPDATE usage SET bytes = bytes - old.bytes + new.bytes WHERE tenant = new.tenant;
END;

CREATE TRIGGER job_removed AFTER DELETE ON jobs BEGIN
  UPDATE usage SET bytes = bytes - old.bytes WHERE tenant = old.tenant;
END;
