-- +goose Up

-- version is the last migration of a run that finished, River's included, and 0 until the first has.
CREATE TABLE schema_info (
    single        boolean PRIMARY KEY DEFAULT true CHECK (single),
    version       bigint NOT NULL,
    oldest_binary bigint NOT NULL
);
INSERT INTO schema_info (version, oldest_binary) VALUES (0, 1);

-- A null limit is no limit.
CREATE TABLE tenants (
    id                text COLLATE "C" PRIMARY KEY CHECK (id ~ '^[A-Za-z0-9_-]+$'),
    name              text NOT NULL UNIQUE,
    paused            boolean NOT NULL DEFAULT false,
    concurrency       integer DEFAULT 2 CHECK (concurrency >= 0),
    max_thread_count  integer DEFAULT 4 CHECK (max_thread_count > 0),
    submit_per_minute integer DEFAULT 60 CHECK (submit_per_minute >= 0),
    lifetime_ceiling  interval DEFAULT '12 hours' CHECK (lifetime_ceiling > '0'),
    retention         interval CHECK (retention > '0'),
    created_at        timestamptz NOT NULL DEFAULT now()
);
INSERT INTO tenants (id, name, concurrency, max_thread_count, submit_per_minute) VALUES ('default', 'default', NULL, NULL, NULL);

-- Postgres parses a table's CHECKs again for every statement, and a domain's once a session. On the tables that every
-- dataset passes through, that is a tenth of the work.
CREATE DOMAIN positive AS bigint NOT NULL CHECK (VALUE > 0);
CREATE DOMAIN priority AS smallint NOT NULL CHECK (VALUE BETWEEN 0 AND 10);
CREATE DOMAIN blob_kind AS text COLLATE "C" NOT NULL CHECK (VALUE IN ('request', 'issues', 'plan'));

-- state is the fold of the dataset's events. The other columns repeat parts of it, for indexes and constraints.
-- It is json and not jsonb, which refuses a NUL that a validation message may quote.
CREATE TABLE datasets (
    id        text COLLATE "C" PRIMARY KEY,
    n         bigint GENERATED ALWAYS AS IDENTITY, -- the order of submission
    tenant_id text COLLATE "C" NOT NULL REFERENCES tenants,
    model     text COLLATE "C" NOT NULL,
    name      text COLLATE "C" NOT NULL,
    status    text COLLATE "C" NOT NULL,
    seq       positive,
    epoch     bigint NOT NULL,
    final_at  timestamptz,
    purged    boolean NOT NULL,
    erase_at  timestamptz, -- set while purged bodies are still there
    state     json NOT NULL,
    CHECK (CASE WHEN purged THEN final_at IS NOT NULL ELSE erase_at IS NULL END)
) WITH (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX datasets_listing ON datasets (tenant_id, model, status, purged, n) INCLUDE (id);
CREATE INDEX datasets_by_name ON datasets (name, tenant_id, n);
CREATE INDEX datasets_to_erase ON datasets (erase_at) WHERE erase_at IS NOT NULL;

-- datasets_listing once more for each tag, so that a page costs the same however rare or old its tag is.
CREATE TABLE dataset_tags (
    tenant_id  text COLLATE "C" NOT NULL,
    tag        text COLLATE "C" NOT NULL,
    model      text COLLATE "C" NOT NULL,
    status     text COLLATE "C" NOT NULL,
    purged     boolean NOT NULL,
    n          bigint NOT NULL,
    dataset_id text COLLATE "C" NOT NULL REFERENCES datasets,
    signature  bigint NOT NULL, -- two bits for each of the dataset's tags
    PRIMARY KEY (tenant_id, tag, model, status, purged, n) INCLUDE (dataset_id, signature)
) WITH (autovacuum_vacuum_scale_factor = 0.02);

CREATE TABLE events (
    dataset_id text COLLATE "C" NOT NULL REFERENCES datasets,
    seq        positive,
    at         timestamptz NOT NULL,
    kind       text NOT NULL,
    data       json NOT NULL,
    PRIMARY KEY (dataset_id, seq)
);

-- A dataset has one body of each kind, so a better plan takes the place of the last. seq is the event that brought it.
-- A request is sent before its dataset's row is written, so that a slow upload holds no lock.
CREATE TABLE blobs (
    dataset_id text COLLATE "C" NOT NULL REFERENCES datasets DEFERRABLE INITIALLY DEFERRED,
    kind       blob_kind,
    seq        bigint NOT NULL,
    body       bytea NOT NULL,
    PRIMARY KEY (dataset_id, kind)
);
ALTER TABLE blobs ALTER body SET STORAGE EXTERNAL; -- it is compressed already

CREATE TABLE idempotency_keys (
    tenant_id  text COLLATE "C" NOT NULL,
    key        text COLLATE "C" NOT NULL,
    digest     bytea NOT NULL,
    dataset_id text COLLATE "C" NOT NULL REFERENCES datasets DEFERRABLE INITIALLY DEFERRED,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, key)
);
CREATE INDEX idempotency_keys_expiry ON idempotency_keys (expires_at);

