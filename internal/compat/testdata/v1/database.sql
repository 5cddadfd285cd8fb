SET check_function_bodies = false;
SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION public.answers_to(problem bigint) RETURNS TABLE(method text, goal text, solutions numeric, digest numeric)
    LANGUAGE sql STABLE ROWS 10
    AS $$
    WITH RECURSIVE answer AS (
        (SELECT j.method, j.goal, j.solutions, j.digest FROM jobs j
         WHERE j.problem_id = problem AND j.solutions IS NOT NULL
         ORDER BY 1, 2, 3, 4 LIMIT 1)
        UNION ALL
        SELECT next.* FROM answer a, LATERAL (
            SELECT j.method, j.goal, j.solutions, j.digest FROM jobs j
            WHERE j.problem_id = problem AND j.solutions IS NOT NULL
              AND (j.method, j.goal, j.solutions, j.digest) > (a.method, a.goal, a.solutions, a.digest)
            ORDER BY 1, 2, 3, 4 LIMIT 1) next
    )
    SELECT * FROM answer
$$;
CREATE FUNCTION public.checked_answers_to(problem bigint) RETURNS TABLE(method text, goal text, solutions numeric, digest numeric, verdict text)
    LANGUAGE sql STABLE ROWS 10
    AS $$
    WITH answer AS (
        SELECT a.*, counts_agree(a.goal, a.solutions, 'count', p.published) AS as_published
        FROM problems p, answers_to(problem) a WHERE p.id = problem
    )
    SELECT a.method, a.goal, a.solutions, a.digest, CASE
        WHEN NOT a.as_published THEN 'disputed'
        WHEN EXISTS (
            SELECT FROM answer b WHERE b.as_published IS NOT false
            AND (NOT counts_agree(a.goal, a.solutions, b.goal, b.solutions)
                 OR (a.goal = 'all' AND b.goal = 'all' AND a.digest <> b.digest))) THEN 'disputed'
        WHEN a.as_published THEN 'published'
        WHEN EXISTS (
            SELECT FROM answer b WHERE b.method <> a.method
            AND (a.goal = 'first' OR b.goal <> 'first' OR b.solutions = 0)) THEN 'agreed'
        ELSE 'unchecked' END
    FROM answer a
$$;
CREATE FUNCTION public.counts_agree(goal_a text, a numeric, goal_b text, b numeric) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE WHEN 'first' IN (goal_a, goal_b) THEN (a > 0) = (b > 0) ELSE a = b END
$$;
CREATE TABLE public.jobs (
    id bigint NOT NULL,
    batch_id bigint NOT NULL,
    problem_id bigint NOT NULL,
    board text NOT NULL,
    method text NOT NULL,
    goal text NOT NULL,
    repeat integer NOT NULL,
    solution_limit bigint,
    seed bigint,
    first_unit bigint,
    last_unit bigint,
    timeout_seconds double precision,
    repeats integer DEFAULT 1 NOT NULL,
    partial boolean NOT NULL,
    recount_of bigint,
    shards integer NOT NULL,
    cost double precision NOT NULL,
    state text DEFAULT 'open'::text NOT NULL,
    cause text DEFAULT ''::text NOT NULL,
    shards_done integer DEFAULT 0 NOT NULL,
    cost_done double precision DEFAULT 0 NOT NULL,
    subtotal numeric DEFAULT 0 NOT NULL,
    cut_short boolean DEFAULT false NOT NULL,
    solutions numeric GENERATED ALWAYS AS (
CASE
    WHEN ((state = 'done'::text) AND (NOT partial) AND (NOT cut_short)) THEN subtotal
    ELSE NULL::numeric
END) STORED,
    digest numeric DEFAULT 0 NOT NULL,
    mismatches integer DEFAULT 0 NOT NULL,
    turn_shards_left integer,
    unturned numeric DEFAULT 0 NOT NULL,
    unique_solutions numeric GENERATED ALWAYS AS (
CASE
    WHEN ((state = 'done'::text) AND (turn_shards_left = 0)) THEN
    CASE
        WHEN (subtotal = (1)::numeric) THEN (1)::numeric
        WHEN (((subtotal + unturned) % (8)::numeric) = (0)::numeric) THEN div((subtotal + unturned), (8)::numeric)
        ELSE NULL::numeric
    END
    ELSE NULL::numeric
END) STORED,
    examined numeric,
    cpu_seconds double precision DEFAULT 0 NOT NULL,
    wall_seconds double precision DEFAULT 0 NOT NULL,
    loops integer DEFAULT 1 NOT NULL,
    phases jsonb,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    worker_id bigint,
    environment_id bigint,
    kernel text,
    mixed boolean DEFAULT false NOT NULL,
    beside integer DEFAULT 0 NOT NULL,
    CONSTRAINT jobs_goal_check CHECK ((goal = ANY (ARRAY['count'::text, 'all'::text, 'first'::text]))),
    CONSTRAINT jobs_state_check CHECK ((state = ANY (ARRAY['open'::text, 'done'::text, 'timeout'::text, 'skipped'::text, 'cancelled'::text, 'failed'::text])))
);
CREATE FUNCTION public.refuted(j public.jobs) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$
    SELECT j.mismatches > 0
        OR (j.state = 'done' AND j.turn_shards_left IS NOT NULL AND j.unique_solutions IS NULL)
        OR EXISTS (SELECT FROM jobs r WHERE r.recount_of = j.id AND r.mismatches > 0)
