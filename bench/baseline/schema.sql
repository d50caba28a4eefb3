-- Seats as leg masks, taken with SKIP LOCKED: the usual relational design for this job.
-- It gives the guarantees that railpool gives for a one-ticket order: a durable commit,
-- no leg sold twice, one order per idempotency key, no overlapping journeys for one person.
DROP TABLE IF EXISTS seat, orders, ticket;

CREATE TABLE seat (
    run   int    NOT NULL,
    class text   NOT NULL,
    place int    NOT NULL,
    taken bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 70);
-- Its index on (run, class) is built once the rows are in.

CREATE TABLE orders (
    id              bigserial PRIMARY KEY,
    idempotency_key text        NOT NULL UNIQUE,
    expires_at      timestamptz NOT NULL
);
CREATE INDEX ON orders (expires_at);

CREATE TABLE ticket (
    order_id  bigint NOT NULL,
    run       int    NOT NULL,
    class     text   NOT NULL,
    place     int    NOT NULL,
    legs      bigint NOT NULL,
    name      text   NOT NULL,
    id_number text   NOT NULL,
    departs   int    NOT NULL,
    arrives   int    NOT NULL
);
CREATE INDEX ON ticket (order_id);
CREATE INDEX ON ticket (id_number);

CREATE OR REPLACE FUNCTION book(
    p_key text, p_run int, p_class text, p_legs bigint, p_name text, p_id text, p_departs int, p_arrives int,
    OUT outcome text, OUT new_order bigint, OUT new_place int
) LANGUAGE plpgsql SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    outcome := 'ok';
    PERFORM pg_advisory_xact_lock(hashtextextended(p_id, 0));
    SELECT o.id, t.place INTO new_order, new_place
    FROM orders o JOIN ticket t ON t.order_id = o.id WHERE o.idempotency_key = p_key;
    IF FOUND THEN RETURN; END IF;

    IF EXISTS (SELECT FROM ticket WHERE id_number = p_id AND departs < p_arrives AND arrives > p_departs) THEN
        outcome := 'journey_conflict';
        RETURN;
    END IF;

    UPDATE seat SET taken = taken | p_legs
    WHERE ctid = (SELECT ctid FROM seat WHERE run = p_run AND class = p_class AND taken & p_legs = 0
                  LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING place INTO new_place;
    IF NOT FOUND THEN
        outcome := 'sold_out';
        RETURN;
    END IF;

    INSERT INTO orders (idempotency_key, expires_at) VALUES (p_key, now() + interval '45 minutes')
    RETURNING id INTO new_order;
    INSERT INTO ticket VALUES (new_order, p_run, p_class, new_place, p_legs, p_name, p_id, p_departs, p_arrives);
END $$;