-- The queue. Its one index gives the order of claims; every claim leaves a dead row at its head, so vacuum is eager.
CREATE TABLE waiting (
    tenant_id  text COLLATE "C" NOT NULL,
    model      text COLLATE "C" NOT NULL,
    priority   priority,
    since      timestamptz NOT NULL,
    dataset_id text COLLATE "C" NOT NULL REFERENCES datasets
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000, autovacuum_vacuum_cost_delay = 0,
        vacuum_index_cleanup = on, vacuum_truncate = false);
CREATE UNIQUE INDEX waiting_order ON waiting (tenant_id, model, priority DESC, since, dataset_id);

-- instance tells apart two processes that were given the same id.
CREATE TABLE workers (
    id          text COLLATE "C" PRIMARY KEY,
    instance    text NOT NULL,
    models      text[] COLLATE "C" NOT NULL,
    slots       integer NOT NULL CHECK (slots > 0),
    standby     boolean NOT NULL,
    version     text NOT NULL,
    draining    boolean NOT NULL DEFAULT false,
    last_seen   timestamptz NOT NULL,
    alive_until timestamptz NOT NULL
) WITH (fillfactor = 50);

-- No column that a heartbeat writes is indexed, so that a heartbeat touches no index.
CREATE TABLE leases (
    dataset_id text COLLATE "C" PRIMARY KEY REFERENCES datasets,
    tenant_id  text COLLATE "C" NOT NULL,
    epoch      positive,
    token      text COLLATE "C" NOT NULL UNIQUE,
    worker_id  text COLLATE "C" NOT NULL,
    instance   text NOT NULL,
    threads    positive,
    began      timestamptz NOT NULL, -- the claim, less the time that earlier attempts spent
    ttl        interval NOT NULL,
    expires_at timestamptz NOT NULL,
    stopping   boolean NOT NULL DEFAULT false,
    spent      bigint NOT NULL, -- nanoseconds
    moves      bigint NOT NULL,
    steps      bigint NOT NULL,
    speed      bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 50, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000,
        autovacuum_vacuum_cost_delay = 0, vacuum_index_cleanup = on, vacuum_truncate = false);
CREATE INDEX leases_by_tenant ON leases (tenant_id);
CREATE INDEX leases_by_worker ON leases (worker_id);

-- Lines are numbered by their worker, so that one sent twice is stored once.
CREATE TABLE log_lines (
    dataset_id text COLLATE "C" NOT NULL REFERENCES datasets,
    epoch      bigint NOT NULL,
    n          integer NOT NULL,
    line       text NOT NULL,
    PRIMARY KEY (dataset_id, epoch, n)
);

-- Crash recovery and a standby's promotion both empty an unlogged table. The next sweep notes when it found it empty,
-- and gives workers a lease length from then to come back.
CREATE UNLOGGED TABLE uptime (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    since  timestamptz NOT NULL
);
INSERT INTO uptime (since) VALUES ('epoch');
