-- +goose Up

-- A deleted tenant keeps its row, for the sake of its erased datasets, and gives up its name.
ALTER TABLE tenants ADD deleted boolean NOT NULL DEFAULT false;

CREATE TABLE members (
    tenant_id text COLLATE "C" NOT NULL REFERENCES tenants,
    subject   text COLLATE "C" NOT NULL,
    role      text NOT NULL CHECK (role IN ('member', 'admin')),
    PRIMARY KEY (tenant_id, subject)
);
CREATE INDEX members_by_subject ON members (subject);

-- A key has 130 random bits, so a plain SHA-256 is enough to hide it.
CREATE TABLE api_keys (
    id         text COLLATE "C" PRIMARY KEY,
    tenant_id  text COLLATE "C" NOT NULL REFERENCES tenants,
    hash       bytea NOT NULL UNIQUE CHECK (length(hash) = 32),
    label      text NOT NULL,
    role       text NOT NULL CHECK (role IN ('read-only', 'read-write')),
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX api_keys_by_tenant ON api_keys (tenant_id, created_at);

CREATE TABLE profiles (
    id          text COLLATE "C" PRIMARY KEY,
    tenant_id   text COLLATE "C" NOT NULL REFERENCES tenants,
    model       text COLLATE "C" NOT NULL,
    name        text COLLATE "C" NOT NULL,
    description text NOT NULL,
    config      json NOT NULL,
    UNIQUE (tenant_id, model, name)
);

-- The last minute's submits of the tenants that have a limit on them, numbered with no gap.
CREATE TABLE submits (
    tenant_id text COLLATE "C" NOT NULL,
    n         bigint NOT NULL,
    at        timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, n)
);

CREATE INDEX datasets_retained ON datasets (tenant_id, final_at) WHERE final_at IS NOT NULL AND (NOT purged OR erase_at IS NOT NULL);

CREATE TABLE audit (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at        timestamptz NOT NULL DEFAULT clock_timestamp(),
    actor     text NOT NULL,
    action    text NOT NULL,
    tenant_id text COLLATE "C" NOT NULL, -- empty for a change to a worker
    target    text NOT NULL,
    detail    text NOT NULL
);
CREATE INDEX audit_by_tenant ON audit (tenant_id, id);

-- The secret is kept as it is, because each delivery is signed with it.
CREATE TABLE webhooks (
    id         text COLLATE "C" PRIMARY KEY,
    tenant_id  text COLLATE "C" NOT NULL REFERENCES tenants,
    settings   json NOT NULL,
    secret     text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    failing_at timestamptz -- when the tenant was last told that it fails
);
CREATE INDEX webhooks_by_tenant ON webhooks (tenant_id, created_at);

-- round counts manual retries. Each has a River job of its own, and the jobs of earlier rounds do nothing.
CREATE TABLE deliveries (
    id         text COLLATE "C" PRIMARY KEY,
    n          bigint GENERATED ALWAYS AS IDENTITY,
    tenant_id  text COLLATE "C" NOT NULL,
    webhook_id text COLLATE "C" NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    event_id   text NOT NULL,
    type       text NOT NULL,
    dataset_id text COLLATE "C" NOT NULL, -- empty for webhook.failing
    body       bytea NOT NULL,
    status     text COLLATE "C" NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'delivered', 'exhausted')),
    round      integer NOT NULL DEFAULT 0,
    attempts   jsonb NOT NULL DEFAULT '[]',
    next_at    timestamptz DEFAULT now(),
    created_at timestamptz NOT NULL DEFAULT now(),
    CHECK ((status = 'pending') = (next_at IS NOT NULL))
);
CREATE INDEX deliveries_by_tenant ON deliveries (tenant_id, n);
CREATE INDEX deliveries_by_webhook ON deliveries (webhook_id, n);
CREATE INDEX deliveries_due ON deliveries (next_at) WHERE next_at IS NOT NULL;
CREATE INDEX deliveries_by_age ON deliveries (created_at);

-- What all processes have counted, so that a server's metrics include what a worker saw.
CREATE TABLE counters (
    name  text COLLATE "C" PRIMARY KEY,
    value bigint NOT NULL
);
