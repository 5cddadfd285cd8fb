SET check_function_bodies = false;
SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION public.counts_agree(goal_a text, a numeric, goal_b text, b numeric) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE WHEN 'first' IN (goal_a, goal_b) THEN (a > 0) = (b > 0) ELSE a = b END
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
    open_methods text[],
    usage_rank bigint GENERATED ALWAYS AS (
CASE
    WHEN (recent_seconds < (0.000001)::double precision) THEN (0)::double precision
    ELSE round(((1000)::double precision * (ln(recent_seconds) + (date_part('epoch'::text, (recent_at - '2000-01-01 00:00:00+00'::timestamp with time zone)) / (60)::double precision))))
END) STORED,
    origin_installation text,
    origin_batch bigint,
    end_logged boolean DEFAULT false NOT NULL,
    CONSTRAINT batches_state_check CHECK ((state = ANY (ARRAY['running'::text, 'paused'::text, 'done'::text, 'cancelled'::text, 'failed'::text]))),
    CONSTRAINT imported_batches_never_run CHECK (((origin_installation IS NULL) OR (state <> ALL (ARRAY['running'::text, 'paused'::text]))))
);
ALTER TABLE public.batches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.batches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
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
    program_build text,
    counted_job jsonb,
    CONSTRAINT jobs_goal_check CHECK ((goal = ANY (ARRAY['count'::text, 'all'::text, 'first'::text]))),
    CONSTRAINT jobs_state_check CHECK ((state = ANY (ARRAY['open'::text, 'done'::text, 'timeout'::text, 'skipped'::text, 'cancelled'::text, 'failed'::text])))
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
CREATE VIEW public.checked_answers AS
 SELECT p.id AS problem_id,
    checked.method,
    checked.goal,
    checked.solutions,
    checked.digest,
    checked.verdict
   FROM public.problems p,
    LATERAL ( WITH RECURSIVE distinct_answer AS (
                ( SELECT j.method,
                    j.goal,
                    j.solutions,
                    j.digest,
                    (j.program_build IS NOT NULL) AS of_program
                   FROM public.jobs j
                  WHERE ((j.problem_id = p.id) AND (j.solutions IS NOT NULL))
                  ORDER BY j.method, j.goal, j.solutions, j.digest
                 LIMIT 1)
                UNION ALL
                 SELECT next.method,
                    next.goal,
                    next.solutions,
                    next.digest,
                    next."?column?"
                   FROM distinct_answer a_1,
                    LATERAL ( SELECT j.method,
                            j.goal,
                            j.solutions,
                            j.digest,
                            (j.program_build IS NOT NULL) AS "?column?"
                           FROM public.jobs j
                          WHERE ((j.problem_id = p.id) AND (j.solutions IS NOT NULL) AND (ROW(j.method, j.goal, j.solutions, j.digest) > ROW(a_1.method, a_1.goal, a_1.solutions, a_1.digest)))
                          ORDER BY j.method, j.goal, j.solutions, j.digest
                         LIMIT 1) next
                ), answer AS (
                 SELECT a_1.method,
                    a_1.goal,
                    a_1.solutions,
                    a_1.digest,
                    a_1.of_program,
                    public.counts_agree(a_1.goal, a_1.solutions, 'count'::text, p.published) AS as_published
                   FROM distinct_answer a_1
                )
         SELECT a.method,
            a.goal,
            a.solutions,
            a.digest,
                CASE
                    WHEN (NOT a.as_published) THEN 'disputed'::text
                    WHEN (EXISTS ( SELECT
                       FROM answer b
                      WHERE ((b.as_published IS NOT FALSE) AND (a.of_program OR (NOT b.of_program)) AND ((NOT public.counts_agree(a.goal, a.solutions, b.goal, b.solutions)) OR ((a.goal = 'all'::text) AND (b.goal = 'all'::text) AND (a.digest <> b.digest)))))) THEN 'disputed'::text
                    WHEN a.as_published THEN 'published'::text
                    WHEN (EXISTS ( SELECT
                       FROM answer b
                      WHERE ((b.method <> a.method) AND public.counts_agree(a.goal, a.solutions, b.goal, b.solutions) AND ((a.goal = 'first'::text) OR (b.goal <> 'first'::text) OR (b.solutions = (0)::numeric))))) THEN 'agreed'::text
                    ELSE 'unchecked'::text
                END AS verdict
           FROM answer a) checked;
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
    token text,
    name text,
    CONSTRAINT processes_role_check CHECK ((role = ANY (ARRAY['scheduler'::text, 'worker'::text])))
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
    token text,
    attempts integer,
    CONSTRAINT shards_state_check CHECK ((state = ANY (ARRAY['waiting'::text, 'queued'::text, 'running'::text, 'done'::text])))
);
CREATE VIEW public.ledger AS
 SELECT j.id AS job,
    j.batch_id AS batch,
    p.n,
    NULLIF(j.board, ''::text) AS board,
    j.method,
    j.goal,
    j.recount_of,
    s.number AS shard,
    s.first_unit,
    s.last_unit,
    done.subtotal,
    done.cpu_seconds,
    COALESCE(w.name, w.host) AS worker,
    e.cpu,
    NULLIF(done.kernel, ''::text) AS kernel,
    COALESCE(j.program_build, e.build) AS build,
    ( SELECT count(*) AS count
           FROM (public.jobs r
             JOIN public.shards again ON ((again.job_id = r.id)))
          WHERE ((r.recount_of = j.id) AND (again.recounts = s.number) AND (again.subtotal = done.subtotal))) AS confirmed
   FROM (((((public.shards s
     JOIN public.jobs j ON ((j.id = s.job_id)))
     JOIN public.problems p ON ((p.id = j.problem_id)))
     LEFT JOIN LATERAL ( SELECT s.subtotal,
            s.cpu_seconds,
            s.kernel,
            s.worker_id
          WHERE (s.state = 'done'::text)) done ON (true))
     LEFT JOIN public.processes w ON ((w.id = done.worker_id)))
     LEFT JOIN public.environments e ON ((e.id = w.environment_id)))
  WHERE (s.turn IS NULL);
