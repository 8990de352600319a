SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA sat;
CREATE DOMAIN sat.blob_kind AS text COLLATE pg_catalog."C" NOT NULL
	CONSTRAINT blob_kind_check CHECK ((VALUE = ANY (ARRAY['request'::text, 'issues'::text, 'plan'::text])));
CREATE DOMAIN sat.positive AS bigint NOT NULL
	CONSTRAINT positive_check CHECK ((VALUE > 0));
CREATE DOMAIN sat.priority AS smallint NOT NULL
	CONSTRAINT priority_check CHECK (((VALUE >= 0) AND (VALUE <= 10)));
CREATE TYPE sat.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);
CREATE FUNCTION sat.river_job_state_in_bitmask(bitmask bit, state sat.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE sat.api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    hash bytea NOT NULL,
    label text NOT NULL,
    role text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT api_keys_hash_check CHECK ((length(hash) = 32)),
    CONSTRAINT api_keys_role_check CHECK ((role = ANY (ARRAY['read-only'::text, 'read-write'::text])))
);
CREATE TABLE sat.audit (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL,
    detail text NOT NULL
);
ALTER TABLE sat.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sat.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE sat.blobs (
    dataset_id text NOT NULL COLLATE pg_catalog."C",
    kind sat.blob_kind NOT NULL,
    seq bigint NOT NULL,
    body bytea NOT NULL
);
ALTER TABLE ONLY sat.blobs ALTER COLUMN body SET STORAGE EXTERNAL;
CREATE TABLE sat.counters (
    name text NOT NULL COLLATE pg_catalog."C",
    value bigint NOT NULL
);
CREATE TABLE sat.dataset_tags (
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    tag text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    purged boolean NOT NULL,
    n bigint NOT NULL,
    dataset_id text NOT NULL COLLATE pg_catalog."C",
    signature bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE sat.datasets (
    id text NOT NULL COLLATE pg_catalog."C",
    n bigint NOT NULL,
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    seq sat.positive,
    epoch bigint NOT NULL,
    final_at timestamp with time zone,
    purged boolean NOT NULL,
    erase_at timestamp with time zone,
    state json NOT NULL,
    CONSTRAINT datasets_check CHECK (
CASE
    WHEN purged THEN (final_at IS NOT NULL)
    ELSE (erase_at IS NULL)
END)
)
WITH (fillfactor='80', autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE sat.datasets ALTER COLUMN n ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sat.datasets_n_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE sat.deliveries (
    id text NOT NULL COLLATE pg_catalog."C",
    n bigint NOT NULL,
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    webhook_id text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL,
    type text NOT NULL,
    dataset_id text NOT NULL COLLATE pg_catalog."C",
    body bytea NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL COLLATE pg_catalog."C",
    round integer DEFAULT 0 NOT NULL,
    attempts jsonb DEFAULT '[]'::jsonb NOT NULL,
    next_at timestamp with time zone DEFAULT now(),
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT deliveries_check CHECK (((status = 'pending'::text) = (next_at IS NOT NULL))),
    CONSTRAINT deliveries_status_check CHECK ((status = ANY (ARRAY['pending'::text, 'delivered'::text, 'exhausted'::text])))
);
ALTER TABLE sat.deliveries ALTER COLUMN n ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sat.deliveries_n_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE sat.events (
    dataset_id text NOT NULL COLLATE pg_catalog."C",
    seq sat.positive NOT NULL,
    at timestamp with time zone NOT NULL,
    kind text NOT NULL,
    data json NOT NULL
);
CREATE TABLE sat.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE sat.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME sat.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE sat.idempotency_keys (
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    digest bytea NOT NULL,
    dataset_id text NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE sat.leases (
    dataset_id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    epoch sat.positive,
    token text NOT NULL COLLATE pg_catalog."C",
    worker_id text NOT NULL COLLATE pg_catalog."C",
    instance text NOT NULL,
    threads sat.positive,
    began timestamp with time zone NOT NULL,
    ttl interval NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    stopping boolean DEFAULT false NOT NULL,
    spent bigint NOT NULL,
    moves bigint NOT NULL,
    steps bigint NOT NULL,
    speed bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000', autovacuum_vacuum_cost_delay='0', vacuum_index_cleanup='on', vacuum_truncate='false');
CREATE TABLE sat.log_lines (
    dataset_id text NOT NULL COLLATE pg_catalog."C",
    epoch bigint NOT NULL,
    n integer NOT NULL,
    line text NOT NULL
);
CREATE TABLE sat.members (
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL,
    CONSTRAINT members_role_check CHECK ((role = ANY (ARRAY['member'::text, 'admin'::text])))
);
CREATE TABLE sat.profiles (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    description text NOT NULL,
    config json NOT NULL
);
CREATE TABLE sat.river_job (
    id bigint NOT NULL,
    state sat.river_job_state DEFAULT 'available'::sat.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::sat.river_job_state, 'completed'::sat.river_job_state, 'discarded'::sat.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::sat.river_job_state, 'completed'::sat.river_job_state, 'discarded'::sat.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);
CREATE SEQUENCE sat.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE sat.river_job_id_seq OWNED BY sat.river_job.id;
CREATE UNLOGGED TABLE sat.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);
CREATE TABLE sat.river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);
CREATE TABLE sat.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);
CREATE SEQUENCE sat.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE sat.river_notification_id_seq OWNED BY sat.river_notification.id;
CREATE TABLE sat.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE sat.schema_info (
    single boolean DEFAULT true NOT NULL,
    version bigint NOT NULL,
    oldest_binary bigint NOT NULL,
    CONSTRAINT schema_info_single_check CHECK (single)
);
CREATE TABLE sat.submits (
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    n bigint NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE sat.tenants (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    concurrency integer DEFAULT 2,
    max_thread_count integer DEFAULT 4,
    submit_per_minute integer DEFAULT 60,
    lifetime_ceiling interval DEFAULT '12:00:00'::interval,
    retention interval,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted boolean DEFAULT false NOT NULL,
    CONSTRAINT tenants_concurrency_check CHECK ((concurrency >= 0)),
    CONSTRAINT tenants_id_check CHECK ((id ~ '^[A-Za-z0-9_-]+$'::text)),
    CONSTRAINT tenants_lifetime_ceiling_check CHECK ((lifetime_ceiling > '00:00:00'::interval)),
    CONSTRAINT tenants_max_thread_count_check CHECK ((max_thread_count > 0)),
    CONSTRAINT tenants_retention_check CHECK ((retention > '00:00:00'::interval)),
    CONSTRAINT tenants_submit_per_minute_check CHECK ((submit_per_minute >= 0))
);
CREATE UNLOGGED TABLE sat.uptime (
    single boolean DEFAULT true NOT NULL,
    since timestamp with time zone NOT NULL,
    CONSTRAINT uptime_single_check CHECK (single)
);
CREATE TABLE sat.waiting (
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    priority sat.priority,
    since timestamp with time zone NOT NULL,
    dataset_id text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000', autovacuum_vacuum_cost_delay='0', vacuum_index_cleanup='on', vacuum_truncate='false');
CREATE TABLE sat.webhooks (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL COLLATE pg_catalog."C",
    settings json NOT NULL,
    secret text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    failing_at timestamp with time zone
);
CREATE TABLE sat.workers (
    id text NOT NULL COLLATE pg_catalog."C",
    instance text NOT NULL,
    models text[] NOT NULL COLLATE pg_catalog."C",
    slots integer NOT NULL,
    standby boolean NOT NULL,
    version text NOT NULL,
    draining boolean DEFAULT false NOT NULL,
    last_seen timestamp with time zone NOT NULL,
    alive_until timestamp with time zone NOT NULL,
    CONSTRAINT workers_slots_check CHECK ((slots > 0))
)
WITH (fillfactor='50');
ALTER TABLE ONLY sat.river_job ALTER COLUMN id SET DEFAULT nextval('sat.river_job_id_seq'::regclass);
ALTER TABLE ONLY sat.river_notification ALTER COLUMN id SET DEFAULT nextval('sat.river_notification_id_seq'::regclass);
INSERT INTO sat.api_keys VALUES ('key_bg6zptfw6p5nmrin', 'tn_ihf74azutwn4eepe', '\xc17700c86129e91973949f6af826349de589832c3da640733041d5cf9981b72b', 'rota', 'read-write', '2027-01-02 10:51:08.371297+00');
INSERT INTO sat.audit OVERRIDING SYSTEM VALUE VALUES (1, '2027-01-02 10:50:48.744828+00', 'database:sat', 'tenant.create', 'tn_ihf74azutwn4eepe', 'tn_ihf74azutwn4eepe', 'named "leeds", with the admin "ada"');
INSERT INTO sat.audit OVERRIDING SYSTEM VALUE VALUES (2, '2027-01-02 10:50:48.796582+00', 'database:sat', 'profile.create', 'tn_ihf74azutwn4eepe', 'cfg_zj32uizew3h22ycu', '"quick" for employee-scheduling');
INSERT INTO sat.audit OVERRIDING SYSTEM VALUE VALUES (3, '2027-01-02 10:50:48.801009+00', 'database:sat', 'webhook.create', 'tn_ihf74azutwn4eepe', 'wh_4cmr4ahoqqe2kypy', '[dataset.*] to receiver.invalid');
INSERT INTO sat.audit OVERRIDING SYSTEM VALUE VALUES (4, '2027-01-02 10:51:08.37796+00', 'database:sat', 'key.create', 'tn_ihf74azutwn4eepe', 'key_bg6zptfw6p5nmrin', 'read-write, labelled "rota"');
INSERT INTO sat.blobs VALUES ('ds_2ovm7iunrw7uorwr', 'request', 1, '\x28b52ffd440040003d0600824d2b2670690cfce7feffff393ddbf488ad88c04922e438af6771135f3f2724363c366f74a0065c01067336e697c78f17e175bf966a4848fc5474e0b720e0d788216da600406a7c353f67174721e02894a318508e72ddf7430dafe6cb7a88affba42e9324c1d03d6c8782c0ab69cc4344b80535f328155cf7cc50bb64e81e322f6e45185feabe63a41d2c4e8e5dcd9cf31c45f7ad9842e8169d013f38e654a3a6d8e3bed47d8bef52f70fe5688ee13208003e3301fb42b18c130c8300119ffd1c34777c86e90499dfc7ce');
INSERT INTO sat.blobs VALUES ('ds_2ovm7iunrw7uorwr', 'issues', 4, '\x28b52ffd04007104005b7b22636f6465223a225265717569726564536b696c6c556e6b6e6f776e222c227365766572697479223a225741524e494e47222c2270617468223a227368696674735b315d2e7265717569726564536b696c6c222c226c696e65223a332c226d657373616765223a226e6f626f6479206861732074686520736b696c6c205c22737572676572795c222e227d5dea55871a');
INSERT INTO sat.blobs VALUES ('ds_2ovm7iunrw7uorwr', 'plan', 7, '\x28b52ffd04004100005b5b305d2c5b5d5d8e688146');
INSERT INTO sat.blobs VALUES ('ds_gfqfjgmk663trgis', 'request', 1, '\x28b52ffd0400ad0300c206181fa0c7088c2c0034bda594febc0800d221777eecda89c11e3551d26eb10c820a312602806afb39533375908740222811024ab40e9904dfe7c662d2ae2b052a94c5fb2471c7c3214e3ca9c2fab2d46e12fadb6db8b5b0bdd121636986b5cab19b0600781010980cc086fd53964d613529661967b081c4');
INSERT INTO sat.blobs VALUES ('ds_gfqfjgmk663trgis', 'plan', 7, '\x28b52ffd04004100005b5b305d2c5b5d5d8e688146');
INSERT INTO sat.blobs VALUES ('ds_mmghmdcb7nd35gjn', 'request', 1, '\x28b52ffd04007902007b226d6f64656c496e707574223a207b22656d706c6f79656573223a205b7b226e616d65223a2022416461227d2c207b226e616d65223a2022416461227d5d2c2022736869667473223a205b5d7d7d9a1d3753');
INSERT INTO sat.blobs VALUES ('ds_mmghmdcb7nd35gjn', 'issues', 4, '\x28b52ffd0400c5040012ca1f1e60099c004827fe58efeebb22d13bd9c899da07b100aa3510657e157f3e01c9c12dd743b788aee199c4334fab5b5049976179520c9a7dac38072701587078960d9f169dae4455682417012346fe41aa9ef910c86f6a35808438f4464e9bcfc746816114466e563147b8faf82c09fec6adc78a6f2a6a3dc38091bf38c5094707004c87df8752102612c4b4be1176896ac06699da03053e07e0');
INSERT INTO sat.blobs VALUES ('ds_evcabxkzrvbfjq2v', 'request', 1, '\x28b52ffd44001300d50500928c282150873801c88d9b16b29b3d75306c5e126385d3153b0c6289dc5ac29fcc4412030331aaa89445c070d0382735aa00a470a42aeba95fabd9eb464727100054c5efa6c326943d923d0cc926cf74669de0077a0fc360e7a96a5990c2917a409445d1380433b778ea1b133dd39d3e54647a8357d30b8e0e33fd418c46b0d871eca931c6dd24d35fb346bc06b9018e1c73fd98d6ece17798e90d7a0e33dda00b9a6b0e03070040c04e137918e1c3e88e937160c10239cf30f354425818');
INSERT INTO sat.blobs VALUES ('ds_y2lpaqczu4fp3ilk', 'request', 1, '\x28b52ffd44001300d50500928c282150873801c88d9b16b29b3d75306c5e126385d3153b0c6289dc5ac29fcc4412030331aaa89445c070d0382735aa00a470a42aeba95fabd9eb464727100054c5efa6c326943d923d0cc926cf74669de0077a0fc360e7a96a5990c2917a409445d1380433b778ea1b133dd39d3e54647a8357d30b8e0e33fd418c46b0d871eca931c6dd24d35fb346bc06b9018e1c73fd98d6ece17798e90d7a0e33dda00b9a6b0e03070040c04e137918e1c3e88e937160c10239cf30f354425818');
INSERT INTO sat.blobs VALUES ('ds_y2lpaqczu4fp3ilk', 'plan', 7, '\x28b52ffd04003900005b5b312c305d5d64175dd5');
INSERT INTO sat.blobs VALUES ('ds_hry7jlvyfib6gitn', 'request', 1, '\x28b52ffd44001300d50500928c282150873801c88d9b16b29b3d75306c5e126385d3153b0c6289dc5ac29fcc4412030331aaa89445c070d0382735aa00a470a42aeba95fabd9eb464727100054c5efa6c326943d923d0cc926cf74669de0077a0fc360e7a96a5990c2917a409445d1380433b778ea1b133dd39d3e54647a8357d30b8e0e33fd418c46b0d871eca931c6dd24d35fb346bc06b9018e1c73fd98d6ece17798e90d7a0e33dda00b9a6b0e03070040c04e137918e1c3e88e937160c10239cf30f354425818');
INSERT INTO sat.blobs VALUES ('ds_hry7jlvyfib6gitn', 'plan', 7, '\x28b52ffd04003900005b5b312c305d5d64175dd5');
INSERT INTO sat.blobs VALUES ('ds_os6zjfemqbogzfd3', 'request', 1, '\x28b52ffd44001300d50500928c282150873801c88d9b16b29b3d75306c5e126385d3153b0c6289dc5ac29fcc4412030331aaa89445c070d0382735aa00a470a42aeba95fabd9eb464727100054c5efa6c326943d923d0cc926cf74669de0077a0fc360e7a96a5990c2917a409445d1380433b778ea1b133dd39d3e54647a8357d30b8e0e33fd418c46b0d871eca931c6dd24d35fb346bc06b9018e1c73fd98d6ece17798e90d7a0e33dda00b9a6b0e03070040c04e137918e1c3e88e937160c10239cf30f354425818');
INSERT INTO sat.blobs VALUES ('ds_bgppyyfzwgjkor3k', 'request', 1, '\x28b52ffd44001300d50500928c282150873801c88d9b16b29b3d75306c5e126385d3153b0c6289dc5ac29fcc4412030331aaa89445c070d0382735aa00a470a42aeba95fabd9eb464727100054c5efa6c326943d923d0cc926cf74669de0077a0fc360e7a96a5990c2917a409445d1380433b778ea1b133dd39d3e54647a8357d30b8e0e33fd418c46b0d871eca931c6dd24d35fb346bc06b9018e1c73fd98d6ece17798e90d7a0e33dda00b9a6b0e03070040c04e137918e1c3e88e937160c10239cf30f354425818');
INSERT INTO sat.blobs VALUES ('ds_spr5dllko7vddqmn', 'request', 1, '\x28b52ffd44001300d50500928c282150873801c88d9b16b29b3d75306c5e126385d3153b0c6289dc5ac29fcc4412030331aaa89445c070d0382735aa00a470a42aeba95fabd9eb464727100054c5efa6c326943d923d0cc926cf74669de0077a0fc360e7a96a5990c2917a409445d1380433b778ea1b133dd39d3e54647a8357d30b8e0e33fd418c46b0d871eca931c6dd24d35fb346bc06b9018e1c73fd98d6ece17798e90d7a0e33dda00b9a6b0e03070040c04e137918e1c3e88e937160c10239cf30f354425818');
INSERT INTO sat.blobs VALUES ('ds_xxyft34anca5v6pa', 'request', 1, '\x28b52ffd44001300d50500928c282150873801c88d9b16b29b3d75306c5e126385d3153b0c6289dc5ac29fcc4412030331aaa89445c070d0382735aa00a470a42aeba95fabd9eb464727100054c5efa6c326943d923d0cc926cf74669de0077a0fc360e7a96a5990c2917a409445d1380433b778ea1b133dd39d3e54647a8357d30b8e0e33fd418c46b0d871eca931c6dd24d35fb346bc06b9018e1c73fd98d6ece17798e90d7a0e33dda00b9a6b0e03070040c04e137918e1c3e88e937160c10239cf30f354425818');
INSERT INTO sat.dataset_tags VALUES ('tn_ihf74azutwn4eepe', 'a', 'employee-scheduling', 'SOLVING_COMPLETED', false, 2, 'ds_gfqfjgmk663trgis', 8389632);
INSERT INTO sat.dataset_tags VALUES ('tn_ihf74azutwn4eepe', 'a', 'employee-scheduling', 'SOLVING_COMPLETED', false, 1, 'ds_2ovm7iunrw7uorwr', 4611686052795515904);
INSERT INTO sat.dataset_tags VALUES ('tn_ihf74azutwn4eepe', 'b', 'employee-scheduling', 'SOLVING_COMPLETED', false, 1, 'ds_2ovm7iunrw7uorwr', 4611686052795515904);
INSERT INTO sat.datasets OVERRIDING SYSTEM VALUE VALUES ('ds_2ovm7iunrw7uorwr', 1, 'tn_ihf74azutwn4eepe', 'employee-scheduling', 'solved', 'SOLVING_COMPLETED', 9, 1, '2027-01-02 10:50:48.998377+00', false, NULL, '{"id":"ds_2ovm7iunrw7uorwr","tenant":"tn_ihf74azutwn4eepe","model":"employee-scheduling","priority":5,"config":{"run":{"maxThreadCount":1,"seed":7,"termination":{"moveCountLimit":200}},"model":{"overrides":{"balanceEmployeeShiftAssignmentsWeight":1,"consecutiveDaysWeight":1,"desiredDayForEmployeeWeight":1,"disruptionWeight":0,"forbiddenSuccessionWeight":1,"maxEmployeesWeight":1,"maxShiftsPerDayWeight":1,"maxWeekendsWeight":1,"minimumRestWeight":1,"missingRequiredSkillWeight":1,"openShiftWeight":100,"overlappingShiftWeight":1,"periodMaximumWeight":1,"periodMinimumWeight":1,"preferredEmployeesWeight":1,"shiftRequestWeight":1,"unavailableEmployeeWeight":1,"undesiredDayForEmployeeWeight":1}}},"name":"solved","tags":["a","b"],"seq":9,"status":"SOLVING_COMPLETED","solve":true,"submitted":"2027-01-02T10:50:48.863943Z","queued":"2027-01-02T10:50:48.863943Z","started":"2027-01-02T10:50:48.970962Z","active":"2027-01-02T10:50:48.991287Z","epoch":1,"ending":{"token":"3P5OKQQOD3CQEJQEKCK44P4S7F","command":"Complete"},"usage":{"spent":202119,"moves":200,"steps":32,"speed":989516},"validation":{"summary":"WARNINGS","errors":[],"warnings":["shifts[1].requiredSkill: nobody has the skill \"surgery\"."]},"metrics":{"employees":2,"locations":0,"pinnedShifts":0,"shifts":2},"score":"0hard/-100medium/-480soft","kpis":{"assignedShifts":1,"disruptionPercentage":0,"unassignedShifts":1,"workingTimeFairnessPercentage":50},"planSeq":7,"finalSeq":8,"ended":"2027-01-02T10:50:48.998377Z"}');
INSERT INTO sat.datasets OVERRIDING SYSTEM VALUE VALUES ('ds_gfqfjgmk663trgis', 2, 'tn_ihf74azutwn4eepe', 'employee-scheduling', 'replanned', 'SOLVING_COMPLETED', 8, 1, '2027-01-02 10:50:49.044985+00', false, NULL, '{"id":"ds_gfqfjgmk663trgis","tenant":"tn_ihf74azutwn4eepe","model":"employee-scheduling","parentId":"ds_2ovm7iunrw7uorwr","originId":"ds_2ovm7iunrw7uorwr","priority":5,"config":{"run":{"maxThreadCount":1,"seed":7,"termination":{"moveCountLimit":200}},"model":{"overrides":{"balanceEmployeeShiftAssignmentsWeight":1,"consecutiveDaysWeight":1,"desiredDayForEmployeeWeight":1,"disruptionWeight":1000,"forbiddenSuccessionWeight":1,"maxEmployeesWeight":1,"maxShiftsPerDayWeight":1,"maxWeekendsWeight":1,"minimumRestWeight":1,"missingRequiredSkillWeight":1,"openShiftWeight":100,"overlappingShiftWeight":1,"periodMaximumWeight":1,"periodMinimumWeight":1,"preferredEmployeesWeight":1,"shiftRequestWeight":1,"unavailableEmployeeWeight":1,"undesiredDayForEmployeeWeight":1}}},"name":"replanned","tags":["a"],"seq":8,"status":"SOLVING_COMPLETED","solve":true,"submitted":"2027-01-02T10:50:49.021599Z","queued":"2027-01-02T10:50:49.021599Z","started":"2027-01-02T10:50:49.031302Z","active":"2027-01-02T10:50:49.043308Z","epoch":1,"ending":{"token":"E6ZWZ7IAXJM35C7MTH4IBAEMYN","command":"Complete"},"usage":{"spent":168666,"moves":200,"speed":1185775},"validation":{"summary":"OK","errors":[],"warnings":[]},"metrics":{"employees":2,"locations":0,"pinnedShifts":0,"shifts":1},"score":"0hard/0medium/-339soft","kpis":{"assignedShifts":1,"disruptionPercentage":0,"unassignedShifts":0,"workingTimeFairnessPercentage":50},"planSeq":7,"finalSeq":8,"ended":"2027-01-02T10:50:49.044985Z"}');
INSERT INTO sat.datasets OVERRIDING SYSTEM VALUE VALUES ('ds_evcabxkzrvbfjq2v', 4, 'tn_ihf74azutwn4eepe', 'vehicle-routing', 'scored', 'DATASET_COMPUTED', 5, 1, '2027-01-02 10:50:49.121033+00', false, NULL, '{"id":"ds_evcabxkzrvbfjq2v","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}},"name":"scored","seq":5,"status":"DATASET_COMPUTED","submitted":"2027-01-02T10:50:49.109338Z","queued":"2027-01-02T10:50:49.109338Z","epoch":1,"ending":{"token":"GQ5RW575XD7X6AN57245CSDK7Z","command":"Check"},"usage":{"spent":73167},"validation":{"summary":"OK","errors":[],"warnings":[]},"metrics":{"totalCapacity":0,"totalDemand":0,"vehicles":1,"visits":2},"score":"0hard/-2medium/0soft","kpis":{"assignedVisits":0,"disruptionPercentage":0,"lateVisits":0,"totalDrivingTimeSeconds":0,"unassignedVisits":2,"usedVehicles":0},"finalSeq":5,"ended":"2027-01-02T10:50:49.121033Z"}');
INSERT INTO sat.datasets OVERRIDING SYSTEM VALUE VALUES ('ds_mmghmdcb7nd35gjn', 3, 'tn_ihf74azutwn4eepe', 'employee-scheduling', 'invalid', 'DATASET_INVALID', 4, 1, '2027-01-02 10:50:49.100892+00', false, NULL, '{"id":"ds_mmghmdcb7nd35gjn","tenant":"tn_ihf74azutwn4eepe","model":"employee-scheduling","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"spentLimit":"PT1S"}},"model":{"overrides":{"balanceEmployeeShiftAssignmentsWeight":1,"consecutiveDaysWeight":1,"desiredDayForEmployeeWeight":1,"disruptionWeight":0,"forbiddenSuccessionWeight":1,"maxEmployeesWeight":1,"maxShiftsPerDayWeight":1,"maxWeekendsWeight":1,"minimumRestWeight":1,"missingRequiredSkillWeight":1,"openShiftWeight":100,"overlappingShiftWeight":1,"periodMaximumWeight":1,"periodMinimumWeight":1,"preferredEmployeesWeight":1,"shiftRequestWeight":1,"unavailableEmployeeWeight":1,"undesiredDayForEmployeeWeight":1}}},"name":"invalid","seq":4,"status":"DATASET_INVALID","solve":true,"submitted":"2027-01-02T10:50:49.082921Z","queued":"2027-01-02T10:50:49.082921Z","epoch":1,"ending":{"token":"ZSEDHFGJOGUZQF7E2GSS2IZBLT","command":"Check"},"usage":{"spent":58099},"validation":{"summary":"ERRORS","errors":["employees[1].name: \"Ada\" is also the name of employees[0]","shifts: there are no shifts to plan"],"warnings":[]},"finalSeq":4,"ended":"2027-01-02T10:50:49.100892Z"}');
INSERT INTO sat.datasets OVERRIDING SYSTEM VALUE VALUES ('ds_y2lpaqczu4fp3ilk', 5, 'tn_ihf74azutwn4eepe', 'vehicle-routing', 'restored', 'SOLVING_COMPLETED', 10, 1, '2027-01-02 10:50:49.209013+00', false, NULL, '{"id":"ds_y2lpaqczu4fp3ilk","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}},"name":"restored","seq":10,"status":"SOLVING_COMPLETED","solve":true,"submitted":"2027-01-02T10:50:49.128949Z","queued":"2027-01-02T10:50:49.128949Z","started":"2027-01-02T10:50:49.190947Z","active":"2027-01-02T10:50:49.208102Z","epoch":1,"ending":{"token":"SNJW3QTVGL2KDJFGXUQWCLXKID","command":"Complete"},"usage":{"spent":187041,"moves":200,"steps":37,"speed":1069284},"validation":{"summary":"OK","errors":[],"warnings":[]},"metrics":{"totalCapacity":0,"totalDemand":0,"vehicles":1,"visits":2},"score":"0hard/0medium/-922soft","kpis":{"assignedVisits":2,"disruptionPercentage":0,"lateVisits":0,"totalDrivingTimeSeconds":922,"unassignedVisits":0,"usedVehicles":1},"planSeq":7,"finalSeq":8,"ended":"2027-01-02T10:50:49.209013Z"}');
INSERT INTO sat.datasets OVERRIDING SYSTEM VALUE VALUES ('ds_hry7jlvyfib6gitn', 6, 'tn_ihf74azutwn4eepe', 'vehicle-routing', 'purged', 'SOLVING_COMPLETED', 9, 1, '2027-01-02 10:50:49.277017+00', true, '2027-01-09 10:50:49.281853+00', '{"id":"ds_hry7jlvyfib6gitn","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}},"name":"purged","seq":9,"status":"SOLVING_COMPLETED","solve":true,"submitted":"2027-01-02T10:50:49.257008Z","queued":"2027-01-02T10:50:49.257008Z","started":"2027-01-02T10:50:49.271053Z","active":"2027-01-02T10:50:49.275877Z","epoch":1,"ending":{"token":"CXPP65OK7NE2FPU7JPX3ZOHD5U","command":"Complete"},"usage":{"spent":188945,"moves":200,"steps":37,"speed":1058509},"validation":{"summary":"OK","errors":[],"warnings":[]},"metrics":{"totalCapacity":0,"totalDemand":0,"vehicles":1,"visits":2},"score":"0hard/0medium/-922soft","kpis":{"assignedVisits":2,"disruptionPercentage":0,"lateVisits":0,"totalDrivingTimeSeconds":922,"unassignedVisits":0,"usedVehicles":1},"planSeq":7,"finalSeq":8,"ended":"2027-01-02T10:50:49.277017Z","purged":true,"eraseAt":"2027-01-09T10:50:49.281853Z"}');
INSERT INTO sat.datasets OVERRIDING SYSTEM VALUE VALUES ('ds_coj47lprnskhaaoa', 7, 'tn_ihf74azutwn4eepe', 'vehicle-routing', 'erased', 'SOLVING_COMPLETED', 9, 1, '2027-01-02 10:50:49.320129+00', true, NULL, '{"id":"ds_coj47lprnskhaaoa","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}},"name":"erased","seq":9,"status":"SOLVING_COMPLETED","solve":true,"submitted":"2027-01-02T10:50:49.287706Z","queued":"2027-01-02T10:50:49.287706Z","started":"2027-01-02T10:50:49.31484Z","active":"2027-01-02T10:50:49.318217Z","epoch":1,"ending":{"token":"SVGXCZBGLZMLWL45EOHCG73LZ2","command":"Complete"},"usage":{"spent":360055,"moves":200,"steps":37,"speed":555470},"validation":{"summary":"OK","errors":[],"warnings":[]},"metrics":{"totalCapacity":0,"totalDemand":0,"vehicles":1,"visits":2},"score":"0hard/0medium/-922soft","kpis":{"assignedVisits":2,"disruptionPercentage":0,"lateVisits":0,"totalDrivingTimeSeconds":922,"unassignedVisits":0,"usedVehicles":1},"planSeq":7,"finalSeq":8,"ended":"2027-01-02T10:50:49.320129Z","purged":true}');
INSERT INTO sat.datasets OVERRIDING SYSTEM VALUE VALUES ('ds_os6zjfemqbogzfd3', 8, 'tn_ihf74azutwn4eepe', 'vehicle-routing', 'failed', 'SOLVING_FAILED', 8, 3, '2027-01-02 10:51:08.328404+00', false, NULL, '{"id":"ds_os6zjfemqbogzfd3","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}},"name":"failed","seq":8,"status":"SOLVING_FAILED","solve":true,"submitted":"2027-01-02T10:50:49.335553Z","queued":"2027-01-02T10:50:49.335553Z","epoch":3,"ending":{"token":"F76DF74JBMJGWVNLHJTAT3HBXU","command":"Fail"},"lost":1,"finalSeq":8,"ended":"2027-01-02T10:51:08.328404Z","failure":"out of memory"}');
INSERT INTO sat.datasets OVERRIDING SYSTEM VALUE VALUES ('ds_bgppyyfzwgjkor3k', 9, 'tn_ihf74azutwn4eepe', 'vehicle-routing', 'stopped', 'SOLVING_INCOMPLETE', 5, 1, '2027-01-02 10:51:08.356412+00', false, NULL, '{"id":"ds_bgppyyfzwgjkor3k","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}},"name":"stopped","seq":5,"status":"SOLVING_INCOMPLETE","solve":true,"submitted":"2027-01-02T10:51:08.33337Z","queued":"2027-01-02T10:51:08.33337Z","epoch":1,"ending":{"token":"DGLXEJMNVXBFNYPLTLPDF2V2OC","command":"Complete"},"stopping":"terminated","finalSeq":5,"ended":"2027-01-02T10:51:08.356412Z"}');
INSERT INTO sat.datasets OVERRIDING SYSTEM VALUE VALUES ('ds_spr5dllko7vddqmn', 10, 'tn_ihf74azutwn4eepe', 'vehicle-routing', 'leased', 'SOLVING_SCHEDULED', 3, 1, NULL, false, NULL, '{"id":"ds_spr5dllko7vddqmn","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}},"name":"leased","seq":3,"status":"SOLVING_SCHEDULED","solve":true,"submitted":"2027-01-02T10:51:08.364509Z","queued":"2027-01-02T10:51:08.364509Z","epoch":1,"worker":"told","token":"TJSTWIAHEETXHKTFU2TCOWUEID"}');
INSERT INTO sat.datasets OVERRIDING SYSTEM VALUE VALUES ('ds_xxyft34anca5v6pa', 11, 'tn_ihf74azutwn4eepe', 'vehicle-routing', 'waiting', 'SOLVING_SCHEDULED', 2, 0, NULL, false, NULL, '{"id":"ds_xxyft34anca5v6pa","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}},"name":"waiting","seq":2,"status":"SOLVING_SCHEDULED","solve":true,"submitted":"2027-01-02T10:51:08.367464Z","queued":"2027-01-02T10:51:08.367464Z"}');
INSERT INTO sat.deliveries OVERRIDING SYSTEM VALUE VALUES ('dlv_tx2hzzmdaznkya4s', 1, 'tn_ihf74azutwn4eepe', 'wh_4cmr4ahoqqe2kypy', 'evt_j5ha6nz2yqdomxio', 'dataset.completed', 'ds_2ovm7iunrw7uorwr', '\x7b226964223a226576745f6a356861366e7a327971646f6d78696f222c2274797065223a22646174617365742e636f6d706c65746564222c226f636375727265644174223a22323032372d30312d30325431303a35303a34382e3939383337375a222c2274656e616e74223a22746e5f6968663734617a7574776e3465657065222c2264617461223a7b226964223a2264735f326f766d3769756e727737756f727772222c226e616d65223a22736f6c766564222c2274616773223a5b2261225d2c226d6f64656c223a22656d706c6f7965652d7363686564756c696e67222c22737461747573223a22534f4c56494e475f434f4d504c45544544222c2273636f7265223a2230686172642f2d3130306d656469756d2f2d343830736f6674222c22736571223a387d7d', 'pending', 0, '[]', '2027-01-02 10:50:48.998218+00', '2027-01-02 10:50:48.998218+00');
INSERT INTO sat.deliveries OVERRIDING SYSTEM VALUE VALUES ('dlv_6xox3e52qzaepxct', 2, 'tn_ihf74azutwn4eepe', 'wh_4cmr4ahoqqe2kypy', 'evt_wny6gq7igw36exfh', 'dataset.completed', 'ds_gfqfjgmk663trgis', '\x7b226964223a226576745f776e7936677137696777333665786668222c2274797065223a22646174617365742e636f6d706c65746564222c226f636375727265644174223a22323032372d30312d30325431303a35303a34392e3034343938355a222c2274656e616e74223a22746e5f6968663734617a7574776e3465657065222c2264617461223a7b226964223a2264735f676671666a676d6b3636337472676973222c226e616d65223a227265706c616e6e6564222c2274616773223a5b2261225d2c226d6f64656c223a22656d706c6f7965652d7363686564756c696e67222c22737461747573223a22534f4c56494e475f434f4d504c45544544222c2273636f7265223a2230686172642f306d656469756d2f2d333339736f6674222c22736571223a382c22706172656e744964223a2264735f326f766d3769756e727737756f727772222c226f726967696e4964223a2264735f326f766d3769756e727737756f727772227d7d', 'pending', 0, '[]', '2027-01-02 10:50:49.044783+00', '2027-01-02 10:50:49.044783+00');
INSERT INTO sat.deliveries OVERRIDING SYSTEM VALUE VALUES ('dlv_vhzkc2bffcfmk3w4', 3, 'tn_ihf74azutwn4eepe', 'wh_4cmr4ahoqqe2kypy', 'evt_escmypaffgbd5cli', 'dataset.invalid', 'ds_mmghmdcb7nd35gjn', '\x7b226964223a226576745f6573636d797061666667626435636c69222c2274797065223a22646174617365742e696e76616c6964222c226f636375727265644174223a22323032372d30312d30325431303a35303a34392e3130303839325a222c2274656e616e74223a22746e5f6968663734617a7574776e3465657065222c2264617461223a7b226964223a2264735f6d6d67686d646362376e643335676a6e222c226e616d65223a22696e76616c6964222c2274616773223a5b5d2c226d6f64656c223a22656d706c6f7965652d7363686564756c696e67222c22737461747573223a22444154415345545f494e56414c4944222c22736571223a347d7d', 'pending', 0, '[]', '2027-01-02 10:50:49.100792+00', '2027-01-02 10:50:49.100792+00');
INSERT INTO sat.deliveries OVERRIDING SYSTEM VALUE VALUES ('dlv_qaiuyztlmmme3ydk', 4, 'tn_ihf74azutwn4eepe', 'wh_4cmr4ahoqqe2kypy', 'evt_m62cv34epc4z556o', 'dataset.computed', 'ds_evcabxkzrvbfjq2v', '\x7b226964223a226576745f6d363263763334657063347a3535366f222c2274797065223a22646174617365742e636f6d7075746564222c226f636375727265644174223a22323032372d30312d30325431303a35303a34392e3132313033335a222c2274656e616e74223a22746e5f6968663734617a7574776e3465657065222c2264617461223a7b226964223a2264735f6576636162786b7a727662666a713276222c226e616d65223a2273636f726564222c2274616773223a5b5d2c226d6f64656c223a2276656869636c652d726f7574696e67222c22737461747573223a22444154415345545f434f4d5055544544222c2273636f7265223a2230686172642f2d326d656469756d2f30736f6674222c22736571223a357d7d', 'pending', 0, '[]', '2027-01-02 10:50:49.118947+00', '2027-01-02 10:50:49.118947+00');
INSERT INTO sat.deliveries OVERRIDING SYSTEM VALUE VALUES ('dlv_gztv2vtccmjbsyso', 5, 'tn_ihf74azutwn4eepe', 'wh_4cmr4ahoqqe2kypy', 'evt_h25iiulmkirkopmq', 'dataset.completed', 'ds_y2lpaqczu4fp3ilk', '\x7b226964223a226576745f6832356969756c6d6b69726b6f706d71222c2274797065223a22646174617365742e636f6d706c65746564222c226f636375727265644174223a22323032372d30312d30325431303a35303a34392e3230393031335a222c2274656e616e74223a22746e5f6968663734617a7574776e3465657065222c2264617461223a7b226964223a2264735f79326c706171637a7534667033696c6b222c226e616d65223a22726573746f726564222c2274616773223a5b5d2c226d6f64656c223a2276656869636c652d726f7574696e67222c22737461747573223a22534f4c56494e475f434f4d504c45544544222c2273636f7265223a2230686172642f306d656469756d2f2d393232736f6674222c22736571223a387d7d', 'pending', 0, '[]', '2027-01-02 10:50:49.208972+00', '2027-01-02 10:50:49.208972+00');
INSERT INTO sat.deliveries OVERRIDING SYSTEM VALUE VALUES ('dlv_amyo6f6dl6hgxp3j', 6, 'tn_ihf74azutwn4eepe', 'wh_4cmr4ahoqqe2kypy', 'evt_zwmb66u2d5qb3uu6', 'dataset.completed', 'ds_hry7jlvyfib6gitn', '\x7b226964223a226576745f7a776d62363675326435716233757536222c2274797065223a22646174617365742e636f6d706c65746564222c226f636375727265644174223a22323032372d30312d30325431303a35303a34392e3237373031375a222c2274656e616e74223a22746e5f6968663734617a7574776e3465657065222c2264617461223a7b226964223a2264735f687279376a6c7679666962366769746e222c226e616d65223a22707572676564222c2274616773223a5b5d2c226d6f64656c223a2276656869636c652d726f7574696e67222c22737461747573223a22534f4c56494e475f434f4d504c45544544222c2273636f7265223a2230686172642f306d656469756d2f2d393232736f6674222c22736571223a387d7d', 'pending', 0, '[]', '2027-01-02 10:50:49.276976+00', '2027-01-02 10:50:49.276976+00');
INSERT INTO sat.deliveries OVERRIDING SYSTEM VALUE VALUES ('dlv_7ps2nfzk2z2nqxlm', 7, 'tn_ihf74azutwn4eepe', 'wh_4cmr4ahoqqe2kypy', 'evt_35gi23emro665waa', 'dataset.completed', 'ds_coj47lprnskhaaoa', '\x7b226964223a226576745f333567693233656d726f363635776161222c2274797065223a22646174617365742e636f6d706c65746564222c226f636375727265644174223a22323032372d30312d30325431303a35303a34392e3332303132395a222c2274656e616e74223a22746e5f6968663734617a7574776e3465657065222c2264617461223a7b226964223a2264735f636f6a34376c70726e736b6861616f61222c226e616d65223a22657261736564222c2274616773223a5b5d2c226d6f64656c223a2276656869636c652d726f7574696e67222c22737461747573223a22534f4c56494e475f434f4d504c45544544222c2273636f7265223a2230686172642f306d656469756d2f2d393232736f6674222c22736571223a387d7d', 'pending', 0, '[]', '2027-01-02 10:50:49.32009+00', '2027-01-02 10:50:49.32009+00');
INSERT INTO sat.deliveries OVERRIDING SYSTEM VALUE VALUES ('dlv_zkofuhtxrgypdtv4', 8, 'tn_ihf74azutwn4eepe', 'wh_4cmr4ahoqqe2kypy', 'evt_jeu3mjzqebxgik3d', 'dataset.failed', 'ds_os6zjfemqbogzfd3', '\x7b226964223a226576745f6a6575336d6a7a7165627867696b3364222c2274797065223a22646174617365742e6661696c6564222c226f636375727265644174223a22323032372d30312d30325431303a35313a30382e3332383430345a222c2274656e616e74223a22746e5f6968663734617a7574776e3465657065222c2264617461223a7b226964223a2264735f6f73367a6a66656d71626f677a666433222c226e616d65223a226661696c6564222c2274616773223a5b5d2c226d6f64656c223a2276656869636c652d726f7574696e67222c22737461747573223a22534f4c56494e475f4641494c4544222c22736571223a387d7d', 'pending', 0, '[]', '2027-01-02 10:51:08.328359+00', '2027-01-02 10:51:08.328359+00');
INSERT INTO sat.deliveries OVERRIDING SYSTEM VALUE VALUES ('dlv_opn5kxdv3z5mjayk', 9, 'tn_ihf74azutwn4eepe', 'wh_4cmr4ahoqqe2kypy', 'evt_3k4akbyvdjijiciz', 'dataset.incomplete', 'ds_bgppyyfzwgjkor3k', '\x7b226964223a226576745f336b34616b627976646a696a6963697a222c2274797065223a22646174617365742e696e636f6d706c657465222c226f636375727265644174223a22323032372d30312d30325431303a35313a30382e3335363431325a222c2274656e616e74223a22746e5f6968663734617a7574776e3465657065222c2264617461223a7b226964223a2264735f626770707979667a77676a6b6f72336b222c226e616d65223a2273746f70706564222c2274616773223a5b5d2c226d6f64656c223a2276656869636c652d726f7574696e67222c22737461747573223a22534f4c56494e475f494e434f4d504c455445222c22736571223a357d7d', 'pending', 0, '[]', '2027-01-02 10:51:08.356365+00', '2027-01-02 10:51:08.356365+00');
INSERT INTO sat.events VALUES ('ds_2ovm7iunrw7uorwr', 1, '2027-01-02 10:50:48.863943+00', 'created', '{"body":"request","origin":{"id":"ds_2ovm7iunrw7uorwr","tenant":"tn_ihf74azutwn4eepe","model":"employee-scheduling","priority":5,"config":{"run":{"maxThreadCount":1,"seed":7,"termination":{"moveCountLimit":200}},"model":{"overrides":{"balanceEmployeeShiftAssignmentsWeight":1,"consecutiveDaysWeight":1,"desiredDayForEmployeeWeight":1,"disruptionWeight":0,"forbiddenSuccessionWeight":1,"maxEmployeesWeight":1,"maxShiftsPerDayWeight":1,"maxWeekendsWeight":1,"minimumRestWeight":1,"missingRequiredSkillWeight":1,"openShiftWeight":100,"overlappingShiftWeight":1,"periodMaximumWeight":1,"periodMinimumWeight":1,"preferredEmployeesWeight":1,"shiftRequestWeight":1,"unavailableEmployeeWeight":1,"undesiredDayForEmployeeWeight":1}}}},"labels":{"name":"solved","tags":["a"]}}');
INSERT INTO sat.events VALUES ('ds_2ovm7iunrw7uorwr', 2, '2027-01-02 10:50:48.863943+00', 'scheduled', '{"solve":true}');
INSERT INTO sat.events VALUES ('ds_2ovm7iunrw7uorwr', 3, '2027-01-02 10:50:48.928187+00', 'claimed', '{"epoch":1,"worker":"solver","token":"3P5OKQQOD3CQEJQEKCK44P4S7F"}');
INSERT INTO sat.events VALUES ('ds_2ovm7iunrw7uorwr', 4, '2027-01-02 10:50:48.970962+00', 'validated', '{"epoch":1,"command":"Check","usage":{"spent":202119,"moves":200,"steps":32,"speed":989516},"body":"issues","validation":{"summary":"WARNINGS","errors":[],"warnings":["shifts[1].requiredSkill: nobody has the skill \"surgery\"."]}}');
INSERT INTO sat.events VALUES ('ds_2ovm7iunrw7uorwr', 5, '2027-01-02 10:50:48.970962+00', 'computed', '{"epoch":1,"command":"Check","usage":{"spent":202119,"moves":200,"steps":32,"speed":989516},"score":"0hard/-200medium/-678soft","kpis":{"assignedShifts":0,"disruptionPercentage":0,"unassignedShifts":2,"workingTimeFairnessPercentage":100},"metrics":{"employees":2,"locations":0,"pinnedShifts":0,"shifts":2}}');
INSERT INTO sat.events VALUES ('ds_2ovm7iunrw7uorwr', 6, '2027-01-02 10:50:48.970962+00', 'started', '{"epoch":1,"command":"Check","usage":{"spent":202119,"moves":200,"steps":32,"speed":989516}}');
INSERT INTO sat.events VALUES ('ds_2ovm7iunrw7uorwr', 7, '2027-01-02 10:50:48.991287+00', 'improved', '{"epoch":1,"command":"Report","usage":{"spent":202119,"moves":200,"steps":32,"speed":989516},"body":"plan","score":"0hard/-100medium/-480soft","kpis":{"assignedShifts":1,"disruptionPercentage":0,"unassignedShifts":1,"workingTimeFairnessPercentage":50}}');
INSERT INTO sat.events VALUES ('ds_2ovm7iunrw7uorwr', 8, '2027-01-02 10:50:48.998377+00', 'ended', '{"epoch":1,"command":"Complete","usage":{"spent":202119,"moves":200,"steps":32,"speed":989516}}');
INSERT INTO sat.events VALUES ('ds_gfqfjgmk663trgis', 1, '2027-01-02 10:50:49.021599+00', 'created', '{"body":"request","origin":{"id":"ds_gfqfjgmk663trgis","tenant":"tn_ihf74azutwn4eepe","model":"employee-scheduling","parentId":"ds_2ovm7iunrw7uorwr","originId":"ds_2ovm7iunrw7uorwr","priority":5,"config":{"run":{"maxThreadCount":1,"seed":7,"termination":{"moveCountLimit":200}},"model":{"overrides":{"balanceEmployeeShiftAssignmentsWeight":1,"consecutiveDaysWeight":1,"desiredDayForEmployeeWeight":1,"disruptionWeight":1000,"forbiddenSuccessionWeight":1,"maxEmployeesWeight":1,"maxShiftsPerDayWeight":1,"maxWeekendsWeight":1,"minimumRestWeight":1,"missingRequiredSkillWeight":1,"openShiftWeight":100,"overlappingShiftWeight":1,"periodMaximumWeight":1,"periodMinimumWeight":1,"preferredEmployeesWeight":1,"shiftRequestWeight":1,"unavailableEmployeeWeight":1,"undesiredDayForEmployeeWeight":1}}}},"labels":{"name":"replanned","tags":["a"]}}');
INSERT INTO sat.events VALUES ('ds_gfqfjgmk663trgis', 2, '2027-01-02 10:50:49.021599+00', 'scheduled', '{"solve":true}');
INSERT INTO sat.events VALUES ('ds_gfqfjgmk663trgis', 3, '2027-01-02 10:50:49.028561+00', 'claimed', '{"epoch":1,"worker":"solver","token":"E6ZWZ7IAXJM35C7MTH4IBAEMYN"}');
INSERT INTO sat.events VALUES ('ds_gfqfjgmk663trgis', 4, '2027-01-02 10:50:49.031302+00', 'validated', '{"epoch":1,"command":"Check","usage":{"spent":168666,"moves":200,"speed":1185775},"validation":{"summary":"OK","errors":[],"warnings":[]}}');
INSERT INTO sat.events VALUES ('ds_gfqfjgmk663trgis', 5, '2027-01-02 10:50:49.031302+00', 'computed', '{"epoch":1,"command":"Check","usage":{"spent":168666,"moves":200,"speed":1185775},"score":"0hard/0medium/-339soft","kpis":{"assignedShifts":1,"disruptionPercentage":0,"unassignedShifts":0,"workingTimeFairnessPercentage":50},"metrics":{"employees":2,"locations":0,"pinnedShifts":0,"shifts":1}}');
INSERT INTO sat.events VALUES ('ds_gfqfjgmk663trgis', 6, '2027-01-02 10:50:49.031302+00', 'started', '{"epoch":1,"command":"Check","usage":{"spent":168666,"moves":200,"speed":1185775}}');
INSERT INTO sat.events VALUES ('ds_gfqfjgmk663trgis', 7, '2027-01-02 10:50:49.043308+00', 'improved', '{"epoch":1,"command":"Report","usage":{"spent":168666,"moves":200,"speed":1185775},"body":"plan","score":"0hard/0medium/-339soft","kpis":{"assignedShifts":1,"disruptionPercentage":0,"unassignedShifts":0,"workingTimeFairnessPercentage":50}}');
INSERT INTO sat.events VALUES ('ds_gfqfjgmk663trgis', 8, '2027-01-02 10:50:49.044985+00', 'ended', '{"epoch":1,"command":"Complete","usage":{"spent":168666,"moves":200,"speed":1185775}}');
INSERT INTO sat.events VALUES ('ds_2ovm7iunrw7uorwr', 9, '2027-01-02 10:50:49.067713+00', 'relabelled', '{"labels":{"name":"solved","tags":["a","b"]}}');
INSERT INTO sat.events VALUES ('ds_mmghmdcb7nd35gjn', 1, '2027-01-02 10:50:49.082921+00', 'created', '{"body":"request","origin":{"id":"ds_mmghmdcb7nd35gjn","tenant":"tn_ihf74azutwn4eepe","model":"employee-scheduling","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"spentLimit":"PT1S"}},"model":{"overrides":{"balanceEmployeeShiftAssignmentsWeight":1,"consecutiveDaysWeight":1,"desiredDayForEmployeeWeight":1,"disruptionWeight":0,"forbiddenSuccessionWeight":1,"maxEmployeesWeight":1,"maxShiftsPerDayWeight":1,"maxWeekendsWeight":1,"minimumRestWeight":1,"missingRequiredSkillWeight":1,"openShiftWeight":100,"overlappingShiftWeight":1,"periodMaximumWeight":1,"periodMinimumWeight":1,"preferredEmployeesWeight":1,"shiftRequestWeight":1,"unavailableEmployeeWeight":1,"undesiredDayForEmployeeWeight":1}}}},"labels":{"name":"invalid"}}');
INSERT INTO sat.events VALUES ('ds_mmghmdcb7nd35gjn', 2, '2027-01-02 10:50:49.082921+00', 'scheduled', '{"solve":true}');
INSERT INTO sat.events VALUES ('ds_mmghmdcb7nd35gjn', 3, '2027-01-02 10:50:49.093715+00', 'claimed', '{"epoch":1,"worker":"solver","token":"ZSEDHFGJOGUZQF7E2GSS2IZBLT"}');
INSERT INTO sat.events VALUES ('ds_mmghmdcb7nd35gjn', 4, '2027-01-02 10:50:49.100892+00', 'validated', '{"epoch":1,"command":"Check","usage":{"spent":58099},"body":"issues","validation":{"summary":"ERRORS","errors":["employees[1].name: \"Ada\" is also the name of employees[0]","shifts: there are no shifts to plan"],"warnings":[]}}');
INSERT INTO sat.events VALUES ('ds_evcabxkzrvbfjq2v', 1, '2027-01-02 10:50:49.109338+00', 'created', '{"body":"request","origin":{"id":"ds_evcabxkzrvbfjq2v","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}}},"labels":{"name":"scored"}}');
INSERT INTO sat.events VALUES ('ds_evcabxkzrvbfjq2v', 2, '2027-01-02 10:50:49.109338+00', 'scheduled', '{}');
INSERT INTO sat.events VALUES ('ds_evcabxkzrvbfjq2v', 3, '2027-01-02 10:50:49.117389+00', 'claimed', '{"epoch":1,"worker":"solver","token":"GQ5RW575XD7X6AN57245CSDK7Z"}');
INSERT INTO sat.events VALUES ('ds_evcabxkzrvbfjq2v', 4, '2027-01-02 10:50:49.121033+00', 'validated', '{"epoch":1,"command":"Check","usage":{"spent":73167},"validation":{"summary":"OK","errors":[],"warnings":[]}}');
INSERT INTO sat.events VALUES ('ds_evcabxkzrvbfjq2v', 5, '2027-01-02 10:50:49.121033+00', 'computed', '{"epoch":1,"command":"Check","usage":{"spent":73167},"score":"0hard/-2medium/0soft","kpis":{"assignedVisits":0,"disruptionPercentage":0,"lateVisits":0,"totalDrivingTimeSeconds":0,"unassignedVisits":2,"usedVehicles":0},"metrics":{"totalCapacity":0,"totalDemand":0,"vehicles":1,"visits":2}}');
INSERT INTO sat.events VALUES ('ds_y2lpaqczu4fp3ilk', 3, '2027-01-02 10:50:49.170456+00', 'claimed', '{"epoch":1,"worker":"solver","token":"SNJW3QTVGL2KDJFGXUQWCLXKID"}');
INSERT INTO sat.events VALUES ('ds_hry7jlvyfib6gitn', 9, '2027-01-02 10:50:49.281853+00', 'purged', '{"eraseAt":"2027-01-09T10:50:49.281853Z"}');
INSERT INTO sat.events VALUES ('ds_y2lpaqczu4fp3ilk', 1, '2027-01-02 10:50:49.128949+00', 'created', '{"body":"request","origin":{"id":"ds_y2lpaqczu4fp3ilk","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}}},"labels":{"name":"restored"}}');
INSERT INTO sat.events VALUES ('ds_y2lpaqczu4fp3ilk', 2, '2027-01-02 10:50:49.128949+00', 'scheduled', '{"solve":true}');
INSERT INTO sat.events VALUES ('ds_y2lpaqczu4fp3ilk', 10, '2027-01-02 10:50:49.255783+00', 'restored', '{}');
INSERT INTO sat.events VALUES ('ds_hry7jlvyfib6gitn', 1, '2027-01-02 10:50:49.257008+00', 'created', '{"body":"request","origin":{"id":"ds_hry7jlvyfib6gitn","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}}},"labels":{"name":"purged"}}');
INSERT INTO sat.events VALUES ('ds_hry7jlvyfib6gitn', 2, '2027-01-02 10:50:49.257008+00', 'scheduled', '{"solve":true}');
INSERT INTO sat.events VALUES ('ds_hry7jlvyfib6gitn', 3, '2027-01-02 10:50:49.260894+00', 'claimed', '{"epoch":1,"worker":"solver","token":"CXPP65OK7NE2FPU7JPX3ZOHD5U"}');
INSERT INTO sat.events VALUES ('ds_hry7jlvyfib6gitn', 4, '2027-01-02 10:50:49.271053+00', 'validated', '{"epoch":1,"command":"Check","usage":{"spent":188945,"moves":200,"steps":37,"speed":1058509},"validation":{"summary":"OK","errors":[],"warnings":[]}}');
INSERT INTO sat.events VALUES ('ds_hry7jlvyfib6gitn', 5, '2027-01-02 10:50:49.271053+00', 'computed', '{"epoch":1,"command":"Check","usage":{"spent":188945,"moves":200,"steps":37,"speed":1058509},"score":"0hard/-2medium/0soft","kpis":{"assignedVisits":0,"disruptionPercentage":0,"lateVisits":0,"totalDrivingTimeSeconds":0,"unassignedVisits":2,"usedVehicles":0},"metrics":{"totalCapacity":0,"totalDemand":0,"vehicles":1,"visits":2}}');
INSERT INTO sat.events VALUES ('ds_hry7jlvyfib6gitn', 6, '2027-01-02 10:50:49.271053+00', 'started', '{"epoch":1,"command":"Check","usage":{"spent":188945,"moves":200,"steps":37,"speed":1058509}}');
INSERT INTO sat.events VALUES ('ds_hry7jlvyfib6gitn', 7, '2027-01-02 10:50:49.275877+00', 'improved', '{"epoch":1,"command":"Report","usage":{"spent":188945,"moves":200,"steps":37,"speed":1058509},"body":"plan","score":"0hard/0medium/-922soft","kpis":{"assignedVisits":2,"disruptionPercentage":0,"lateVisits":0,"totalDrivingTimeSeconds":922,"unassignedVisits":0,"usedVehicles":1}}');
INSERT INTO sat.events VALUES ('ds_hry7jlvyfib6gitn', 8, '2027-01-02 10:50:49.277017+00', 'ended', '{"epoch":1,"command":"Complete","usage":{"spent":188945,"moves":200,"steps":37,"speed":1058509}}');
INSERT INTO sat.events VALUES ('ds_coj47lprnskhaaoa', 9, '2027-01-02 10:50:49.327915+00', 'erased', '{}');
INSERT INTO sat.events VALUES ('ds_os6zjfemqbogzfd3', 1, '2027-01-02 10:50:49.335553+00', 'created', '{"body":"request","origin":{"id":"ds_os6zjfemqbogzfd3","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}}},"labels":{"name":"failed"}}');
INSERT INTO sat.events VALUES ('ds_os6zjfemqbogzfd3', 2, '2027-01-02 10:50:49.335553+00', 'scheduled', '{"solve":true}');
INSERT INTO sat.events VALUES ('ds_os6zjfemqbogzfd3', 3, '2027-01-02 10:50:49.342524+00', 'claimed', '{"epoch":1,"worker":"told","token":"GO54ARDBOQOKI2JMCSTGUPAMZG"}');
INSERT INTO sat.events VALUES ('ds_os6zjfemqbogzfd3', 4, '2027-01-02 10:50:49.350872+00', 'released', '{"epoch":1,"command":"Release","reason":"shutdown"}');
INSERT INTO sat.events VALUES ('ds_os6zjfemqbogzfd3', 5, '2027-01-02 10:50:49.351967+00', 'claimed', '{"epoch":2,"worker":"told","token":"7JUA6V24XOSXBV5DVOJJHXO3CL"}');
INSERT INTO sat.events VALUES ('ds_y2lpaqczu4fp3ilk', 4, '2027-01-02 10:50:49.190947+00', 'validated', '{"epoch":1,"command":"Check","usage":{"spent":187041,"moves":200,"steps":37,"speed":1069284},"validation":{"summary":"OK","errors":[],"warnings":[]}}');
INSERT INTO sat.events VALUES ('ds_y2lpaqczu4fp3ilk', 5, '2027-01-02 10:50:49.190947+00', 'computed', '{"epoch":1,"command":"Check","usage":{"spent":187041,"moves":200,"steps":37,"speed":1069284},"score":"0hard/-2medium/0soft","kpis":{"assignedVisits":0,"disruptionPercentage":0,"lateVisits":0,"totalDrivingTimeSeconds":0,"unassignedVisits":2,"usedVehicles":0},"metrics":{"totalCapacity":0,"totalDemand":0,"vehicles":1,"visits":2}}');
INSERT INTO sat.events VALUES ('ds_y2lpaqczu4fp3ilk', 6, '2027-01-02 10:50:49.190947+00', 'started', '{"epoch":1,"command":"Check","usage":{"spent":187041,"moves":200,"steps":37,"speed":1069284}}');
INSERT INTO sat.events VALUES ('ds_y2lpaqczu4fp3ilk', 7, '2027-01-02 10:50:49.208102+00', 'improved', '{"epoch":1,"command":"Report","usage":{"spent":187041,"moves":200,"steps":37,"speed":1069284},"body":"plan","score":"0hard/0medium/-922soft","kpis":{"assignedVisits":2,"disruptionPercentage":0,"lateVisits":0,"totalDrivingTimeSeconds":922,"unassignedVisits":0,"usedVehicles":1}}');
INSERT INTO sat.events VALUES ('ds_y2lpaqczu4fp3ilk', 8, '2027-01-02 10:50:49.209013+00', 'ended', '{"epoch":1,"command":"Complete","usage":{"spent":187041,"moves":200,"steps":37,"speed":1069284}}');
INSERT INTO sat.events VALUES ('ds_y2lpaqczu4fp3ilk', 9, '2027-01-02 10:50:49.251239+00', 'purged', '{"eraseAt":"2027-01-09T10:50:49.251239Z"}');
INSERT INTO sat.events VALUES ('ds_coj47lprnskhaaoa', 3, '2027-01-02 10:50:49.300375+00', 'claimed', '{"epoch":1,"worker":"solver","token":"SVGXCZBGLZMLWL45EOHCG73LZ2"}');
INSERT INTO sat.events VALUES ('ds_coj47lprnskhaaoa', 5, '2027-01-02 10:50:49.31484+00', 'computed', '{"epoch":1,"command":"Check","usage":{"spent":235091},"score":"0hard/-2medium/0soft","kpis":{"assignedVisits":0,"disruptionPercentage":0,"lateVisits":0,"totalDrivingTimeSeconds":0,"unassignedVisits":2,"usedVehicles":0},"metrics":{"totalCapacity":0,"totalDemand":0,"vehicles":1,"visits":2}}');
INSERT INTO sat.events VALUES ('ds_coj47lprnskhaaoa', 6, '2027-01-02 10:50:49.31484+00', 'started', '{"epoch":1,"command":"Check","usage":{"spent":235091}}');
INSERT INTO sat.events VALUES ('ds_coj47lprnskhaaoa', 7, '2027-01-02 10:50:49.318217+00', 'improved', '{"epoch":1,"command":"Report","usage":{"spent":360055,"moves":200,"steps":37,"speed":555470},"body":"plan","score":"0hard/0medium/-922soft","kpis":{"assignedVisits":2,"disruptionPercentage":0,"lateVisits":0,"totalDrivingTimeSeconds":922,"unassignedVisits":0,"usedVehicles":1}}');
INSERT INTO sat.events VALUES ('ds_coj47lprnskhaaoa', 8, '2027-01-02 10:50:49.320129+00', 'ended', '{"epoch":1,"command":"Complete","usage":{"spent":360055,"moves":200,"steps":37,"speed":555470}}');
INSERT INTO sat.events VALUES ('ds_coj47lprnskhaaoa', 4, '2027-01-02 10:50:49.31484+00', 'validated', '{"epoch": 1, "usage": {"spent": 235091}, "command": "Check", "validation": {"errors": [], "summary": "OK", "warnings": []}}');
INSERT INTO sat.events VALUES ('ds_coj47lprnskhaaoa', 1, '2027-01-02 10:50:49.287706+00', 'created', '{"body":"request","origin":{"id":"ds_coj47lprnskhaaoa","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}}},"labels":{"name":"erased"}}');
INSERT INTO sat.events VALUES ('ds_coj47lprnskhaaoa', 2, '2027-01-02 10:50:49.287706+00', 'scheduled', '{"solve":true}');
INSERT INTO sat.events VALUES ('ds_os6zjfemqbogzfd3', 6, '2027-01-02 10:51:08.320292+00', 'expired', '{"epoch":2}');
INSERT INTO sat.events VALUES ('ds_os6zjfemqbogzfd3', 7, '2027-01-02 10:51:08.322926+00', 'claimed', '{"epoch":3,"worker":"told","token":"F76DF74JBMJGWVNLHJTAT3HBXU"}');
INSERT INTO sat.events VALUES ('ds_os6zjfemqbogzfd3', 8, '2027-01-02 10:51:08.328404+00', 'ended', '{"epoch":3,"command":"Fail","failure":"out of memory"}');
INSERT INTO sat.events VALUES ('ds_bgppyyfzwgjkor3k', 1, '2027-01-02 10:51:08.33337+00', 'created', '{"body":"request","origin":{"id":"ds_bgppyyfzwgjkor3k","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}}},"labels":{"name":"stopped"}}');
INSERT INTO sat.events VALUES ('ds_bgppyyfzwgjkor3k', 2, '2027-01-02 10:51:08.33337+00', 'scheduled', '{"solve":true}');
INSERT INTO sat.events VALUES ('ds_bgppyyfzwgjkor3k', 3, '2027-01-02 10:51:08.337459+00', 'claimed', '{"epoch":1,"worker":"told","token":"DGLXEJMNVXBFNYPLTLPDF2V2OC"}');
INSERT INTO sat.events VALUES ('ds_bgppyyfzwgjkor3k', 4, '2027-01-02 10:51:08.344701+00', 'stop-asked', '{"reason":"terminated"}');
INSERT INTO sat.events VALUES ('ds_bgppyyfzwgjkor3k', 5, '2027-01-02 10:51:08.356412+00', 'ended', '{"epoch":1,"command":"Complete","reason":"terminated"}');
INSERT INTO sat.events VALUES ('ds_spr5dllko7vddqmn', 1, '2027-01-02 10:51:08.364509+00', 'created', '{"body":"request","origin":{"id":"ds_spr5dllko7vddqmn","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}}},"labels":{"name":"leased"}}');
INSERT INTO sat.events VALUES ('ds_spr5dllko7vddqmn', 2, '2027-01-02 10:51:08.364509+00', 'scheduled', '{"solve":true}');
INSERT INTO sat.events VALUES ('ds_spr5dllko7vddqmn', 3, '2027-01-02 10:51:08.36605+00', 'claimed', '{"epoch":1,"worker":"told","token":"TJSTWIAHEETXHKTFU2TCOWUEID"}');
INSERT INTO sat.events VALUES ('ds_xxyft34anca5v6pa', 1, '2027-01-02 10:51:08.367464+00', 'created', '{"body":"request","origin":{"id":"ds_xxyft34anca5v6pa","tenant":"tn_ihf74azutwn4eepe","model":"vehicle-routing","priority":5,"config":{"run":{"maxThreadCount":1,"termination":{"moveCountLimit":200}},"model":{"overrides":{"disruptionWeight":0,"maxVisitsWeight":1,"maximizeVisitsAssignedWeight":1,"minimizeTravelTimeWeight":1,"noRoadWeight":1,"serviceFinishedAfterMaxEndTimeWeight":1,"unsuitableVehicleWeight":1,"vehicleCapacityWeight":1,"vehicleEndsLateWeight":1,"vehicleFixedCostWeight":1}}}},"labels":{"name":"waiting"}}');
INSERT INTO sat.events VALUES ('ds_xxyft34anca5v6pa', 2, '2027-01-02 10:51:08.367464+00', 'scheduled', '{"solve":true}');
INSERT INTO sat.goose_db_version VALUES (1, 0, true, '2027-01-02 10:50:48.565345');
INSERT INTO sat.goose_db_version VALUES (2, 1, true, '2027-01-02 10:50:48.581146');
INSERT INTO sat.goose_db_version VALUES (3, 2, true, '2027-01-02 10:50:48.647974');
INSERT INTO sat.idempotency_keys VALUES ('tn_ihf74azutwn4eepe', 'week 5', '\x9e8dec240533b977540f90e0a3db739094f6b59eb580e2e940be261660723935', 'ds_2ovm7iunrw7uorwr', '9999-01-01 00:00:00+00');
INSERT INTO sat.idempotency_keys VALUES ('tn_ihf74azutwn4eepe', 'ZI3PJYO53CGA7MXYIFBVLEIWWE', '\xdd240d2b9b94da1a0ac00c9bb28837b9f64534af977d3e3e5100046ac23bce39', 'ds_gfqfjgmk663trgis', '9999-01-01 00:00:00+00');
INSERT INTO sat.idempotency_keys VALUES ('tn_ihf74azutwn4eepe', 'Z5COOWXRMAZP2L56SBUXDBME2L', '\xdb86657911b36ab366a5c54018dfd3f40796bc0c684553757183c96088524ed6', 'ds_mmghmdcb7nd35gjn', '9999-01-01 00:00:00+00');
INSERT INTO sat.idempotency_keys VALUES ('tn_ihf74azutwn4eepe', '7EMPCEDDVDFUEQSL3P4ULTSNVW', '\x17a085fa16ec459f8081d66df620f808707d10d0bcc4d69650e723bd70b3ec6a', 'ds_evcabxkzrvbfjq2v', '9999-01-01 00:00:00+00');
INSERT INTO sat.idempotency_keys VALUES ('tn_ihf74azutwn4eepe', '2V3AYVJ3HRP636MFGMHC73H3VC', '\x2e50a25a5651fe9b9d6cf7dfff3d9afab7c44b8074a0e5857275c189de14944f', 'ds_y2lpaqczu4fp3ilk', '9999-01-01 00:00:00+00');
INSERT INTO sat.idempotency_keys VALUES ('tn_ihf74azutwn4eepe', 'UZWCFIVSITKXHD6UTZXU7KRJSK', '\xf6437d1939e9bffa7e5b1fa7097f9aba7d34745a46a0d6691300f2a7da83ada6', 'ds_hry7jlvyfib6gitn', '9999-01-01 00:00:00+00');
INSERT INTO sat.idempotency_keys VALUES ('tn_ihf74azutwn4eepe', '4ESPSR7YDJVIJCP7QVHTZ63YPY', '\xe31e87b28f6b92b4e6a38a3ddd86c8988b3b5bb4a9dc8b7a8707593b5ab06a99', 'ds_coj47lprnskhaaoa', '9999-01-01 00:00:00+00');
INSERT INTO sat.idempotency_keys VALUES ('tn_ihf74azutwn4eepe', 'FFWSCURTNFCCLF3JCHM3C7K4D5', '\x01a59b56f3e67a6f6a5dfc1de1c32f629ac3cfe008e56c5fe75e632f0712c30b', 'ds_os6zjfemqbogzfd3', '9999-01-01 00:00:00+00');
INSERT INTO sat.idempotency_keys VALUES ('tn_ihf74azutwn4eepe', 'ZSNZW6ZBW3HWEKCIZHOKEKN5J3', '\x0de9a20528b80ab843594e7785c6833b1f37ac85f760a07ea511f9e8b2b5d636', 'ds_bgppyyfzwgjkor3k', '9999-01-01 00:00:00+00');
INSERT INTO sat.idempotency_keys VALUES ('tn_ihf74azutwn4eepe', 'XOJ5UNZYFNVOS2D4RAUWWRGKBD', '\xe3d1d477c8a5ea0e6ee3c7f66a13b96150fd64ccda48310c1fe5c38d4cf82b06', 'ds_spr5dllko7vddqmn', '9999-01-01 00:00:00+00');
INSERT INTO sat.idempotency_keys VALUES ('tn_ihf74azutwn4eepe', '2EPYHUXXL5SD33P2SOUZS3TBCG', '\x6817964b4ca75f38a73216e629a026d48757cdfd3fcce126a5de12a4e4942f23', 'ds_xxyft34anca5v6pa', '9999-01-01 00:00:00+00');
INSERT INTO sat.leases VALUES ('ds_spr5dllko7vddqmn', 'tn_ihf74azutwn4eepe', 1, 'TJSTWIAHEETXHKTFU2TCOWUEID', 'told', '1', 1, '2027-01-02 10:51:08.365784+00', '00:00:20', '9999-01-01 00:00:00+00', false, 0, 0, 0, 0);
INSERT INTO sat.log_lines VALUES ('ds_2ovm7iunrw7uorwr', 1, 0, '2027-01-02T10:50:48.962Z attempt 1 on worker solver: mode full, threads 1');
INSERT INTO sat.log_lines VALUES ('ds_2ovm7iunrw7uorwr', 1, 1, '2027-01-02T10:50:48.970Z the input scores 0hard/-200medium/-678soft, with 1 warnings');
INSERT INTO sat.log_lines VALUES ('ds_2ovm7iunrw7uorwr', 1, 2, '2027-01-02T10:50:48.987Z best 0hard/-100medium/-480soft after 0s and 200 moves');
INSERT INTO sat.log_lines VALUES ('ds_2ovm7iunrw7uorwr', 1, 3, '2027-01-02T10:50:48.997Z completed with 0hard/-100medium/-480soft after 0s and 200 moves, 989516 a second: it reached a limit, or had nothing more to gain');
INSERT INTO sat.log_lines VALUES ('ds_gfqfjgmk663trgis', 1, 0, '2027-01-02T10:50:49.029Z attempt 1 on worker solver: mode full, threads 1');
INSERT INTO sat.log_lines VALUES ('ds_gfqfjgmk663trgis', 1, 1, '2027-01-02T10:50:49.030Z the input scores 0hard/0medium/-339soft, with 0 warnings');
INSERT INTO sat.log_lines VALUES ('ds_gfqfjgmk663trgis', 1, 2, '2027-01-02T10:50:49.042Z best 0hard/0medium/-339soft after 0s and 200 moves');
INSERT INTO sat.log_lines VALUES ('ds_gfqfjgmk663trgis', 1, 3, '2027-01-02T10:50:49.044Z completed with 0hard/0medium/-339soft after 0s and 200 moves, 1185775 a second: it reached a limit, or had nothing more to gain');
INSERT INTO sat.log_lines VALUES ('ds_mmghmdcb7nd35gjn', 1, 0, '2027-01-02T10:50:49.095Z attempt 1 on worker solver: mode full, threads 1');
INSERT INTO sat.log_lines VALUES ('ds_mmghmdcb7nd35gjn', 1, 1, '2027-01-02T10:50:49.096Z the input is invalid');
INSERT INTO sat.log_lines VALUES ('ds_evcabxkzrvbfjq2v', 1, 0, '2027-01-02T10:50:49.118Z attempt 1 on worker solver: mode full, threads 1');
INSERT INTO sat.log_lines VALUES ('ds_evcabxkzrvbfjq2v', 1, 1, '2027-01-02T10:50:49.118Z the input scores 0hard/-2medium/0soft, with 0 warnings');
INSERT INTO sat.log_lines VALUES ('ds_y2lpaqczu4fp3ilk', 1, 0, '2027-01-02T10:50:49.190Z attempt 1 on worker solver: mode full, threads 1');
INSERT INTO sat.log_lines VALUES ('ds_y2lpaqczu4fp3ilk', 1, 1, '2027-01-02T10:50:49.190Z the input scores 0hard/-2medium/0soft, with 0 warnings');
INSERT INTO sat.log_lines VALUES ('ds_y2lpaqczu4fp3ilk', 1, 2, '2027-01-02T10:50:49.207Z best 0hard/0medium/-922soft after 0s and 200 moves');
INSERT INTO sat.log_lines VALUES ('ds_y2lpaqczu4fp3ilk', 1, 3, '2027-01-02T10:50:49.208Z completed with 0hard/0medium/-922soft after 0s and 200 moves, 1069284 a second: it reached a limit, or had nothing more to gain');
INSERT INTO sat.log_lines VALUES ('ds_hry7jlvyfib6gitn', 1, 0, '2027-01-02T10:50:49.267Z attempt 1 on worker solver: mode full, threads 1');
INSERT INTO sat.log_lines VALUES ('ds_hry7jlvyfib6gitn', 1, 1, '2027-01-02T10:50:49.268Z the input scores 0hard/-2medium/0soft, with 0 warnings');
INSERT INTO sat.log_lines VALUES ('ds_hry7jlvyfib6gitn', 1, 2, '2027-01-02T10:50:49.275Z best 0hard/0medium/-922soft after 0s and 200 moves');
INSERT INTO sat.log_lines VALUES ('ds_hry7jlvyfib6gitn', 1, 3, '2027-01-02T10:50:49.276Z completed with 0hard/0medium/-922soft after 0s and 200 moves, 1058509 a second: it reached a limit, or had nothing more to gain');
INSERT INTO sat.members VALUES ('tn_ihf74azutwn4eepe', 'ada', 'admin');
INSERT INTO sat.profiles VALUES ('cfg_zj32uizew3h22ycu', 'tn_ihf74azutwn4eepe', 'employee-scheduling', 'quick', '', '{"run":{"seed":7}}');
INSERT INTO sat.river_job VALUES (1, 'available', 0, 32767, NULL, '2027-01-02 10:50:49.007537+00', NULL, '2027-01-02 10:50:49.007537+00', 1, '{"round": 0, "webhook": "wh_4cmr4ahoqqe2kypy", "delivery": "dlv_tx2hzzmdaznkya4s"}', NULL, NULL, 'deliver-webhook', '{}', 'webhooks', '{}', NULL, NULL);
INSERT INTO sat.river_job VALUES (2, 'available', 0, 32767, NULL, '2027-01-02 10:50:49.051444+00', NULL, '2027-01-02 10:50:49.051444+00', 1, '{"round": 0, "webhook": "wh_4cmr4ahoqqe2kypy", "delivery": "dlv_6xox3e52qzaepxct"}', NULL, NULL, 'deliver-webhook', '{}', 'webhooks', '{}', NULL, NULL);
INSERT INTO sat.river_job VALUES (3, 'available', 0, 32767, NULL, '2027-01-02 10:50:49.102304+00', NULL, '2027-01-02 10:50:49.102304+00', 1, '{"round": 0, "webhook": "wh_4cmr4ahoqqe2kypy", "delivery": "dlv_vhzkc2bffcfmk3w4"}', NULL, NULL, 'deliver-webhook', '{}', 'webhooks', '{}', NULL, NULL);
INSERT INTO sat.river_job VALUES (4, 'available', 0, 32767, NULL, '2027-01-02 10:50:49.125382+00', NULL, '2027-01-02 10:50:49.125382+00', 1, '{"round": 0, "webhook": "wh_4cmr4ahoqqe2kypy", "delivery": "dlv_qaiuyztlmmme3ydk"}', NULL, NULL, 'deliver-webhook', '{}', 'webhooks', '{}', NULL, NULL);
INSERT INTO sat.river_job VALUES (5, 'available', 0, 32767, NULL, '2027-01-02 10:50:49.227255+00', NULL, '2027-01-02 10:50:49.227255+00', 1, '{"round": 0, "webhook": "wh_4cmr4ahoqqe2kypy", "delivery": "dlv_gztv2vtccmjbsyso"}', NULL, NULL, 'deliver-webhook', '{}', 'webhooks', '{}', NULL, NULL);
INSERT INTO sat.river_job VALUES (6, 'available', 0, 32767, NULL, '2027-01-02 10:50:49.278151+00', NULL, '2027-01-02 10:50:49.278151+00', 1, '{"round": 0, "webhook": "wh_4cmr4ahoqqe2kypy", "delivery": "dlv_amyo6f6dl6hgxp3j"}', NULL, NULL, 'deliver-webhook', '{}', 'webhooks', '{}', NULL, NULL);
INSERT INTO sat.river_job VALUES (7, 'available', 0, 32767, NULL, '2027-01-02 10:50:49.321199+00', NULL, '2027-01-02 10:50:49.321199+00', 1, '{"round": 0, "webhook": "wh_4cmr4ahoqqe2kypy", "delivery": "dlv_7ps2nfzk2z2nqxlm"}', NULL, NULL, 'deliver-webhook', '{}', 'webhooks', '{}', NULL, NULL);
INSERT INTO sat.river_job VALUES (8, 'available', 0, 32767, NULL, '2027-01-02 10:51:08.329883+00', NULL, '2027-01-02 10:51:08.329883+00', 1, '{"round": 0, "webhook": "wh_4cmr4ahoqqe2kypy", "delivery": "dlv_zkofuhtxrgypdtv4"}', NULL, NULL, 'deliver-webhook', '{}', 'webhooks', '{}', NULL, NULL);
INSERT INTO sat.river_job VALUES (9, 'available', 0, 32767, NULL, '2027-01-02 10:51:08.357331+00', NULL, '2027-01-02 10:51:08.357331+00', 1, '{"round": 0, "webhook": "wh_4cmr4ahoqqe2kypy", "delivery": "dlv_opn5kxdv3z5mjayk"}', NULL, NULL, 'deliver-webhook', '{}', 'webhooks', '{}', NULL, NULL);
INSERT INTO sat.river_migration VALUES ('main', 1, '2027-01-02 10:50:48.478461+00');
INSERT INTO sat.river_migration VALUES ('main', 2, '2027-01-02 10:50:48.49002+00');
INSERT INTO sat.river_migration VALUES ('main', 3, '2027-01-02 10:50:48.511562+00');
INSERT INTO sat.river_migration VALUES ('main', 4, '2027-01-02 10:50:48.513173+00');
INSERT INTO sat.river_migration VALUES ('main', 5, '2027-01-02 10:50:48.523414+00');
INSERT INTO sat.river_migration VALUES ('main', 6, '2027-01-02 10:50:48.541458+00');
INSERT INTO sat.river_migration VALUES ('main', 7, '2027-01-02 10:50:48.548129+00');
INSERT INTO sat.river_migration VALUES ('main', 8, '2027-01-02 10:50:48.561307+00');
INSERT INTO sat.schema_info VALUES (true, 2, 1);
INSERT INTO sat.submits VALUES ('tn_ihf74azutwn4eepe', 1, '2027-01-02 10:50:48.90999+00');
INSERT INTO sat.submits VALUES ('tn_ihf74azutwn4eepe', 2, '2027-01-02 10:50:49.023688+00');
INSERT INTO sat.submits VALUES ('tn_ihf74azutwn4eepe', 3, '2027-01-02 10:50:49.083727+00');
INSERT INTO sat.submits VALUES ('tn_ihf74azutwn4eepe', 4, '2027-01-02 10:50:49.113439+00');
INSERT INTO sat.submits VALUES ('tn_ihf74azutwn4eepe', 5, '2027-01-02 10:50:49.137494+00');
INSERT INTO sat.submits VALUES ('tn_ihf74azutwn4eepe', 6, '2027-01-02 10:50:49.257751+00');
INSERT INTO sat.submits VALUES ('tn_ihf74azutwn4eepe', 7, '2027-01-02 10:50:49.290522+00');
INSERT INTO sat.submits VALUES ('tn_ihf74azutwn4eepe', 8, '2027-01-02 10:50:49.33639+00');
INSERT INTO sat.submits VALUES ('tn_ihf74azutwn4eepe', 9, '2027-01-02 10:51:08.335943+00');
INSERT INTO sat.submits VALUES ('tn_ihf74azutwn4eepe', 10, '2027-01-02 10:51:08.365261+00');
INSERT INTO sat.submits VALUES ('tn_ihf74azutwn4eepe', 11, '2027-01-02 10:51:08.368273+00');
INSERT INTO sat.tenants VALUES ('default', 'default', false, NULL, NULL, NULL, '12:00:00', NULL, '2027-01-02 10:50:48.581146+00', false);
INSERT INTO sat.tenants VALUES ('tn_ihf74azutwn4eepe', 'leeds', false, 2, 4, 60, '12:00:00', NULL, '2027-01-02 10:50:48.739046+00', false);
INSERT INTO sat.uptime VALUES (true, '1970-01-01 00:00:00+00');
INSERT INTO sat.waiting VALUES ('tn_ihf74azutwn4eepe', 'vehicle-routing', 5, '2027-01-02 10:51:08.367464+00', 'ds_xxyft34anca5v6pa');
INSERT INTO sat.webhooks VALUES ('wh_4cmr4ahoqqe2kypy', 'tn_ihf74azutwn4eepe', '{"url":"https://receiver.invalid/hook","events":["dataset.*"],"headers":{"X-Site":"leeds"}}', 'whsec_x4v6fcyb5ka4menpovyswwekulhdnuevjfjlyejyubnstfm72r6h', '2027-01-02 10:50:48.79726+00', NULL);
INSERT INTO sat.workers VALUES ('told', '1', '{employee-scheduling,vehicle-routing}', 1, false, '', false, '2027-01-02 10:50:49.361035+00', '2027-01-02 10:51:09.361035+00');
SELECT pg_catalog.setval('sat.audit_id_seq', 4, true);
SELECT pg_catalog.setval('sat.datasets_n_seq', 11, true);
SELECT pg_catalog.setval('sat.deliveries_n_seq', 9, true);
SELECT pg_catalog.setval('sat.goose_db_version_id_seq', 3, true);
SELECT pg_catalog.setval('sat.river_job_id_seq', 9, true);
SELECT pg_catalog.setval('sat.river_notification_id_seq', 1, false);
ALTER TABLE ONLY sat.api_keys
    ADD CONSTRAINT api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY sat.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sat.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sat.blobs
    ADD CONSTRAINT blobs_pkey PRIMARY KEY (dataset_id, kind);
ALTER TABLE ONLY sat.counters
    ADD CONSTRAINT counters_pkey PRIMARY KEY (name);
ALTER TABLE ONLY sat.dataset_tags
    ADD CONSTRAINT dataset_tags_pkey PRIMARY KEY (tenant_id, tag, model, status, purged, n) INCLUDE (dataset_id, signature);
ALTER TABLE ONLY sat.datasets
    ADD CONSTRAINT datasets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sat.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sat.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (dataset_id, seq);
ALTER TABLE ONLY sat.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sat.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (tenant_id, key);
ALTER TABLE ONLY sat.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (dataset_id);
ALTER TABLE ONLY sat.leases
    ADD CONSTRAINT leases_token_key UNIQUE (token);
ALTER TABLE ONLY sat.log_lines
    ADD CONSTRAINT log_lines_pkey PRIMARY KEY (dataset_id, epoch, n);
ALTER TABLE ONLY sat.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (tenant_id, subject);
ALTER TABLE ONLY sat.profiles
    ADD CONSTRAINT profiles_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sat.profiles
    ADD CONSTRAINT profiles_tenant_id_model_name_key UNIQUE (tenant_id, model, name);
ALTER TABLE ONLY sat.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sat.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);
ALTER TABLE ONLY sat.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);
ALTER TABLE ONLY sat.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sat.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY sat.schema_info
    ADD CONSTRAINT schema_info_pkey PRIMARY KEY (single);
ALTER TABLE ONLY sat.submits
    ADD CONSTRAINT submits_pkey PRIMARY KEY (tenant_id, n);
ALTER TABLE ONLY sat.tenants
    ADD CONSTRAINT tenants_name_key UNIQUE (name);
ALTER TABLE ONLY sat.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sat.uptime
    ADD CONSTRAINT uptime_pkey PRIMARY KEY (single);
ALTER TABLE ONLY sat.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sat.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX api_keys_by_tenant ON sat.api_keys USING btree (tenant_id, created_at);
CREATE INDEX audit_by_tenant ON sat.audit USING btree (tenant_id, id);
CREATE INDEX datasets_by_name ON sat.datasets USING btree (name, tenant_id, n);
CREATE INDEX datasets_listing ON sat.datasets USING btree (tenant_id, model, status, purged, n) INCLUDE (id);
CREATE INDEX datasets_retained ON sat.datasets USING btree (tenant_id, final_at) WHERE ((final_at IS NOT NULL) AND ((NOT purged) OR (erase_at IS NOT NULL)));
CREATE INDEX datasets_to_erase ON sat.datasets USING btree (erase_at) WHERE (erase_at IS NOT NULL);
CREATE INDEX deliveries_by_age ON sat.deliveries USING btree (created_at);
CREATE INDEX deliveries_by_tenant ON sat.deliveries USING btree (tenant_id, n);
CREATE INDEX deliveries_by_webhook ON sat.deliveries USING btree (webhook_id, n);
CREATE INDEX deliveries_due ON sat.deliveries USING btree (next_at) WHERE (next_at IS NOT NULL);
CREATE INDEX idempotency_keys_expiry ON sat.idempotency_keys USING btree (expires_at);
CREATE INDEX leases_by_tenant ON sat.leases USING btree (tenant_id);
CREATE INDEX leases_by_worker ON sat.leases USING btree (worker_id);
CREATE INDEX members_by_subject ON sat.members USING btree (subject);
CREATE INDEX river_job_args_index ON sat.river_job USING gin (args);
CREATE INDEX river_job_kind ON sat.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON sat.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON sat.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON sat.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON sat.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND sat.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON sat.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON sat.river_notification USING btree (topic, id);
CREATE UNIQUE INDEX waiting_order ON sat.waiting USING btree (tenant_id, model, priority DESC, since, dataset_id);
CREATE INDEX webhooks_by_tenant ON sat.webhooks USING btree (tenant_id, created_at);
ALTER TABLE ONLY sat.api_keys
    ADD CONSTRAINT api_keys_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES sat.tenants(id);
ALTER TABLE ONLY sat.blobs
    ADD CONSTRAINT blobs_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES sat.datasets(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY sat.dataset_tags
    ADD CONSTRAINT dataset_tags_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES sat.datasets(id);
ALTER TABLE ONLY sat.datasets
    ADD CONSTRAINT datasets_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES sat.tenants(id);
ALTER TABLE ONLY sat.deliveries
    ADD CONSTRAINT deliveries_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES sat.webhooks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sat.events
    ADD CONSTRAINT events_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES sat.datasets(id);
ALTER TABLE ONLY sat.idempotency_keys
    ADD CONSTRAINT idempotency_keys_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES sat.datasets(id) DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY sat.leases
    ADD CONSTRAINT leases_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES sat.datasets(id);
ALTER TABLE ONLY sat.log_lines
    ADD CONSTRAINT log_lines_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES sat.datasets(id);
ALTER TABLE ONLY sat.members
    ADD CONSTRAINT members_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES sat.tenants(id);
ALTER TABLE ONLY sat.profiles
    ADD CONSTRAINT profiles_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES sat.tenants(id);
ALTER TABLE ONLY sat.waiting
    ADD CONSTRAINT waiting_dataset_id_fkey FOREIGN KEY (dataset_id) REFERENCES sat.datasets(id);
ALTER TABLE ONLY sat.webhooks
    ADD CONSTRAINT webhooks_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES sat.tenants(id);