$$;
CREATE TABLE public.batches (
    id bigint NOT NULL,
    state text DEFAULT 'running'::text NOT NULL,
    spec jsonb,
    label text NOT NULL,
    key text,
    priority integer NOT NULL,
    shared_pool text,
    pool text GENERATED ALWAYS AS (COALESCE(shared_pool, ('run:'::text || (id)::text))) STORED,
    methods text[] NOT NULL,
    min_n integer NOT NULL,
    max_n integer NOT NULL,
    exclusive boolean NOT NULL,
    jobs integer NOT NULL,
    shards bigint NOT NULL,
    shards_done bigint DEFAULT 0 NOT NULL,
    cost double precision NOT NULL,
    recent_seconds double precision DEFAULT 0 NOT NULL,
    recent_shards double precision DEFAULT 0 NOT NULL,
    recent_at timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    opened_at timestamp with time zone DEFAULT now() NOT NULL,
    ended_at timestamp with time zone,
    CONSTRAINT batches_state_check CHECK ((state = ANY (ARRAY['running'::text, 'paused'::text, 'done'::text, 'cancelled'::text, 'failed'::text])))
);
ALTER TABLE public.batches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.batches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.environments (
    id bigint NOT NULL,
    cpu text NOT NULL,
    cores integer NOT NULL,
    os text NOT NULL,
    build text NOT NULL,
    go_version text NOT NULL
);
ALTER TABLE public.environments ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.environments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.installation (
    only_row boolean DEFAULT true NOT NULL,
    id text DEFAULT "left"(md5((gen_random_uuid())::text), 12) NOT NULL,
    oldest_compatible bigint NOT NULL,
    CONSTRAINT installation_only_row_check CHECK (only_row)
);
ALTER TABLE public.jobs ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.problems (
    id bigint NOT NULL,
    fingerprint bytea NOT NULL,
    n integer NOT NULL,
    queens integer[] NOT NULL,
    blocked integer[] NOT NULL,
    empty boolean GENERATED ALWAYS AS (((cardinality(queens) + cardinality(blocked)) = 0)) STORED,
    published numeric
);
ALTER TABLE public.problems ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.problems_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.processes (
    id bigint NOT NULL,
    role text NOT NULL,
    host text NOT NULL,
    pid integer NOT NULL,
    environment_id bigint NOT NULL,
    pool text NOT NULL,
    methods text[] NOT NULL,
    slots integer NOT NULL,
    kernel text NOT NULL,
    solving integer DEFAULT 0 NOT NULL,
    idle_since timestamp with time zone,
    trouble text DEFAULT ''::text NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL,
    alive_until timestamp with time zone NOT NULL,
    silent_since timestamp with time zone,
    gone boolean DEFAULT false NOT NULL,
    CONSTRAINT processes_role_check CHECK ((role = ANY (ARRAY['scheduler'::text, 'worker'::text])))
);
ALTER TABLE public.processes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.processes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.queens_migrations (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.queens_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.queens_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE VIEW public.results AS
 SELECT j.id AS job,
    j.batch_id AS batch,
    b.label,
    b.created_at AS submitted_at,
    j.problem_id AS problem,
    p.n,
    NULLIF(j.board, ''::text) AS board,
    j.method,
    j.goal,
    j.repeat,
    j.seed,
    j.solution_limit,
    j.first_unit,
    j.last_unit,
    j.state,
    NULLIF(j.cause, ''::text) AS cause,
    j.solutions,
        CASE
            WHEN ((j.solutions IS NULL) AND (j.shards_done > 0)) THEN j.subtotal
            ELSE NULL::numeric
        END AS subtotal,
    j.unique_solutions,
        CASE
            WHEN public.refuted(j.*) THEN 'disputed'::text
            ELSE COALESCE(c.verdict, 'unchecked'::text)
        END AS checked,
    j.examined,
    j.recount_of,
    j.finished_at
   FROM (((public.jobs j
     JOIN public.batches b ON ((b.id = j.batch_id)))
     JOIN public.problems p ON ((p.id = j.problem_id)))
     LEFT JOIN ( SELECT q.id AS problem_id,
            a.method,
            a.goal,
            a.solutions,
            a.digest,
            a.verdict
           FROM public.problems q,
            LATERAL public.checked_answers_to(q.id) a(method, goal, solutions, digest, verdict)
         OFFSET 0) c ON (((c.problem_id = j.problem_id) AND (c.method = j.method) AND (c.goal = j.goal) AND (c.solutions = j.solutions) AND (c.digest = j.digest))));
CREATE TABLE public.schedules (
    id bigint NOT NULL,
    cron text NOT NULL,
    spec jsonb NOT NULL,
    next_at timestamp with time zone NOT NULL,
    last_batch bigint,
    error text DEFAULT ''::text NOT NULL
);
ALTER TABLE public.schedules ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.schedules_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.shards (
    job_id bigint NOT NULL,
    number integer NOT NULL,
    dispatch integer DEFAULT 0 NOT NULL,
    first_unit bigint NOT NULL,
    last_unit bigint NOT NULL,
    cost double precision NOT NULL,
    turn text,
    recounts integer,
    state text DEFAULT 'waiting'::text NOT NULL,
    queued_at timestamp with time zone,
    started_at timestamp with time zone,
    lease_until timestamp with time zone,
    worker_id bigint,
    lost_with bigint[],
    alone boolean,
    fatal_to bigint[],
    errors integer,
    subtotal numeric,
    cpu_seconds double precision,
    wall_seconds double precision,
    kernel text,
    beside integer,
    CONSTRAINT shards_state_check CHECK ((state = ANY (ARRAY['waiting'::text, 'queued'::text, 'running'::text, 'done'::text])))
);
CREATE TABLE public.solution_blocks (
    job_id bigint NOT NULL,
    shard integer NOT NULL,
    dispatch integer NOT NULL,
    number integer NOT NULL,
    boards integer NOT NULL,
    width smallint NOT NULL,
    packed bytea NOT NULL
);
ALTER TABLE ONLY public.solution_blocks ALTER COLUMN packed SET STORAGE EXTERNAL;
CREATE VIEW public.solutions AS
 SELECT k.job_id AS job,
    k.batch_id AS batch,
    p.n,
    k.board,
    k.method,
    ((k.earlier + one.place) + 1) AS number,
    ARRAY( SELECT (((
                CASE
                    WHEN (k.width > 3) THEN (get_byte(one.bytes, (last.last - 3)) << 24)
                    ELSE 0
                END |
                CASE
                    WHEN (k.width > 2) THEN (get_byte(one.bytes, (last.last - 2)) << 16)
                    ELSE 0
                END) |
                CASE
                    WHEN (k.width > 1) THEN (get_byte(one.bytes, (last.last - 1)) << 8)
                    ELSE 0
                END) | get_byte(one.bytes, last.last))
           FROM generate_series((k.width - 1), ((p.n * k.width) - 1), (k.width)::integer) last(last)
          ORDER BY last.last) AS columns
   FROM (( SELECT j.batch_id,
            j.id AS job_id,
            j.problem_id,
            NULLIF(j.board, ''::text) AS board,
            j.method,
            b.boards,
            b.width,
            b.packed,
            (sum(b.boards) OVER (PARTITION BY j.id, j.batch_id, NULLIF(j.board, ''::text), j.method ORDER BY s.first_unit, b.number) - b.boards) AS earlier
           FROM ((public.solution_blocks b
             JOIN public.shards s ON (((s.job_id = b.job_id) AND (s.number = b.shard))))
             JOIN public.jobs j ON ((j.id = b.job_id)))) k
     JOIN public.problems p ON ((p.id = k.problem_id))),
    LATERAL ( SELECT place.place,
            SUBSTRING(k.packed FROM (((place.place * p.n) * k.width) + 1) FOR (p.n * k.width)) AS bytes
           FROM generate_series(0, (k.boards - 1)) place(place)
         OFFSET 0) one;
CREATE VIEW public.timings AS
 SELECT j.id AS job,
    j.batch_id AS batch,
    b.label,
    j.finished_at,
    j.problem_id AS problem,
    p.n,
    NULLIF(j.board, ''::text) AS board,
    j.method,
    j.goal,
    j.repeat,
    j.seed,
    j.solution_limit,
    j.first_unit,
    j.last_unit,
    (j.state = 'timeout'::text) AS timed_out,
    j.timeout_seconds,
        CASE
            WHEN (j.state = 'done'::text) THEN j.cpu_seconds
            ELSE NULL::double precision
        END AS cpu_seconds,
        CASE
            WHEN (j.state = 'done'::text) THEN j.wall_seconds
            ELSE NULL::double precision
        END AS wall_seconds,
        CASE
            WHEN (j.state = 'done'::text) THEN j.phases
            ELSE NULL::jsonb
        END AS phases,
    j.loops,
    j.shards,
    j.beside,
    w.host,
    e.cpu,
    e.cores,
    e.os,
    j.kernel,
    e.build,
    e.go_version,
    j.repeats
   FROM ((((public.jobs j
     JOIN public.batches b ON ((b.id = j.batch_id)))
     JOIN public.problems p ON ((p.id = j.problem_id)))
     LEFT JOIN public.processes w ON ((w.id = j.worker_id)))
     LEFT JOIN public.environments e ON ((e.id = j.environment_id)))
  WHERE ((j.state = ANY (ARRAY['done'::text, 'timeout'::text])) AND (NOT j.mixed) AND (j.recount_of IS NULL));
INSERT INTO public.batches OVERRIDING SYSTEM VALUE VALUES
	(12, 'cancelled', '{"n": "7", "pool": "idle", "repeat": 1, "methods": ["bitboard"]}', '', NULL, 0, 'idle', DEFAULT, '{bitboard}', 7, 7, false, 1, 1, 0, 2.239632317873209e-06, 0, 0, '2026-12-26 08:57:16.089309+00', '2026-12-26 08:57:16.089309+00', '2026-12-26 08:57:16.089309+00', '2026-12-26 08:57:16.122978+00'),
	(8, 'done', '{"n": "20-21", "repeat": 1, "methods": ["backtrack"], "timeout": "20ms"}', '', NULL, 0, NULL, DEFAULT, '{backtrack}', 20, 21, false, 2, 2, 0, 0.04, 0.052592502, 0, '2026-12-26 08:57:14.333454+00', '2026-12-26 08:57:13.963618+00', '2026-12-26 08:57:13.963618+00', '2026-12-26 08:57:14.333454+00'),
	(3, 'done', '{"n": "6", "goal": "all", "repeat": 1, "unique": true, "methods": ["bitboard,propagate"]}', '', NULL, 0, NULL, DEFAULT, '{bitboard,propagate}', 6, 6, false, 2, 2, 2, 1.8989698661108504e-05, 0.00041111067976609006, 1.9993460139421637, '2026-12-26 08:57:12.40073+00', '2026-12-26 08:57:12.098846+00', '2026-12-26 08:57:12.098846+00', '2026-12-26 08:57:12.40073+00'),
	(4, 'done', '{"n": "8", "goal": "all", "limit": 3, "repeat": 1, "methods": ["backtrack"]}', '', NULL, 0, NULL, DEFAULT, '{backtrack}', 8, 8, false, 1, 1, 1, 1.1980605952799997e-05, 9.7504e-05, 1, '2026-12-26 08:57:12.706286+00', '2026-12-26 08:57:12.465524+00', '2026-12-26 08:57:12.465524+00', '2026-12-26 08:57:12.706286+00'),
	(9, 'done', '{"n": "15", "units": "500-899", "repeat": 1, "methods": ["colour"]}', '', NULL, 0, NULL, DEFAULT, '{colour}', 15, 15, false, 1, 1, 1, 0.003696874593833598, 0.014165268, 1, '2026-12-26 08:57:14.773265+00', '2026-12-26 08:57:14.419504+00', '2026-12-26 08:57:14.419504+00', '2026-12-26 08:57:14.773265+00'),
	(1, 'done', '{"n": "6", "key": "first", "label": "before", "repeat": 6, "methods": ["backtrack,permute"], "priority": 5, "exclusive": true}', 'before', 'first', 5, NULL, DEFAULT, '{backtrack,permute}', 6, 6, true, 12, 12, 12, 0.00017727274644434014, 0.34804190215747494, 11.971207364389274, '2026-12-26 08:57:11.589661+00', '2026-12-26 08:57:11.021086+00', '2026-12-26 08:57:11.021086+00', '2026-12-26 08:57:11.589661+00'),
	(14, 'done', '{"n": "5", "key": "schedule 1 at 2026-12-26T08:57:21Z", "label": "yearly", "repeat": 1, "methods": ["bitboard"]}', 'yearly', 'schedule 1 at 2026-12-26T08:57:21Z', 0, 'default', DEFAULT, '{bitboard}', 5, 5, false, 1, 1, 1, 3.122900644379208e-07, 1.9028e-05, 1, '2026-12-26 08:57:22.258684+00', '2026-12-26 08:57:22.167781+00', '2026-12-26 08:57:22.167781+00', '2026-12-26 08:57:22.258684+00'),
	(5, 'done', '{"n": "3,260", "goal": "first", "seed": 42, "repeat": 1, "methods": ["construct,minconflicts"]}', '', NULL, 0, NULL, DEFAULT, '{construct,minconflicts}', 3, 260, false, 4, 4, 4, 7.023899999999999e-05, 0.00024293948705136393, 3.999169140483148, '2026-12-26 08:57:13.098318+00', '2026-12-26 08:57:12.795765+00', '2026-12-26 08:57:12.795765+00', '2026-12-26 08:57:13.098318+00'),
	(6, 'done', '{"goal": "all", "boards": [{"name": "nauck.txt", "text": "# Nauck''s puzzle of 1850, which has two solutions\n. . . . . . . .\n. . . . . . . .\n. . . . . . . .\n. . . Q . . . .\n. Q . . . . . .\n. . . . . . . .\n. . . . . . . .\n. . . . . . . .\n"}], "repeat": 1, "methods": ["propagate"]}', '', NULL, 0, NULL, DEFAULT, '{propagate}', 8, 8, false, 1, 1, 1, 1.0271040000000002e-05, 0.000116182, 1, '2026-12-26 08:57:13.494052+00', '2026-12-26 08:57:13.19149+00', '2026-12-26 08:57:13.19149+00', '2026-12-26 08:57:13.494052+00'),
	(2, 'done', '{"n": "6", "label": "after", "repeat": 6, "methods": ["backtrack"]}', 'after', NULL, 0, NULL, DEFAULT, '{backtrack}', 6, 6, false, 6, 6, 6, 9.291274644434013e-05, 0.2571961640629817, 5.994202211584237, '2026-12-26 08:57:12.024166+00', '2026-12-26 08:57:11.653334+00', '2026-12-26 08:57:11.653334+00', '2026-12-26 08:57:12.024166+00'),
	(7, 'done', '{"n": "8", "queens": "1,1", "repeat": 1, "blocked": "2,5", "methods": ["bitboard"]}', '', NULL, 0, NULL, DEFAULT, '{bitboard}', 8, 8, false, 1, 1, 1, 0, 2.2023e-05, 1, '2026-12-26 08:57:13.882838+00', '2026-12-26 08:57:13.571066+00', '2026-12-26 08:57:13.571066+00', '2026-12-26 08:57:13.882838+00'),
	(10, 'done', '{"n": "17", "repeat": 1, "unique": true, "methods": ["colour"]}', '', NULL, 0, NULL, DEFAULT, '{colour}', 17, 17, false, 1, 5, 5, 0.2425446169306852, 0.7129382186998587, 4.989701381205624, '2026-12-26 08:57:15.551857+00', '2026-12-26 08:57:14.865392+00', '2026-12-26 08:57:14.865392+00', '2026-12-26 08:57:15.551857+00'),
	(11, 'done', NULL, 'recount of job 31', NULL, 0, NULL, DEFAULT, '{colour}', 17, 17, false, 1, 2, 2, 0.09690813722943495, 0.1856355904671299, 1.9998125842311965, '2026-12-26 08:57:16.030284+00', '2026-12-26 08:57:15.642867+00', '2026-12-26 08:57:15.642867+00', '2026-12-26 08:57:16.030284+00'),
	(13, 'paused', '{"n": "18", "repeat": 1, "methods": ["colour"]}', '', NULL, 0, NULL, DEFAULT, '{colour}', 18, 18, false, 1, 19, 10, 0.9627269121806519, 5.043292840268649, 9.623299934874087, '2026-12-26 08:57:21.627069+00', '2026-12-26 08:57:16.16684+00', '2026-12-26 08:57:16.16684+00', NULL);
INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES
	(1, 'AMD EPYC (family 25 model 17)', 2, 'linux/amd64', 'c67bcb2d864b', 'go1.26.8');
INSERT INTO public.installation VALUES
	(true, '8171b35e6e54', 1);
INSERT INTO public.jobs VALUES
	(2, 1, 1, '', 'permute', 'count', 1, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.4060000000000003e-05, 'done', '', 1, 1.4060000000000003e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 720, 1.5000192477876106e-05, 2.890991150442478e-05, 452, '{"check": 0.000003011237707449423, "generate": 0.00001198895477042668}', '2026-12-26 08:57:11.225813+00', '2026-12-26 08:57:11.252259+00', 1, 1, NULL, false, 0),
	(1, 1, 1, '', 'backtrack', 'count', 1, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 3.5601439638476436e-06, 7.4469657843770165e-06, 1549, NULL, '2026-12-26 08:57:11.246804+00', '2026-12-26 08:57:11.268488+00', 1, 1, NULL, false, 0),
	(4, 1, 1, '', 'permute', 'count', 2, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.4060000000000003e-05, 'done', '', 1, 1.4060000000000003e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 720, 1.9068894601542413e-05, 0.00011248970694087403, 389, '{"check": 0.0000011279591734347941, "generate": 0.000017940935428107618}', '2026-12-26 08:57:11.267978+00', '2026-12-26 08:57:11.328451+00', 1, 1, NULL, false, 0),
	(3, 1, 1, '', 'backtrack', 'count', 2, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 5.952163212435233e-06, 2.073860017271157e-05, 1158, NULL, '2026-12-26 08:57:11.327077+00', '2026-12-26 08:57:11.356794+00', 1, 1, NULL, false, 0),
	(6, 1, 1, '', 'permute', 'count', 3, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.4060000000000003e-05, 'done', '', 1, 1.4060000000000003e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 720, 1.3566715399610135e-05, 4.2153793372319685e-05, 513, '{"check": 0.000010051545358570432, "generate": 0.0000035151700410397024}', '2026-12-26 08:57:11.359344+00', '2026-12-26 08:57:11.41492+00', 1, 1, NULL, false, 0),
	(5, 1, 1, '', 'backtrack', 'count', 3, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 3.435622969187675e-06, 6.897338935574229e-06, 1785, NULL, '2026-12-26 08:57:11.383485+00', '2026-12-26 08:57:11.402602+00', 1, 1, NULL, false, 0),
	(8, 1, 1, '', 'permute', 'count', 4, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.4060000000000003e-05, 'done', '', 1, 1.4060000000000003e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 720, 1.1723646271510516e-05, 2.8802313575525812e-05, 523, '{"check": 0.0000015816993439914223, "generate": 0.000010141946927519095}', '2026-12-26 08:57:11.438789+00', '2026-12-26 08:57:11.456961+00', 1, 1, NULL, false, 0),
	(7, 1, 1, '', 'backtrack', 'count', 4, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 3.363380428488709e-06, 5.796734221192819e-06, 1727, NULL, '2026-12-26 08:57:11.454258+00', '2026-12-26 08:57:11.470294+00', 1, 1, NULL, false, 0),
	(10, 1, 1, '', 'permute', 'count', 5, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.4060000000000003e-05, 'done', '', 1, 1.4060000000000003e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 720, 1.1687303675048356e-05, 3.237609864603481e-05, 517, '{"check": 0.00000869660508319536, "generate": 0.0000029906985918529966}', '2026-12-26 08:57:11.478805+00', '2026-12-26 08:57:11.505105+00', 1, 1, NULL, false, 0),
	(9, 1, 1, '', 'backtrack', 'count', 5, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 3.5801531986531987e-06, 1.4644267115600449e-05, 1782, NULL, '2026-12-26 08:57:11.491495+00', '2026-12-26 08:57:11.524476+00', 1, 1, NULL, false, 0),
	(12, 1, 1, '', 'permute', 'count', 6, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.4060000000000003e-05, 'done', '', 1, 1.4060000000000003e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 720, 1.3022483460559797e-05, 2.9398160305343512e-05, 393, '{"check": 0.0000018127192798371226, "generate": 0.000011209764180722674}', '2026-12-26 08:57:11.523429+00', '2026-12-26 08:57:11.535066+00', 1, 1, NULL, false, 0),
	(11, 1, 1, '', 'backtrack', 'count', 6, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 3.4810886001181333e-06, 1.2675245717660957e-05, 1693, NULL, '2026-12-26 08:57:11.557893+00', '2026-12-26 08:57:11.588706+00', 1, 1, NULL, false, 0),
	(14, 2, 1, '', 'backtrack', 'count', 2, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 5.124384161752316e-06, 1.6014429654591405e-05, 1187, NULL, '2026-12-26 08:57:11.862579+00', '2026-12-26 08:57:11.896732+00', 4, 1, NULL, false, 1),
	(13, 2, 1, '', 'backtrack', 'count', 1, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 5.645822299651567e-06, 3.326184146341464e-05, 1148, NULL, '2026-12-26 08:57:11.871818+00', '2026-12-26 08:57:11.922537+00', 4, 1, NULL, false, 1),
	(15, 2, 1, '', 'backtrack', 'count', 3, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 6.5015563442768415e-06, 3.132544188110026e-05, 1127, NULL, '2026-12-26 08:57:11.904099+00', '2026-12-26 08:57:11.946954+00', 4, 1, NULL, false, 1),
	(16, 2, 1, '', 'backtrack', 'count', 4, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 5.929610538373425e-06, 2.3625491408934708e-05, 873, NULL, '2026-12-26 08:57:11.930041+00', '2026-12-26 08:57:11.967845+00', 4, 1, NULL, false, 1),
	(17, 2, 1, '', 'backtrack', 'count', 5, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 5.875420749279539e-06, 1.9688686839577328e-05, 1041, NULL, '2026-12-26 08:57:11.955919+00', '2026-12-26 08:57:11.994508+00', 4, 1, NULL, false, 1),
	(18, 2, 1, '', 'backtrack', 'count', 6, NULL, NULL, NULL, NULL, NULL, 6, false, NULL, 1, 1.5485457740723355e-05, 'done', '', 1, 1.5485457740723355e-05, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 894, 6.547554170661552e-06, 3.107185043144775e-05, 1043, NULL, '2026-12-26 08:57:11.969992+00', '2026-12-26 08:57:12.023307+00', 4, 1, NULL, false, 1),
	(23, 5, 5, '', 'minconflicts', 'first', 1, NULL, 42, NULL, NULL, NULL, 1, false, NULL, 1, 1.545e-05, 'done', '', 1, 1.545e-05, 0, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 6.861e-06, 4.627e-06, 1, NULL, '2026-12-26 08:57:13.062821+00', '2026-12-26 08:57:13.062845+00', 10, 1, NULL, false, 0),
	(22, 5, 5, '', 'construct', 'first', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 9e-09, 'done', '', 1, 9e-09, 0, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 6.77e-06, 4.877e-06, 1, NULL, '2026-12-26 08:57:13.058512+00', '2026-12-26 08:57:13.058536+00', 10, 1, NULL, false, 0),
	(19, 3, 1, '', 'bitboard', 'all', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 2.322818661108503e-06, 'done', '', 1, 2.322818661108503e-06, 4, false, DEFAULT, 5572140817751729686, 0, 0, 4, DEFAULT, NULL, 8.482e-06, 6.689e-06, 1, NULL, '2026-12-26 08:57:12.384748+00', '2026-12-26 08:57:12.384771+00', 5, 1, NULL, false, 0),
	(20, 3, 1, '', 'propagate', 'all', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 1.666688e-05, 'done', '', 1, 1.666688e-05, 4, false, DEFAULT, 5572140817751729686, 0, 0, 4, DEFAULT, 98, 8.1911e-05, 7.9438e-05, 1, NULL, '2026-12-26 08:57:12.343007+00', '2026-12-26 08:57:12.343108+00', 5, 1, NULL, false, 0),
	(21, 4, 4, '', 'backtrack', 'all', 1, 3, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 1.1980605952799997e-05, 'done', '', 1, 1.1980605952799997e-05, 3, true, DEFAULT, 7183043531554184006, 0, NULL, 0, DEFAULT, 1340, 4.9363e-05, 7.1826e-05, 1, NULL, '2026-12-26 08:57:12.693054+00', '2026-12-26 08:57:12.693152+00', 7, 1, NULL, false, 0),
	(25, 5, 6, '', 'minconflicts', 'first', 1, NULL, 42, NULL, NULL, NULL, 1, false, NULL, 1, 5.4e-05, 'done', '', 1, 5.4e-05, 1, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, 994, 5.7936e-05, 0.000139817, 1, NULL, '2026-12-26 08:57:13.075765+00', '2026-12-26 08:57:13.075926+00', 10, 1, NULL, false, 0),
	(24, 5, 6, '', 'construct', 'first', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 7.8e-07, 'done', '', 1, 7.8e-07, 1, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 9.534e-06, 6.91e-06, 1, NULL, '2026-12-26 08:57:13.076912+00', '2026-12-26 08:57:13.076946+00', 10, 1, NULL, false, 0),
	(26, 6, 7, 'nauck.txt', 'propagate', 'all', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 1.0271040000000002e-05, 'done', '', 1, 1.0271040000000002e-05, 2, false, DEFAULT, 12947495412100365373, 0, NULL, 0, DEFAULT, 28, 7.8486e-05, 9.486e-05, 1, NULL, '2026-12-26 08:57:13.487089+00', '2026-12-26 08:57:13.487205+00', 11, 1, NULL, false, 0),
	(27, 7, 8, 'queens 1,1 blocked 2,5', 'bitboard', 'count', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 0, 'done', '', 1, 0, 3, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 9.704e-06, 8.082e-06, 1, NULL, '2026-12-26 08:57:13.869633+00', '2026-12-26 08:57:13.869655+00', 14, 1, NULL, false, 0),
	(28, 8, 9, '', 'backtrack', 'count', 1, NULL, NULL, NULL, NULL, 0.02, 1, false, NULL, 1, 738209.7711908219, 'timeout', '', 0, 0, 0, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0.020701893, 0.052571431, 1, NULL, '2026-12-26 08:57:14.27451+00', '2026-12-26 08:57:14.327103+00', 16, 1, NULL, false, 0),
	(29, 8, 10, '', 'backtrack', 'count', 1, NULL, NULL, NULL, NULL, 0.02, 1, false, NULL, 1, 6726250.187916418, 'skipped', 'backtrack timed out at N = 20', 0, 0, 0, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, NULL, false, 0),
	(30, 9, 11, '', 'colour', 'count', 1, NULL, NULL, 500, 899, NULL, 1, true, NULL, 1, 0.003696874593833598, 'done', '', 1, 0.003696874593833598, 635312, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0.004549522, 0.014131659, 1, NULL, '2026-12-26 08:57:14.744226+00', '2026-12-26 08:57:14.758391+00', 17, 1, 'vbmi2', false, 0),
	(31, 10, 12, '', 'colour', 'count', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 5, 0.2425446169306852, 'done', '', 5, 0.2425446169306852, 95815104, false, DEFAULT, 0, 0, 0, 8408, DEFAULT, NULL, 0.206288951, 0.698864382, 1, NULL, '2026-12-26 08:57:15.154031+00', '2026-12-26 08:57:15.54525+00', 20, 1, 'vbmi2', false, 1),
	(32, 11, 12, '', 'colour', 'count', 1, NULL, NULL, NULL, NULL, NULL, 1, true, 31, 2, 0.09690813722943495, 'done', '', 2, 0.09690813722943495, 34483416, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0.072703837, 0.185557907, 1, NULL, '2026-12-26 08:57:15.914539+00', '2026-12-26 08:57:16.02644+00', 21, 1, 'avx2', false, 1),
	(33, 12, 13, '', 'bitboard', 'count', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 2.239632317873209e-06, 'cancelled', '', 0, 0, 0, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0, 0, 1, NULL, NULL, NULL, NULL, NULL, NULL, false, 0),
	(34, 13, 14, '', 'colour', 'count', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 19, 0.9627269121806519, 'open', '', 10, 0.5663644978911466, 390241540, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 2.245525834, 5.243491338, 1, NULL, '2026-12-26 08:57:16.340626+00', '2026-12-26 08:57:21.624817+00', 23, 1, 'portable', false, 0),
	(35, 14, 15, '', 'bitboard', 'count', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 3.122900644379208e-07, 'done', '', 1, 3.122900644379208e-07, 10, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 6.059e-06, 4.247e-06, 1, NULL, '2026-12-26 08:57:22.241768+00', '2026-12-26 08:57:22.241787+00', 26, 1, NULL, false, 0);
INSERT INTO public.problems OVERRIDING SYSTEM VALUE VALUES
	(1, '\x104b2a7e5028d2be6eef768653278aac633af050acffb4e0768b110f95bce80c', 6, '{}', '{}', DEFAULT, 4),
	(4, '\x77b331aeae2de77ae4b01592c19b362a18be11409c9c003a2467644c9c4a08f7', 8, '{}', '{}', DEFAULT, 92),
	(5, '\x4e4e1a97abe741ef69c5778cc252e325d08276261913107ae83cf406b090cb78', 3, '{}', '{}', DEFAULT, 0),
	(6, '\x4f44083fd6c4bef64e62a4488f265c4532e6aaf378b4086184abb13fcc9ef286', 260, '{}', '{}', DEFAULT, NULL),
	(7, '\x731215cec46143f3e42882bdea8dd2c34af7dacb4b421370684bcfcfe6e0fdf5', 8, '{4,4,5,2}', '{}', DEFAULT, NULL),
	(8, '\x9d27342dea11186731ad6f63695bf495cd2bd9b4b6abb8672e7afee355d3cabb', 8, '{1,1}', '{2,5}', DEFAULT, NULL),
	(9, '\x33a3fa368d019206b42bdbf024ade7edc897300740cc540f74e9692123f2cc11', 20, '{}', '{}', DEFAULT, 39029188884),
	(10, '\xe7670bfaecc2c16ba0f299200a51643dc250a10fc17049b985817c1b946bcc1d', 21, '{}', '{}', DEFAULT, 314666222712),
	(11, '\xd6fbb16e3e697ba36cc24e3b94bb03364763cfce24f40deb2b5ecfb78110d841', 15, '{}', '{}', DEFAULT, 2279184),
	(12, '\x6fcc434285c093e1384554f4e3a514295494d453bb3ed01a3057ac30748ecea1', 17, '{}', '{}', DEFAULT, 95815104),
	(13, '\x334a7590c26be8b5027af34c1e7712d9a2db06483daa20e3dc339ac61c119e09', 7, '{}', '{}', DEFAULT, 40),
	(14, '\xa54eee0a488ab42ddfbae310544a7037b16d69277e29c437387103acc2e6173b', 18, '{}', '{}', DEFAULT, 666090624),
	(15, '\x3b5207a8e19dc4c2bd06f70f386188ce2eb8a7f9d830c5bd753e182625cd1adb', 5, '{}', '{}', DEFAULT, 10);
INSERT INTO public.processes OVERRIDING SYSTEM VALUE VALUES
	(15, 'scheduler', 'example-host', 31348, 1, 'run:8', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:14.228567+00', '2026-12-26 08:57:14.345659+00', '2026-12-26 08:57:22.230732+00', NULL, true),
	(16, 'worker', 'example-host', 31348, 1, 'run:8', '{backtrack}', 1, 'vbmi2', 0, '2026-12-26 08:57:14.213779+00', '', '2026-12-26 08:57:14.234946+00', '2026-12-26 08:57:14.345777+00', '2026-12-26 08:57:22.23883+00', NULL, true),
	(2, 'scheduler', 'example-host', 31222, 1, 'run:1', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:11.19995+00', '2026-12-26 08:57:11.599917+00', '2026-12-26 08:57:19.205449+00', NULL, true),
	(1, 'worker', 'example-host', 31222, 1, 'run:1', '{backtrack,permute}', 2, 'vbmi2', 0, '2026-12-26 08:57:11.18966+00', '', '2026-12-26 08:57:11.18752+00', '2026-12-26 08:57:11.605445+00', '2026-12-26 08:57:19.195758+00', NULL, true),
	(3, 'scheduler', 'example-host', 31237, 1, 'run:2', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:11.823075+00', '2026-12-26 08:57:12.037204+00', '2026-12-26 08:57:19.827293+00', NULL, true),
	(4, 'worker', 'example-host', 31237, 1, 'run:2', '{backtrack}', 2, 'vbmi2', 0, '2026-12-26 08:57:11.806168+00', '', '2026-12-26 08:57:11.830409+00', '2026-12-26 08:57:12.039702+00', '2026-12-26 08:57:19.832575+00', NULL, true),
	(6, 'scheduler', 'example-host', 31262, 1, 'run:3', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:12.298862+00', '2026-12-26 08:57:12.407039+00', '2026-12-26 08:57:20.304958+00', NULL, true),
	(5, 'worker', 'example-host', 31262, 1, 'run:3', '{bitboard,propagate}', 2, 'vbmi2', 0, '2026-12-26 08:57:12.282183+00', '', '2026-12-26 08:57:12.290103+00', '2026-12-26 08:57:12.415748+00', '2026-12-26 08:57:20.299622+00', NULL, true),
	(18, 'scheduler', 'example-host', 31372, 1, 'run:9', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:14.677432+00', '2026-12-26 08:57:14.795346+00', '2026-12-26 08:57:22.692271+00', NULL, true),
	(17, 'worker', 'example-host', 31372, 1, 'run:9', '{colour}', 2, 'vbmi2', 0, '2026-12-26 08:57:14.657982+00', '', '2026-12-26 08:57:14.67281+00', '2026-12-26 08:57:14.795843+00', '2026-12-26 08:57:22.683048+00', NULL, true),
	(8, 'scheduler', 'example-host', 31275, 1, 'run:4', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:12.655324+00', '2026-12-26 08:57:12.737276+00', '2026-12-26 08:57:20.661265+00', NULL, true),
	(7, 'worker', 'example-host', 31275, 1, 'run:4', '{backtrack}', 2, 'vbmi2', 0, '2026-12-26 08:57:12.637326+00', '', '2026-12-26 08:57:12.648027+00', '2026-12-26 08:57:12.737334+00', '2026-12-26 08:57:20.654959+00', NULL, true),
	(9, 'scheduler', 'example-host', 31292, 1, 'run:5', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:13.026817+00', '2026-12-26 08:57:13.11517+00', '2026-12-26 08:57:21.028823+00', NULL, true),
	(10, 'worker', 'example-host', 31292, 1, 'run:5', '{construct,minconflicts}', 2, 'vbmi2', 0, '2026-12-26 08:57:13.010778+00', '', '2026-12-26 08:57:13.02845+00', '2026-12-26 08:57:13.115374+00', '2026-12-26 08:57:21.036928+00', NULL, true),
	(12, 'scheduler', 'example-host', 31312, 1, 'run:6', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:13.447276+00', '2026-12-26 08:57:13.506227+00', '2026-12-26 08:57:21.453436+00', NULL, true),
	(11, 'worker', 'example-host', 31312, 1, 'run:6', '{propagate}', 2, 'vbmi2', 0, '2026-12-26 08:57:13.426506+00', '', '2026-12-26 08:57:13.441022+00', '2026-12-26 08:57:13.506512+00', '2026-12-26 08:57:21.452193+00', NULL, true),
	(20, 'worker', 'example-host', 31392, 1, 'run:10', '{colour}', 2, 'vbmi2', 0, '2026-12-26 08:57:15.093094+00', '', '2026-12-26 08:57:15.104357+00', '2026-12-26 08:57:15.567346+00', '2026-12-26 08:57:23.114499+00', NULL, true),
	(19, 'scheduler', 'example-host', 31392, 1, 'run:10', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:15.106811+00', '2026-12-26 08:57:15.568518+00', '2026-12-26 08:57:23.112987+00', NULL, true),
	(13, 'scheduler', 'example-host', 31324, 1, 'run:7', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:13.819698+00', '2026-12-26 08:57:13.898132+00', '2026-12-26 08:57:21.82921+00', NULL, true),
	(14, 'worker', 'example-host', 31324, 1, 'run:7', '{bitboard}', 2, 'vbmi2', 0, '2026-12-26 08:57:13.811072+00', '', '2026-12-26 08:57:13.821218+00', '2026-12-26 08:57:13.898348+00', '2026-12-26 08:57:21.832091+00', NULL, true),
	(22, 'scheduler', 'example-host', 31428, 1, 'run:11', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:15.871801+00', '2026-12-26 08:57:16.043034+00', '2026-12-26 08:57:23.879274+00', NULL, true),
	(21, 'worker', 'example-host', 31428, 1, 'run:11', '{colour}', 2, 'vbmi2', 0, '2026-12-26 08:57:15.845081+00', '', '2026-12-26 08:57:15.844143+00', '2026-12-26 08:57:16.045735+00', '2026-12-26 08:57:23.849305+00', NULL, true),
	(24, 'scheduler', 'example-host', 31475, 1, 'run:13', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:16.273305+00', '2026-12-26 08:57:21.639614+00', '2026-12-26 08:57:29.542825+00', NULL, true),
	(23, 'worker', 'example-host', 31475, 1, 'run:13', '{colour}', 1, 'portable', 1, NULL, '', '2026-12-26 08:57:16.271584+00', '2026-12-26 08:57:21.643295+00', '2026-12-26 08:57:29.314819+00', NULL, true),
	(25, 'scheduler', 'example-host', 31698, 1, '', '{}', 0, '', 0, NULL, '', '2026-12-26 08:57:22.141392+00', '2026-12-26 08:57:22.39533+00', '2026-12-26 08:57:30.148254+00', NULL, true),
	(26, 'worker', 'example-host', 31698, 1, 'default', '{backtrack,permute,bitboard,colour,construct,minconflicts,propagate}', 2, 'vbmi2', 0, '2026-12-26 08:57:22.142877+00', '', '2026-12-26 08:57:22.154258+00', '2026-12-26 08:57:22.395379+00', '2026-12-26 08:57:30.165932+00', NULL, true);
INSERT INTO public.queens_migrations VALUES
	(1, 0, true, '2026-12-26 08:57:10.910466'),
	(2, 1, true, '2026-12-26 08:57:10.926188'),
	(3, 2, true, '2026-12-26 08:57:10.965776'),
	(4, 3, true, '2026-12-26 08:57:10.971295');
INSERT INTO public.schedules OVERRIDING SYSTEM VALUE VALUES
	(1, '@yearly', '{"n": "5", "label": "yearly", "repeat": 1, "methods": ["bitboard"]}', '2200-01-01 00:00:00+00', 14, '');
INSERT INTO public.shards VALUES
	(2, 1, 1, 0, 719, 1.4060000000000003e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.225813+00', '2026-12-26 08:57:19.225813+00', 1, NULL, NULL, NULL, NULL, 4, 1.5000192477876106e-05, 2.890991150442478e-05, '', 0),
	(1, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.246804+00', '2026-12-26 08:57:19.246804+00', 1, NULL, NULL, NULL, NULL, 4, 3.5601439638476436e-06, 7.4469657843770165e-06, '', 0),
	(4, 1, 1, 0, 719, 1.4060000000000003e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.267978+00', '2026-12-26 08:57:19.267978+00', 1, NULL, NULL, NULL, NULL, 4, 1.9068894601542413e-05, 0.00011248970694087403, '', 0),
	(3, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.327077+00', '2026-12-26 08:57:19.327077+00', 1, NULL, NULL, NULL, NULL, 4, 5.952163212435233e-06, 2.073860017271157e-05, '', 0),
	(6, 1, 1, 0, 719, 1.4060000000000003e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.359344+00', '2026-12-26 08:57:19.359344+00', 1, NULL, NULL, NULL, NULL, 4, 1.3566715399610135e-05, 4.2153793372319685e-05, '', 0),
	(5, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.383485+00', '2026-12-26 08:57:19.383485+00', 1, NULL, NULL, NULL, NULL, 4, 3.435622969187675e-06, 6.897338935574229e-06, '', 0),
	(8, 1, 1, 0, 719, 1.4060000000000003e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.438789+00', '2026-12-26 08:57:19.438789+00', 1, NULL, NULL, NULL, NULL, 4, 1.1723646271510516e-05, 2.8802313575525812e-05, '', 0),
	(7, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.454258+00', '2026-12-26 08:57:19.454258+00', 1, NULL, NULL, NULL, NULL, 4, 3.363380428488709e-06, 5.796734221192819e-06, '', 0),
	(10, 1, 1, 0, 719, 1.4060000000000003e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.478805+00', '2026-12-26 08:57:19.478805+00', 1, NULL, NULL, NULL, NULL, 4, 1.1687303675048356e-05, 3.237609864603481e-05, '', 0),
	(9, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.491495+00', '2026-12-26 08:57:19.491495+00', 1, NULL, NULL, NULL, NULL, 4, 3.5801531986531987e-06, 1.4644267115600449e-05, '', 0),
	(12, 1, 1, 0, 719, 1.4060000000000003e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.523429+00', '2026-12-26 08:57:19.523429+00', 1, NULL, NULL, NULL, NULL, 4, 1.3022483460559797e-05, 2.9398160305343512e-05, '', 0),
	(11, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.213859+00', '2026-12-26 08:57:11.557893+00', '2026-12-26 08:57:19.557893+00', 1, NULL, NULL, NULL, NULL, 4, 3.4810886001181333e-06, 1.2675245717660957e-05, '', 0),
	(14, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.836267+00', '2026-12-26 08:57:11.862579+00', '2026-12-26 08:57:19.862579+00', 4, NULL, NULL, NULL, NULL, 4, 5.124384161752316e-06, 1.6014429654591405e-05, '', 1),
	(13, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.836267+00', '2026-12-26 08:57:11.871818+00', '2026-12-26 08:57:19.871818+00', 4, NULL, NULL, NULL, NULL, 4, 5.645822299651567e-06, 3.326184146341464e-05, '', 1),
	(15, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.836267+00', '2026-12-26 08:57:11.904099+00', '2026-12-26 08:57:19.904099+00', 4, NULL, NULL, NULL, NULL, 4, 6.5015563442768415e-06, 3.132544188110026e-05, '', 1),
	(16, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.836267+00', '2026-12-26 08:57:11.930041+00', '2026-12-26 08:57:19.930041+00', 4, NULL, NULL, NULL, NULL, 4, 5.929610538373425e-06, 2.3625491408934708e-05, '', 1),
	(17, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.836267+00', '2026-12-26 08:57:11.955919+00', '2026-12-26 08:57:19.955919+00', 4, NULL, NULL, NULL, NULL, 4, 5.875420749279539e-06, 1.9688686839577328e-05, '', 1),
	(18, 1, 1, 0, 46655, 1.5485457740723355e-05, NULL, NULL, 'done', '2026-12-26 08:57:11.836267+00', '2026-12-26 08:57:11.969992+00', '2026-12-26 08:57:19.969992+00', 4, NULL, NULL, NULL, NULL, 4, 6.547554170661552e-06, 3.107185043144775e-05, '', 1),
	(20, 1, 1, 0, 46655, 1.666688e-05, NULL, NULL, 'done', '2026-12-26 08:57:12.317291+00', '2026-12-26 08:57:12.343007+00', '2026-12-26 08:57:20.343007+00', 5, NULL, NULL, NULL, NULL, 4, 8.1911e-05, 7.9438e-05, '', 0),
	(20, 2, 1, 0, 0, 5.498862876935316e-09, 'half', NULL, 'done', '2026-12-26 08:57:12.317291+00', '2026-12-26 08:57:12.364706+00', '2026-12-26 08:57:20.364706+00', 5, NULL, NULL, NULL, NULL, 4, 8.2562e-05, 8.0078e-05, '', 0),
	(19, 2, 1, 0, 0, 5.498862876935316e-09, 'half', NULL, 'done', '2026-12-26 08:57:12.317291+00', '2026-12-26 08:57:12.37525+00', '2026-12-26 08:57:20.37525+00', 5, NULL, NULL, NULL, NULL, 4, 3.7535e-05, 3.5372e-05, '', 0),
	(19, 3, 1, 0, 0, 1.4221631156498794e-07, 'quarter', NULL, 'done', '2026-12-26 08:57:12.317291+00', '2026-12-26 08:57:12.386658+00', '2026-12-26 08:57:20.386658+00', 5, NULL, NULL, NULL, NULL, 0, 6.5727e-05, 6.2723e-05, '', 0),
	(19, 1, 1, 0, 46655, 2.322818661108503e-06, NULL, NULL, 'done', '2026-12-26 08:57:12.317291+00', '2026-12-26 08:57:12.384748+00', '2026-12-26 08:57:20.384748+00', 5, NULL, NULL, NULL, NULL, 4, 8.482e-06, 6.689e-06, '', 0),
	(20, 3, 1, 0, 0, 1.4221631156498794e-07, 'quarter', NULL, 'done', '2026-12-26 08:57:12.317291+00', '2026-12-26 08:57:12.384706+00', '2026-12-26 08:57:20.384706+00', 5, NULL, NULL, NULL, NULL, 0, 4.5247e-05, 4.3284e-05, '', 0),
	(21, 1, 1, 0, 16777215, 1.1980605952799997e-05, NULL, NULL, 'done', '2026-12-26 08:57:12.673434+00', '2026-12-26 08:57:12.693054+00', '2026-12-26 08:57:20.693054+00', 7, NULL, NULL, NULL, NULL, 3, 4.9363e-05, 7.1826e-05, '', 0),
	(23, 1, 1, 0, 0, 1.545e-05, NULL, NULL, 'done', '2026-12-26 08:57:13.037953+00', '2026-12-26 08:57:13.062821+00', '2026-12-26 08:57:21.062821+00', 10, NULL, NULL, NULL, NULL, 0, 6.861e-06, 4.627e-06, '', 0),
	(22, 1, 1, 0, 0, 9e-09, NULL, NULL, 'done', '2026-12-26 08:57:13.037953+00', '2026-12-26 08:57:13.058512+00', '2026-12-26 08:57:21.058512+00', 10, NULL, NULL, NULL, NULL, 0, 6.77e-06, 4.877e-06, '', 0),
	(25, 1, 1, 0, 0, 5.4e-05, NULL, NULL, 'done', '2026-12-26 08:57:13.037953+00', '2026-12-26 08:57:13.075765+00', '2026-12-26 08:57:21.075765+00', 10, NULL, NULL, NULL, NULL, 1, 5.7936e-05, 0.000139817, '', 0),
	(24, 1, 1, 0, 0, 7.8e-07, NULL, NULL, 'done', '2026-12-26 08:57:13.037953+00', '2026-12-26 08:57:13.076912+00', '2026-12-26 08:57:21.076912+00', 10, NULL, NULL, NULL, NULL, 1, 9.534e-06, 6.91e-06, '', 0),
	(26, 1, 1, 0, 16777215, 1.0271040000000002e-05, NULL, NULL, 'done', '2026-12-26 08:57:13.469795+00', '2026-12-26 08:57:13.487089+00', '2026-12-26 08:57:21.487089+00', 11, NULL, NULL, NULL, NULL, 2, 7.8486e-05, 9.486e-05, '', 0),
	(27, 1, 1, 0, 16777215, 0, NULL, NULL, 'done', '2026-12-26 08:57:13.842668+00', '2026-12-26 08:57:13.869633+00', '2026-12-26 08:57:21.869633+00', 14, NULL, NULL, NULL, NULL, 3, 9.704e-06, 8.082e-06, '', 0),
	(28, 1, 1, 0, 1638399999999999999, 738209.7711908219, NULL, NULL, 'waiting', '2026-12-26 08:57:14.243098+00', '2026-12-26 08:57:14.27451+00', '2026-12-26 08:57:22.27451+00', 16, NULL, NULL, NULL, NULL, NULL, 0.020701893, 0.052571431, '', 0),
	(29, 1, 1, 0, 3243919932521508680, 6726250.187916418, NULL, NULL, 'waiting', '2026-12-26 08:57:14.243098+00', '2026-12-26 08:57:14.3431+00', '2026-12-26 08:57:22.3431+00', 16, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(30, 1, 1, 500, 899, 0.003696874593833598, NULL, NULL, 'done', '2026-12-26 08:57:14.711324+00', '2026-12-26 08:57:14.744226+00', '2026-12-26 08:57:22.744226+00', 17, NULL, NULL, NULL, NULL, 635312, 0.004549522, 0.014131659, 'vbmi2', 0),
	(31, 2, 1, 0, 950, 0.026737440245253936, NULL, NULL, 'done', '2026-12-26 08:57:15.125821+00', '2026-12-26 08:57:15.154031+00', '2026-12-26 08:57:23.154031+00', 20, NULL, NULL, NULL, NULL, 3134552, 0.013995962, 0.067104053, 'vbmi2', 1),
	(31, 1, 1, 4761, 6852, 0.07172039089258027, NULL, NULL, 'done', '2026-12-26 08:57:15.125821+00', '2026-12-26 08:57:15.154804+00', '2026-12-26 08:57:23.154804+00', 20, NULL, NULL, NULL, NULL, 34794232, 0.087074966, 0.242174453, 'vbmi2', 1),
	(31, 3, 1, 2160, 3529, 0.05074996545880364, NULL, NULL, 'done', '2026-12-26 08:57:15.125821+00', '2026-12-26 08:57:15.239454+00', '2026-12-26 08:57:23.239454+00', 20, NULL, NULL, NULL, NULL, 20493080, 0.032151679, 0.166575071, 'vbmi2', 1),
	(31, 4, 1, 951, 2159, 0.046158171770631314, NULL, NULL, 'done', '2026-12-26 08:57:15.125821+00', '2026-12-26 08:57:15.40083+00', '2026-12-26 08:57:23.40083+00', 20, NULL, NULL, NULL, NULL, 13990336, 0.02871894, 0.088631345, 'vbmi2', 1),
	(31, 6, 1, 0, 0, 0.001397177303651093, 'half', NULL, 'done', '2026-12-26 08:57:15.125821+00', '2026-12-26 08:57:15.515275+00', '2026-12-26 08:57:23.515275+00', 20, NULL, NULL, NULL, NULL, 8152, 0.000924821, 0.000947995, '', 1),
	(31, 7, 1, 0, 0, 4.8740226832092935e-05, 'quarter', NULL, 'done', '2026-12-26 08:57:15.125821+00', '2026-12-26 08:57:15.519911+00', '2026-12-26 08:57:23.519911+00', 20, NULL, NULL, NULL, NULL, 128, 6.2823e-05, 8.4085e-05, '', 1),
	(31, 5, 1, 3530, 4760, 0.04717864856341602, NULL, NULL, 'done', '2026-12-26 08:57:15.125821+00', '2026-12-26 08:57:15.410841+00', '2026-12-26 08:57:23.410841+00', 20, NULL, NULL, NULL, NULL, 23402904, 0.044347404, 0.13437946, 'vbmi2', 1),
	(32, 2, 1, 2160, 3529, 0.05074996545880364, NULL, 3, 'done', '2026-12-26 08:57:15.887199+00', '2026-12-26 08:57:15.931675+00', '2026-12-26 08:57:23.931675+00', 21, NULL, NULL, NULL, NULL, 20493080, 0.042831684, 0.073681554, 'avx2', 1),
	(32, 1, 1, 951, 2159, 0.046158171770631314, NULL, 4, 'done', '2026-12-26 08:57:15.887199+00', '2026-12-26 08:57:15.914539+00', '2026-12-26 08:57:23.914539+00', 21, NULL, NULL, NULL, NULL, 13990336, 0.029872153, 0.111876353, 'avx2', 1),
	(33, 1, 0, 0, 411770, 2.239632317873209e-06, NULL, NULL, 'waiting', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(34, 2, 1, 6587, 7400, 0.05793458931596779, NULL, NULL, 'done', '2026-12-26 08:57:16.311882+00', '2026-12-26 08:57:16.939404+00', '2026-12-26 08:57:25.292681+00', 23, NULL, NULL, NULL, NULL, 41261168, 0.280070112, 0.725728209, 'portable', 0),
	(34, 3, 1, 8173, 8985, 0.04789594697897693, NULL, NULL, 'done', '2026-12-26 08:57:16.311882+00', '2026-12-26 08:57:17.668762+00', '2026-12-26 08:57:25.668762+00', 23, NULL, NULL, NULL, NULL, 30877320, 0.160528397, 0.346294077, 'portable', 0),
	(34, 5, 1, 2995, 3516, 0.056238643299023845, NULL, NULL, 'done', '2026-12-26 08:57:16.954475+00', '2026-12-26 08:57:18.323833+00', '2026-12-26 08:57:26.323833+00', 23, NULL, NULL, NULL, NULL, 54235708, 0.232694962, 0.586194738, 'portable', 0),
	(34, 6, 1, 11339, 12402, 0.0755298880487192, NULL, NULL, 'done', '2026-12-26 08:57:17.715114+00', '2026-12-26 08:57:18.923638+00', '2026-12-26 08:57:27.303631+00', 23, NULL, NULL, NULL, NULL, 53022796, 0.307980946, 0.685142981, 'portable', 0),
	(34, 9, 1, 1953, 2532, 0.05718655610090213, NULL, NULL, 'done', '2026-12-26 08:57:18.926988+00', '2026-12-26 08:57:20.624275+00', '2026-12-26 08:57:28.624275+00', 23, NULL, NULL, NULL, NULL, 34731296, 0.202014902, 0.467140776, 'portable', 0),
	(34, 15, 0, 0, 456, 0.030373101438205492, NULL, NULL, 'waiting', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(34, 16, 0, 2533, 2994, 0.047855379893428286, NULL, NULL, 'waiting', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(34, 17, 0, 3517, 3904, 0.041680004315866465, NULL, NULL, 'waiting', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(34, 18, 0, 7401, 8172, 0.04314679567543008, NULL, NULL, 'waiting', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(34, 19, 0, 8986, 9804, 0.05385402274519567, NULL, NULL, 'waiting', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(34, 1, 1, 5824, 6586, 0.05377047109714703, NULL, NULL, 'done', '2026-12-26 08:57:16.311882+00', '2026-12-26 08:57:16.340626+00', '2026-12-26 08:57:24.340626+00', 23, NULL, NULL, NULL, NULL, 41402348, 0.255459188, 0.591636876, 'portable', 0),
	(34, 4, 1, 457, 1073, 0.0591760081059065, NULL, NULL, 'done', '2026-12-26 08:57:16.373384+00', '2026-12-26 08:57:18.017803+00', '2026-12-26 08:57:26.301799+00', 23, NULL, NULL, NULL, NULL, 17183376, 0.160441605, 0.300065048, 'portable', 0),
	(34, 7, 1, 4635, 5315, 0.061151022762522225, NULL, NULL, 'done', '2026-12-26 08:57:18.057225+00', '2026-12-26 08:57:19.611346+00', '2026-12-26 08:57:27.611346+00', 23, NULL, NULL, NULL, NULL, 57585660, 0.241741652, 0.603360885, 'portable', 0),
	(34, 12, 1, 5316, 5823, 0.040699643783003, NULL, NULL, 'queued', '2026-12-26 08:57:20.23343+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(34, 8, 1, 3905, 4634, 0.04926484567375681, NULL, NULL, 'done', '2026-12-26 08:57:18.343096+00', '2026-12-26 08:57:20.215794+00', '2026-12-26 08:57:28.305175+00', 23, NULL, NULL, NULL, NULL, 25573072, 0.180849216, 0.407507087, 'portable', 0),
	(34, 13, 1, 1538, 1952, 0.039808586766663295, NULL, NULL, 'queued', '2026-12-26 08:57:20.646825+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(34, 14, 1, 9805, 10615, 0.04933023721260771, NULL, NULL, 'queued', '2026-12-26 08:57:21.11089+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(34, 10, 1, 10616, 11338, 0.04821652650822417, NULL, NULL, 'done', '2026-12-26 08:57:19.659835+00', '2026-12-26 08:57:21.094364+00', '2026-12-26 08:57:29.314819+00', 23, NULL, NULL, NULL, NULL, 34368796, 0.223744854, 0.530420661, 'portable', 0),
	(34, 11, 1, 1074, 1537, 0.04961464245910528, NULL, NULL, 'waiting', '2026-12-26 08:57:20.23343+00', '2026-12-26 08:57:21.628973+00', '2026-12-26 08:57:29.628973+00', 23, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL),
	(35, 1, 1, 0, 1561, 3.122900644379208e-07, NULL, NULL, 'done', '2026-12-26 08:57:22.22131+00', '2026-12-26 08:57:22.241768+00', '2026-12-26 08:57:30.241768+00', 26, NULL, NULL, NULL, NULL, 10, 6.059e-06, 4.247e-06, '', 0);
INSERT INTO public.solution_blocks VALUES
	(20, 1, 1, 0, 4, 1, '\x030602050104050301060402020406010305040105020603'),
	(19, 1, 1, 0, 4, 1, '\x020406010305030602050104040105020603050301060402'),
	(21, 1, 1, 0, 3, 1, '\x010508060307020401060803070402050107040608020503'),
	(25, 1, 1, 0, 1, 2, '\x00c00097009100f1002f00e8007400ae006700d900ce003a00a3005f005800ad00fa005a00c4008f00f900be00870010004a006400230075000e00950065006c005e00dd00a100d000680013004c005d006e0099003e008c009800fb002a00aa0001002800e0004e0015005c0045010000ac0021002d0026008a00c500bf00e400880007000a007b00b30082009b009f002c00a6008d00d4002500d80037007f006600d500420017002b007a00bb00bd003f003100d700f500ba00f6007e00ec00f400b800960069000900e70027010200de00e90034007200cc003b00af00440016001800eb00a4003300c10089003900f200b900b6006f00e5008b00a200b40049003c009c001900b700f7000c00540012001b00ff00830002002e004700d100f30093009a00b500ea004b00220094009d008e000500c9007c00a0004d0071006000da005000c20061001400b000040073002400c300fc005700320035006d0011005500a80036000600e10059001a0043004800e200c7000f003d002000fe00d2007900fd0029008000d600f000df0062000b00e600630030000300cf00ca0051001d001f004f008500b20078009e00dc0070010300f8005300380101000800a5007600ed00e30084009200bc0077000d00c80086001e0041010400db005b00cb006a00c600a700ab00ef004600d30081007d00cd005200b100ee001c00a90040006b00560090'),
	(24, 1, 1, 0, 1, 2, '\x0002000400060008000a000c000e00100012001400160018001a001c001e00200022002400260028002a002c002e00300032003400360038003a003c003e00400042004400460048004a004c004e00500052005400560058005a005c005e00600062006400660068006a006c006e00700072007400760078007a007c007e00800082008400860088008a008c008e00900092009400960098009a009c009e00a000a200a400a600a800aa00ac00ae00b000b200b400b600b800ba00bc00be00c000c200c400c600c800ca00cc00ce00d000d200d400d600d800da00dc00de00e000e200e400e600e800ea00ec00ee00f000f200f400f600f800fa00fc00fe0100010201040003000100070009000b000d000f00110013001500170019001b001d001f00210023002500270029002b002d002f00310033003500370039003b003d003f00410043004500470049004b004d004f00510053005500570059005b005d005f00610063006500670069006b006d006f00710073007500770079007b007d007f00810083008500870089008b008d008f00910093009500970099009b009d009f00a100a300a500a700a900ab00ad00af00b100b300b500b700b900bb00bd00bf00c100c300c500c700c900cb00cd00cf00d100d300d500d700d900db00dd00df00e100e300e500e700e900eb00ed00ef00f100f300f500f700f900fb00fd00ff010101030005'),
	(26, 1, 1, 0, 2, 1, '\x05010804020703060507010402080603');
SELECT pg_catalog.setval('public.batches_id_seq', 14, true);
SELECT pg_catalog.setval('public.environments_id_seq', 26, true);
SELECT pg_catalog.setval('public.jobs_id_seq', 35, true);
SELECT pg_catalog.setval('public.problems_id_seq', 15, true);
SELECT pg_catalog.setval('public.processes_id_seq', 26, true);
SELECT pg_catalog.setval('public.queens_migrations_id_seq', 4, true);
SELECT pg_catalog.setval('public.schedules_id_seq', 1, true);
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_key_key UNIQUE (key);
ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.environments
    ADD CONSTRAINT environments_cpu_cores_os_build_go_version_key UNIQUE (cpu, cores, os, build, go_version);
ALTER TABLE ONLY public.environments
    ADD CONSTRAINT environments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.problems
    ADD CONSTRAINT problems_fingerprint_key UNIQUE (fingerprint);
ALTER TABLE ONLY public.problems
    ADD CONSTRAINT problems_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.processes
    ADD CONSTRAINT processes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.queens_migrations
    ADD CONSTRAINT queens_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shards
    ADD CONSTRAINT shards_pkey PRIMARY KEY (job_id, number);
ALTER TABLE ONLY public.solution_blocks
    ADD CONSTRAINT solution_blocks_pkey PRIMARY KEY (job_id, shard, dispatch, number);
CREATE INDEX batches_running ON public.batches USING btree (pool) WHERE (state = 'running'::text);
CREATE INDEX jobs_answers ON public.jobs USING btree (problem_id, method, goal, solutions, digest) WHERE (solutions IS NOT NULL);
CREATE INDEX jobs_of_batch ON public.jobs USING btree (batch_id);
CREATE INDEX jobs_of_environment ON public.jobs USING btree (environment_id) WHERE (state <> 'open'::text);
CREATE INDEX jobs_open ON public.jobs USING btree (batch_id, method, id) WHERE (state = 'open'::text);
CREATE INDEX jobs_recounts ON public.jobs USING btree (recount_of) WHERE (recount_of IS NOT NULL);
CREATE INDEX jobs_unanswered ON public.jobs USING btree (problem_id, method) WHERE ((solutions IS NULL) AND (state <> 'open'::text));
CREATE INDEX processes_present ON public.processes USING btree (pool) WHERE (NOT gone);
CREATE INDEX shards_in_flight ON public.shards USING btree (job_id) WHERE (state = ANY (ARRAY['queued'::text, 'running'::text]));
CREATE INDEX shards_waiting ON public.shards USING btree (job_id, number) WHERE (state = 'waiting'::text);
ALTER TABLE ONLY public.processes
    ADD CONSTRAINT processes_environment_id_fkey FOREIGN KEY (environment_id) REFERENCES public.environments(id);