ALTER TABLE public.problems ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.problems_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
CREATE VIEW public.refuted_jobs AS
 SELECT refuted.id
   FROM public.jobs j,
    LATERAL ( VALUES (j.id), (j.recount_of)) refuted(id)
  WHERE (((j.mismatches > 0) OR ((j.state = 'done'::text) AND (j.turn_shards_left IS NOT NULL) AND (j.unique_solutions IS NULL))) AND (refuted.id IS NOT NULL));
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
        CASE
            WHEN ((j.state = 'open'::text) AND (b.state = 'cancelled'::text)) THEN 'cancelled'::text
            ELSE j.state
        END AS state,
    NULLIF(j.cause, ''::text) AS cause,
    j.solutions,
        CASE
            WHEN ((j.solutions IS NULL) AND (j.shards_done > 0)) THEN j.subtotal
            ELSE NULL::numeric
        END AS subtotal,
    j.unique_solutions,
        CASE
            WHEN (j.id = ANY (ARRAY( SELECT refuted_jobs.id
               FROM public.refuted_jobs))) THEN 'disputed'::text
            ELSE COALESCE(c.verdict, 'unchecked'::text)
        END AS checked,
    j.examined,
    j.recount_of,
    j.finished_at
   FROM (((public.jobs j
     JOIN public.batches b ON ((b.id = j.batch_id)))
     JOIN public.problems p ON ((p.id = j.problem_id)))
     LEFT JOIN ( SELECT checked_answers.problem_id,
            checked_answers.method,
            checked_answers.goal,
            checked_answers.solutions,
            checked_answers.digest,
            checked_answers.verdict
           FROM public.checked_answers
         OFFSET 0) c ON (((c.problem_id = j.problem_id) AND (c.method = j.method) AND (c.goal = j.goal) AND (c.solutions = j.solutions) AND (c.digest = j.digest))));
CREATE TABLE public.schedules (
    id bigint NOT NULL,
    cron text NOT NULL,
    spec jsonb NOT NULL,
    next_at timestamp with time zone NOT NULL,
    last_batch bigint,
    error text DEFAULT ''::text NOT NULL,
    skip_if_open boolean DEFAULT false NOT NULL
);
ALTER TABLE public.schedules ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.schedules_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    COALESCE(j.program_build, e.build) AS build,
        CASE
            WHEN (j.program_build IS NULL) THEN e.go_version
            ELSE NULL::text
        END AS go_version,
    j.repeats,
        CASE
            WHEN (j.id = ANY (ARRAY( SELECT refuted_jobs.id
               FROM public.refuted_jobs))) THEN 'disputed'::text
            ELSE COALESCE(c.verdict, 'unchecked'::text)
        END AS checked,
    (j.program_build IS NOT NULL) AS program
   FROM (((((public.jobs j
     JOIN public.batches b ON ((b.id = j.batch_id)))
     JOIN public.problems p ON ((p.id = j.problem_id)))
     LEFT JOIN public.processes w ON ((w.id = j.worker_id)))
     LEFT JOIN public.environments e ON ((e.id = j.environment_id)))
     LEFT JOIN ( SELECT checked_answers.problem_id,
            checked_answers.method,
            checked_answers.goal,
            checked_answers.solutions,
            checked_answers.digest,
            checked_answers.verdict
           FROM public.checked_answers
         OFFSET 0) c ON (((c.problem_id = j.problem_id) AND (c.method = j.method) AND (c.goal = j.goal) AND (c.solutions = j.solutions) AND (c.digest = j.digest))))
  WHERE ((j.state = ANY (ARRAY['done'::text, 'timeout'::text])) AND (NOT j.mixed) AND (j.recount_of IS NULL));
CREATE TABLE public.write_test (
);
INSERT INTO public.batches OVERRIDING SYSTEM VALUE VALUES
	(1, 'done', '{"n": "18", "part": "1/3", "repeat": 1, "methods": ["necklace"]}', '', NULL, 0, NULL, DEFAULT, '{necklace}', 18, 18, false, 1, 4, 4, 0.18514269789316318, 0.22805137211002333, 3.9963588033111876, '2026-12-31 10:00:20.598403+00', '2026-12-31 10:00:20.302488+00', '2026-12-31 10:00:20.302488+00', '2026-12-31 10:00:20.598403+00', '{}', DEFAULT, NULL, NULL, false),
	(2, 'done', '{"n": "18", "part": "2/3", "repeat": 1, "methods": ["necklace"]}', '', NULL, 0, NULL, DEFAULT, '{necklace}', 18, 18, false, 1, 4, 4, 0.18519375846823002, 0.19196978349966087, 3.997882831638478, '2026-12-31 10:00:20.912448+00', '2026-12-31 10:00:20.669507+00', '2026-12-31 10:00:20.669507+00', '2026-12-31 10:00:20.912448+00', '{}', DEFAULT, NULL, NULL, false),
	(3, 'done', '{"n": "18", "part": "3/3", "repeat": 1, "methods": ["necklace"]}', '', NULL, 0, NULL, DEFAULT, '{necklace}', 18, 18, false, 1, 4, 4, 0.18525790201804046, 0.1840458121617905, 3.9982010791791343, '2026-12-31 10:00:21.235981+00', '2026-12-31 10:00:20.987454+00', '2026-12-31 10:00:20.987454+00', '2026-12-31 10:00:21.235981+00', '{}', DEFAULT, NULL, NULL, false),
	(4, 'done', NULL, 'recount of job 2', NULL, 0, NULL, DEFAULT, '{necklace}', 18, 18, false, 1, 4, 4, 0.18519375846823002, 0.21338104832828092, 3.9962539720628474, '2026-12-31 10:00:21.584489+00', '2026-12-31 10:00:21.308678+00', '2026-12-31 10:00:21.308678+00', '2026-12-31 10:00:21.584489+00', '{}', DEFAULT, NULL, NULL, false),
	(5, 'done', '{"n": "6", "label": "program", "repeat": 2, "methods": ["mine"]}', 'program', NULL, 0, NULL, DEFAULT, '{mine}', 6, 6, false, 2, 2, 2, 0, 0.35639541869211677, 1.9997027608509783, '2026-12-31 10:00:21.96125+00', '2026-12-31 10:00:21.654424+00', '2026-12-31 10:00:21.654424+00', '2026-12-31 10:00:21.96125+00', '{}', DEFAULT, NULL, NULL, false),
	(6, 'done', '{"n": "5", "goal": "all", "label": "program", "repeat": 1, "methods": ["mine"]}', 'program', NULL, 0, NULL, DEFAULT, '{mine}', 5, 5, false, 1, 1, 1, 0, 0.157047816, 1, '2026-12-31 10:00:22.283015+00', '2026-12-31 10:00:22.021125+00', '2026-12-31 10:00:22.021125+00', '2026-12-31 10:00:22.283015+00', '{}', DEFAULT, NULL, NULL, false),
	(7, 'done', '{"n": "7", "label": "program", "repeat": 1, "methods": ["wrong"]}', 'program', NULL, 0, NULL, DEFAULT, '{wrong}', 7, 7, false, 1, 1, 1, 0, 0.004273848, 1, '2026-12-31 10:00:22.458331+00', '2026-12-31 10:00:22.34783+00', '2026-12-31 10:00:22.34783+00', '2026-12-31 10:00:22.458331+00', '{}', DEFAULT, NULL, NULL, false),
	(8, 'done', '{"n": "6", "goal": "all", "label": "theirs", "repeat": 1, "methods": ["bitboard"]}', 'theirs', NULL, 0, NULL, DEFAULT, '{bitboard}', 6, 6, false, 1, 1, 1, 0, 0, 0, '2026-12-31 10:00:22.532209+00', '2026-12-31 10:00:19.713702+00', '2026-12-31 10:00:19.713702+00', '2026-12-31 10:00:19.845059+00', NULL, DEFAULT, '9f83b3850328', 1, false),
	(9, 'done', '{"n": "12", "label": "theirs", "repeat": 1, "unique": true, "methods": ["necklace"]}', 'theirs', NULL, 0, NULL, DEFAULT, '{necklace}', 12, 12, false, 1, 1, 1, 0, 0, 0, '2026-12-31 10:00:22.54502+00', '2026-12-31 10:00:19.910813+00', '2026-12-31 10:00:19.910813+00', '2026-12-31 10:00:20.034743+00', NULL, DEFAULT, '9f83b3850328', 2, false);
INSERT INTO public.environments OVERRIDING SYSTEM VALUE VALUES
	(1, 'AMD EPYC (family 26 model 2)', 2, 'linux/amd64', 'unknown+701c5087', 'go1.26.8');
INSERT INTO public.installation VALUES
	(true, 'ca81177d0c3e', 4);
INSERT INTO public.jobs VALUES
	(1, 1, 1, '', 'necklace', 'count', 1, NULL, NULL, 0, 1849, NULL, 1, true, NULL, 4, 0.18514269789316318, 'done', '', 4, 0.18514269789316318, 321087248, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0.18266588, 0.228102493, 1, NULL, '2026-12-31 10:00:20.437558+00', '2026-12-31 10:00:20.596108+00', 1, 1, 'vbmi2', false, 1, NULL, NULL),
	(2, 2, 1, '', 'necklace', 'count', 1, NULL, NULL, 1850, 3859, NULL, 1, true, NULL, 4, 0.18519375846823002, 'done', '', 4, 0.18519375846823002, 301316348, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0.167021466, 0.191939175, 1, NULL, '2026-12-31 10:00:20.797239+00', '2026-12-31 10:00:20.91146+00', 3, 1, 'vbmi2', false, 1, NULL, NULL),
	(3, 3, 1, '', 'necklace', 'count', 1, NULL, NULL, 3860, 5988, NULL, 1, true, NULL, 4, 0.18525790201804046, 'done', '', 4, 0.18525790201804046, 43687028, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0.129934869, 0.183996296, 1, NULL, '2026-12-31 10:00:21.118689+00', '2026-12-31 10:00:21.229181+00', 5, 1, 'vbmi2', false, 1, NULL, NULL),
	(4, 4, 1, '', 'necklace', 'count', 1, NULL, NULL, 1850, 3859, NULL, 1, true, 2, 4, 0.18519375846823002, 'done', '', 4, 0.18519375846823002, 301316348, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0.177126719, 0.21339945700000001, 1, NULL, '2026-12-31 10:00:21.437894+00', '2026-12-31 10:00:21.578844+00', 7, 1, 'avx2', false, 1, NULL, '{"place": 0, "origin": {"batch": 2, "installation": "ca81177d0c3e", "submitted_at": "2026-12-31T10:00:20.669507+00:00"}}'),
	(5, 5, 2, '', 'mine', 'count', 1, NULL, NULL, NULL, NULL, NULL, 2, false, NULL, 1, 0, 'done', '', 1, 0, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0.144123, 0.16891857, 1, NULL, '2026-12-31 10:00:21.765876+00', '2026-12-31 10:00:21.93568+00', 9, 1, NULL, false, 1, 'eceb07c38ee4', NULL),
	(6, 5, 2, '', 'mine', 'count', 2, NULL, NULL, NULL, NULL, NULL, 2, false, NULL, 1, 0, 'done', '', 1, 0, 4, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0.144622, 0.185567836, 1, NULL, '2026-12-31 10:00:21.767109+00', '2026-12-31 10:00:21.953751+00', 9, 1, NULL, false, 1, 'eceb07c38ee4', NULL),
	(7, 6, 3, '', 'mine', 'all', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 0, 'done', '', 1, 0, 10, false, DEFAULT, 684747593206095921, 0, NULL, 0, DEFAULT, NULL, 0.142814, 0.155796459, 1, NULL, '2026-12-31 10:00:22.12302+00', '2026-12-31 10:00:22.280068+00', 11, 1, NULL, false, 0, 'eceb07c38ee4', NULL),
	(8, 7, 4, '', 'wrong', 'count', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 0, 'done', '', 1, 0, 41, false, DEFAULT, 0, 0, NULL, 0, DEFAULT, NULL, 0.001495, 0.00255941, 1, NULL, '2026-12-31 10:00:22.447267+00', '2026-12-31 10:00:22.451541+00', 13, 1, NULL, false, 0, '75aacdd3703d', NULL),
	(9, 8, 2, '', 'bitboard', 'all', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 0, 'done', '', 1, 0, 4, false, DEFAULT, 5572140817751729686, 0, NULL, 0, DEFAULT, NULL, 1.3941e-05, 1.1727e-05, 1, NULL, '2026-12-31 10:00:19.841209+00', '2026-12-31 10:00:19.841254+00', 15, 1, NULL, false, 0, NULL, NULL),
	(10, 9, 5, '', 'necklace', 'count', 1, NULL, NULL, NULL, NULL, NULL, 1, false, NULL, 1, 0, 'done', '', 1, 0, 14200, false, DEFAULT, 0, 0, 0, 96, DEFAULT, NULL, 0.002064501, 0.002857634, 1, NULL, '2026-12-31 10:00:20.01814+00', '2026-12-31 10:00:20.021017+00', 16, 1, 'vbmi2', false, 0, NULL, NULL);
INSERT INTO public.problems OVERRIDING SYSTEM VALUE VALUES
	(1, '\xa54eee0a488ab42ddfbae310544a7037b16d69277e29c437387103acc2e6173b', 18, '{}', '{}', DEFAULT, 666090624),
	(2, '\x104b2a7e5028d2be6eef768653278aac633af050acffb4e0768b110f95bce80c', 6, '{}', '{}', DEFAULT, 4),
	(3, '\x3b5207a8e19dc4c2bd06f70f386188ce2eb8a7f9d830c5bd753e182625cd1adb', 5, '{}', '{}', DEFAULT, 10),
	(4, '\x334a7590c26be8b5027af34c1e7712d9a2db06483daa20e3dc339ac61c119e09', 7, '{}', '{}', DEFAULT, 40),
	(5, '\x5506ab77eaea86c89ec474e896e4e7cfe78daaf16f73c86d6799b926469a7cc6', 12, '{}', '{}', DEFAULT, 14200);
INSERT INTO public.processes OVERRIDING SYSTEM VALUE VALUES
	(15, 'worker', 'their-host', 17357, 1, '', '{}', 0, '', 0, NULL, '', '2026-12-31 10:00:22.532209+00', '2026-12-31 10:00:22.532209+00', '2026-12-31 10:00:22.532209+00', NULL, true, NULL, NULL),
	(16, 'worker', 'their-host', 17369, 1, '', '{}', 0, '', 0, NULL, '', '2026-12-31 10:00:22.54502+00', '2026-12-31 10:00:22.54502+00', '2026-12-31 10:00:22.54502+00', NULL, true, NULL, NULL),
	(13, 'worker', 'example-host', 17612, 1, 'run:7', '{wrong}', 2, 'vbmi2', 0, '2026-12-31 10:00:22.420753+00', '', '2026-12-31 10:00:22.423049+00', '2026-12-31 10:00:22.475947+00', '2026-12-31 10:00:30.425971+00', NULL, true, 'F32VZJKUCBUJQ5PCP4DU4GKRWB', NULL),
	(2, 'scheduler', 'example-host', 17402, 1, 'run:1', '{}', 0, '', 0, NULL, '', '2026-12-31 10:00:20.405624+00', '2026-12-31 10:00:20.602392+00', '2026-12-31 10:00:28.408429+00', NULL, true, 'ZBIBY5VMZ2S3QHQTV64EBJAG3H', NULL),
	(1, 'worker', 'example-host', 17402, 1, 'run:1', '{necklace}', 2, 'vbmi2', 0, '2026-12-31 10:00:20.39366+00', '', '2026-12-31 10:00:20.396086+00', '2026-12-31 10:00:20.614331+00', '2026-12-31 10:00:28.400042+00', NULL, true, '3CIQFJ7DMWC57EARLWGGHZR7LW', NULL),
	(4, 'scheduler', 'example-host', 17417, 1, 'run:2', '{}', 0, '', 0, NULL, '', '2026-12-31 10:00:20.773134+00', '2026-12-31 10:00:20.914521+00', '2026-12-31 10:00:28.775658+00', NULL, true, 'MDMLDJEYE47ROUGJZDTWAIJ2DG', NULL),
	(3, 'worker', 'example-host', 17417, 1, 'run:2', '{necklace}', 2, 'vbmi2', 0, '2026-12-31 10:00:20.760817+00', '', '2026-12-31 10:00:20.761702+00', '2026-12-31 10:00:20.928561+00', '2026-12-31 10:00:28.770693+00', NULL, true, 'OM6LRLJJ5LOSOHVQGVFX5TOWO6', NULL),
	(6, 'scheduler', 'example-host', 17431, 1, 'run:3', '{}', 0, '', 0, NULL, '', '2026-12-31 10:00:21.093299+00', '2026-12-31 10:00:21.239733+00', '2026-12-31 10:00:29.096191+00', NULL, true, 'J3CKT3SC7SWAPP6TTZ2SZJW6H6', NULL),
	(5, 'worker', 'example-host', 17431, 1, 'run:3', '{necklace}', 2, 'vbmi2', 0, '2026-12-31 10:00:21.080384+00', '', '2026-12-31 10:00:21.081679+00', '2026-12-31 10:00:21.251462+00', '2026-12-31 10:00:29.085122+00', NULL, true, 'Y2QX63SRAM4ANP7IYJDHES2AQ5', NULL),
	(8, 'scheduler', 'example-host', 17445, 1, 'run:4', '{}', 0, '', 0, NULL, '', '2026-12-31 10:00:21.404116+00', '2026-12-31 10:00:21.594161+00', '2026-12-31 10:00:29.408326+00', NULL, true, 'FAM7CIURHPVLQ7PUX3PE77WLBQ', NULL),
	(7, 'worker', 'example-host', 17445, 1, 'run:4', '{necklace}', 2, 'vbmi2', 0, '2026-12-31 10:00:21.396698+00', '', '2026-12-31 10:00:21.395246+00', '2026-12-31 10:00:21.594608+00', '2026-12-31 10:00:29.3998+00', NULL, true, 'ZHBXUCF6SEPTX5P2Y6JBLWEELB', NULL),
	(10, 'scheduler', 'example-host', 17460, 1, 'run:5', '{}', 0, '', 0, NULL, '', '2026-12-31 10:00:21.744418+00', '2026-12-31 10:00:21.965968+00', '2026-12-31 10:00:29.747037+00', NULL, true, 'HIULD44U4M6OPFXHPXZXMVOUZQ', NULL),
	(9, 'worker', 'example-host', 17460, 1, 'run:5', '{mine}', 2, 'vbmi2', 0, '2026-12-31 10:00:21.735694+00', '', '2026-12-31 10:00:21.736736+00', '2026-12-31 10:00:21.976865+00', '2026-12-31 10:00:29.7411+00', NULL, true, '6LZUJAQELB4U4KRRWMZRULCPS2', NULL),
	(12, 'scheduler', 'example-host', 17558, 1, 'run:6', '{}', 0, '', 0, NULL, '', '2026-12-31 10:00:22.101266+00', '2026-12-31 10:00:22.300115+00', '2026-12-31 10:00:30.105138+00', NULL, true, 'KV5JA3LKNDUZY6MA5FS5BZVR2W', NULL),
	(11, 'worker', 'example-host', 17558, 1, 'run:6', '{mine}', 2, 'vbmi2', 0, '2026-12-31 10:00:22.092844+00', '', '2026-12-31 10:00:22.097235+00', '2026-12-31 10:00:22.300332+00', '2026-12-31 10:00:30.104746+00', NULL, true, 'LMVGXKBPSQ6ODVO7IGSYFLLQA2', NULL),
	(14, 'scheduler', 'example-host', 17612, 1, 'run:7', '{}', 0, '', 0, NULL, '', '2026-12-31 10:00:22.430177+00', '2026-12-31 10:00:22.475616+00', '2026-12-31 10:00:30.432129+00', NULL, true, '6QM4SIXPNMU4E26LIFGFUEJFJW', NULL);
INSERT INTO public.queens_migrations VALUES
	(1, 0, true, '2026-12-31 10:00:20.187715'),
	(2, 1, true, '2026-12-31 10:00:20.192314'),
	(3, 2, true, '2026-12-31 10:00:20.218746'),
	(4, 3, true, '2026-12-31 10:00:20.222346'),
	(5, 4, true, '2026-12-31 10:00:20.229171'),
	(6, 5, true, '2026-12-31 10:00:20.243231'),
	(7, 6, true, '2026-12-31 10:00:20.246213'),
	(8, 7, true, '2026-12-31 10:00:20.250198');
INSERT INTO public.schedules OVERRIDING SYSTEM VALUE VALUES
	(1, '0 3 13 * 5', '{"n": "4", "label": "day-or-weekday", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(2, '0 3 * * 7', '{"n": "4", "label": "sunday-as-7", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(3, '0 3 * * 5-7', '{"n": "4", "label": "range-to-7", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(4, '0 3 * * FRI-SUN', '{"n": "4", "label": "range-to-sun", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(5, '0 3 * * 1-7/2', '{"n": "4", "label": "every-other-weekday", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(6, '0 3 */2 * 1', '{"n": "4", "label": "every-other-day-or-weekday", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(7, '0 3 */1 * 1', '{"n": "4", "label": "every-day-and-weekday", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(8, '0 3 ? * MON', '{"n": "4", "label": "question-mark", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(9, '*/90 * * * *', '{"n": "4", "label": "past-the-hour", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(10, '5/20 3 * * *', '{"n": "4", "label": "open-range", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(11, 'CRON_TZ=Europe/Oslo 30 2 * * *', '{"n": "4", "label": "zone", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(12, 'TZ=America/New_York @weekly', '{"n": "4", "label": "zone-and-shorthand", "repeat": 1}', '2020-01-01 00:00:00+00', NULL, '', false),
	(13, '@every 90m', '{"n": "10", "part": "1/2", "label": "interval", "repeat": 1, "methods": ["necklace"]}', '2020-01-01 00:00:00+00', NULL, '', true);
INSERT INTO public.shards VALUES
	(1, 1, 1, 702, 1079, 0.04737607622773875, NULL, NULL, 'done', '2026-12-31 10:00:20.415178+00', '2026-12-31 10:00:20.437558+00', '2026-12-31 10:00:28.437558+00', 1, NULL, NULL, NULL, NULL, 110932376, 0.046468857, 0.064498453, 'vbmi2', 1, 'SI6XUY5TIFP5GWJROQT6NZJQL5', 1),
	(1, 2, 1, 324, 701, 0.04737607622773875, NULL, NULL, 'done', '2026-12-31 10:00:20.415178+00', '2026-12-31 10:00:20.452468+00', '2026-12-31 10:00:28.452468+00', 1, NULL, NULL, NULL, NULL, 75744128, 0.046514921, 0.065007077, 'vbmi2', 1, 'V5DX3ORFXRZHCVH4JEWPF23U6B', 1),
	(1, 3, 1, 0, 323, 0.024364839202837073, NULL, NULL, 'done', '2026-12-31 10:00:20.415178+00', '2026-12-31 10:00:20.515464+00', '2026-12-31 10:00:28.515464+00', 1, NULL, NULL, NULL, NULL, 12346468, 0.022790453, 0.028727359, 'vbmi2', 1, 'Y5OMLK3JIZC7ELEXQLYS5XYJ74', 1),
	(1, 4, 1, 1080, 1849, 0.0660257062348486, NULL, NULL, 'done', '2026-12-31 10:00:20.415178+00', '2026-12-31 10:00:20.526198+00', '2026-12-31 10:00:28.526198+00', 1, NULL, NULL, NULL, NULL, 122064276, 0.066891649, 0.069869604, 'vbmi2', 1, 'KYHLUBB7UT7BUEIBDND5RAJV4W', 1),
	(2, 2, 1, 2124, 2585, 0.0348480142180575, NULL, NULL, 'done', '2026-12-31 10:00:20.781988+00', '2026-12-31 10:00:20.801808+00', '2026-12-31 10:00:28.801808+00', 3, NULL, NULL, NULL, NULL, 67053212, 0.03214595, 0.041086893, 'vbmi2', 1, 'DDAEVID4BAX5ENQLP7PGOAZLUS', 1),
	(2, 1, 1, 3171, 3859, 0.0639953029679455, NULL, NULL, 'done', '2026-12-31 10:00:20.781988+00', '2026-12-31 10:00:20.797239+00', '2026-12-31 10:00:28.797239+00', 3, NULL, NULL, NULL, NULL, 100875724, 0.055641505, 0.060872067, 'vbmi2', 1, 'UKEVVTY4OWS4MTRNLLU3P2UE5O', 1),
	(2, 3, 1, 1850, 2123, 0.036848059288241246, NULL, NULL, 'done', '2026-12-31 10:00:20.781988+00', '2026-12-31 10:00:20.850891+00', '2026-12-31 10:00:28.850891+00', 3, NULL, NULL, NULL, NULL, 85162732, 0.034998962, 0.041495416, 'vbmi2', 1, 'RYT73Q2RJJSASR7IRW4UMP2AV4', 1),
	(2, 4, 1, 2586, 3170, 0.04950238199398577, NULL, NULL, 'done', '2026-12-31 10:00:20.781988+00', '2026-12-31 10:00:20.862939+00', '2026-12-31 10:00:28.862939+00', 3, NULL, NULL, NULL, NULL, 48224680, 0.044235049, 0.048484799, 'vbmi2', 1, 'KUCNMUWEB5PD7QXIJW44VTJDJL', 1),
	(3, 2, 1, 5106, 5988, 0.06840084395555741, NULL, NULL, 'done', '2026-12-31 10:00:21.102915+00', '2026-12-31 10:00:21.118689+00', '2026-12-31 10:00:29.118689+00', 5, NULL, NULL, NULL, NULL, 2028108, 0.043701626, 0.054550734, 'vbmi2', 1, '7HMYNK75STJJ6UOCQJXX7TAOSZ', 1),
	(3, 1, 1, 3860, 4196, 0.02534244077579041, NULL, NULL, 'done', '2026-12-31 10:00:21.102915+00', '2026-12-31 10:00:21.119887+00', '2026-12-31 10:00:29.119887+00', 5, NULL, NULL, NULL, NULL, 30719272, 0.023871753, 0.044297944, 'vbmi2', 1, 'CNVHYVBE5GTV7IGNCHRCWFSFFL', 1),
	(3, 3, 1, 4197, 4604, 0.045088649431557236, NULL, NULL, 'done', '2026-12-31 10:00:21.102915+00', '2026-12-31 10:00:21.177996+00', '2026-12-31 10:00:29.177996+00', 5, NULL, NULL, NULL, NULL, 5552836, 0.030341693, 0.041750368, 'vbmi2', 1, '3OBNMJYNX3T5GICDEBNMUYLQKS', 1),
	(3, 4, 1, 4605, 5105, 0.046425967855135385, NULL, NULL, 'done', '2026-12-31 10:00:21.102915+00', '2026-12-31 10:00:21.185759+00', '2026-12-31 10:00:29.185759+00', 5, NULL, NULL, NULL, NULL, 5386812, 0.032019797, 0.04339725, 'vbmi2', 1, '5SWQQ22NQ6R4OOCERH3HBFEB7C', 1),
	(4, 1, 1, 2124, 2585, 0.0348480142180575, NULL, 2, 'done', '2026-12-31 10:00:21.420103+00', '2026-12-31 10:00:21.439666+00', '2026-12-31 10:00:29.439666+00', 7, NULL, NULL, NULL, NULL, 67053212, 0.033577921, 0.041508591, 'avx2', 1, 'UXQNUTTPCOFKCTO7J3DELJTJTQ', 1),
	(4, 2, 1, 2586, 3170, 0.04950238199398577, NULL, 4, 'done', '2026-12-31 10:00:21.420103+00', '2026-12-31 10:00:21.437894+00', '2026-12-31 10:00:29.437894+00', 7, NULL, NULL, NULL, NULL, 48224680, 0.049261122, 0.071608769, 'avx2', 1, 'PMIV3DEDIDYQVFZQF5IAZPJTIB', 1),
	(4, 3, 1, 1850, 2123, 0.036848059288241246, NULL, 3, 'done', '2026-12-31 10:00:21.420103+00', '2026-12-31 10:00:21.486186+00', '2026-12-31 10:00:29.486186+00', 7, NULL, NULL, NULL, NULL, 85162732, 0.033037329, 0.035722407, 'avx2', 1, 'LCA53P5IP7LJN7HXVCTKAUZAMR', 1),
	(4, 4, 1, 3171, 3859, 0.0639953029679455, NULL, 1, 'done', '2026-12-31 10:00:21.420103+00', '2026-12-31 10:00:21.514234+00', '2026-12-31 10:00:29.514234+00', 7, NULL, NULL, NULL, NULL, 100875724, 0.061250347, 0.06455969, 'avx2', 1, '6HR5MZHDWFNLEBSO37MFUCSCLX', 1),
	(5, 1, 1, 0, 0, 0, NULL, NULL, 'done', '2026-12-31 10:00:21.754001+00', '2026-12-31 10:00:21.765876+00', '2026-12-31 10:00:29.765876+00', 9, NULL, NULL, NULL, NULL, 4, 0.144123, 0.16891857, '', 1, 'BZUDFDEGLKMA54ULZZY3GA7NET', 1),
	(6, 1, 1, 0, 0, 0, NULL, NULL, 'done', '2026-12-31 10:00:21.754001+00', '2026-12-31 10:00:21.767109+00', '2026-12-31 10:00:29.767109+00', 9, NULL, NULL, NULL, NULL, 4, 0.144622, 0.185567836, '', 1, '7FBQH5SJXKYDNYM3UPZFDEB3UB', 1),
	(7, 1, 1, 0, 0, 0, NULL, NULL, 'done', '2026-12-31 10:00:22.114161+00', '2026-12-31 10:00:22.12302+00', '2026-12-31 10:00:30.12302+00', 11, NULL, NULL, NULL, NULL, 10, 0.142814, 0.155796459, '', 0, 'MR27L7MBXWT23NL7MJY2ACLQVC', 1),
	(8, 1, 1, 0, 0, 0, NULL, NULL, 'done', '2026-12-31 10:00:22.437151+00', '2026-12-31 10:00:22.447267+00', '2026-12-31 10:00:30.447267+00', 13, NULL, NULL, NULL, NULL, 41, 0.001495, 0.00255941, '', 0, '3KR76655QFQ3DYEIJEICKZYS2P', 1),
	(9, 1, 0, 0, 46655, 1.3941e-05, NULL, NULL, 'done', NULL, NULL, NULL, 15, NULL, NULL, NULL, NULL, 4, 1.3941e-05, 1.1727e-05, '', NULL, NULL, 1),
	(10, 1, 0, 0, 162, 0.002064501, NULL, NULL, 'done', NULL, NULL, NULL, 16, NULL, NULL, NULL, NULL, 14200, 0.002064501, 0.002857634, 'vbmi2', NULL, NULL, 1),
	(10, 2, 0, 0, 0, 4.4317e-05, 'half', NULL, 'done', NULL, NULL, NULL, 16, NULL, NULL, NULL, NULL, 80, 4.4317e-05, 4.2303e-05, '', NULL, NULL, 1),
	(10, 3, 0, 0, 0, 2.8312e-05, 'quarter', NULL, 'done', NULL, NULL, NULL, 16, NULL, NULL, NULL, NULL, 8, 2.8312e-05, 2.6159e-05, '', NULL, NULL, 1);
INSERT INTO public.solution_blocks VALUES
	(7, 1, 1, 0, 10, 1, '\x0103050204010402050302040103050205030104030104020503050204010401030502040205030105020401030503010402'),
	(9, 1, 0, 0, 4, 1, '\x020406010305030602050104040105020603050301060402');
SELECT pg_catalog.setval('public.batches_id_seq', 9, true);
SELECT pg_catalog.setval('public.environments_id_seq', 16, true);
SELECT pg_catalog.setval('public.jobs_id_seq', 10, true);
SELECT pg_catalog.setval('public.problems_id_seq', 5, true);
SELECT pg_catalog.setval('public.processes_id_seq', 16, true);
SELECT pg_catalog.setval('public.queens_migrations_id_seq', 8, true);
SELECT pg_catalog.setval('public.schedules_id_seq', 13, true);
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
CREATE INDEX batches_by_usage ON public.batches USING btree (pool, priority, usage_rank) WHERE (state = 'running'::text);
CREATE UNIQUE INDEX batches_imported ON public.batches USING btree (origin_installation, origin_batch, created_at) WHERE (origin_installation IS NOT NULL);
CREATE INDEX batches_in_dispatch_order ON public.batches USING btree (pool, COALESCE(open_methods, methods), ((- priority)), usage_rank, id) WHERE (state = 'running'::text);
CREATE INDEX batches_open_of_schedule ON public.batches USING btree (split_part(key, ' '::text, 2)) WHERE ((state = ANY (ARRAY['running'::text, 'paused'::text])) AND (key ~~ 'schedule % at %'::text));
CREATE INDEX batches_to_log ON public.batches USING btree (id) WHERE ((NOT end_logged) AND (shared_pool IS NOT NULL) AND (state <> ALL (ARRAY['running'::text, 'paused'::text])));
CREATE INDEX jobs_answers ON public.jobs USING btree (problem_id, method, goal, solutions, digest) WHERE (solutions IS NOT NULL);
CREATE INDEX jobs_counted ON public.jobs USING btree ((((counted_job -> 'origin'::text) ->> 'installation'::text)), (((counted_job -> 'origin'::text) ->> 'batch'::text))) WHERE (counted_job IS NOT NULL);
CREATE INDEX jobs_of_batch ON public.jobs USING btree (batch_id);
CREATE INDEX jobs_of_environment ON public.jobs USING btree (environment_id) WHERE (state <> 'open'::text);
CREATE INDEX jobs_of_programs ON public.jobs USING btree (program_build) WHERE (program_build IS NOT NULL);
CREATE INDEX jobs_open ON public.jobs USING btree (batch_id, method, id) WHERE (state = 'open'::text);
CREATE INDEX jobs_recounts ON public.jobs USING btree (recount_of) WHERE (recount_of IS NOT NULL);
CREATE INDEX jobs_refuted ON public.jobs USING btree (id) WHERE ((mismatches > 0) OR ((state = 'done'::text) AND (turn_shards_left IS NOT NULL) AND (unique_solutions IS NULL)));
CREATE INDEX jobs_unanswered ON public.jobs USING btree (problem_id, method) WHERE ((solutions IS NULL) AND (state <> 'open'::text));
CREATE INDEX processes_present ON public.processes USING btree (pool) WHERE (NOT gone);
CREATE INDEX shards_in_flight ON public.shards USING btree (job_id) WHERE (state = ANY (ARRAY['queued'::text, 'running'::text]));
CREATE INDEX shards_recounting ON public.shards USING btree (job_id, recounts) WHERE (recounts IS NOT NULL);
CREATE INDEX shards_waiting ON public.shards USING btree (job_id, number) WHERE (state = 'waiting'::text);
ALTER TABLE ONLY public.processes
    ADD CONSTRAINT processes_environment_id_fkey FOREIGN KEY (environment_id) REFERENCES public.environments(id);
