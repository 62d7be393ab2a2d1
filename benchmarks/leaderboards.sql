-- Rows for benchmarks/leaderboards.py. The figures are random: only their number matters here.
SET session_replication_role = replica;
SELECT setseed(0);

INSERT INTO accounts_user (id, username, password, first_name, last_name, email, date_joined,
    is_superuser, is_staff, is_guest, is_active, is_bot, public_id)
SELECT n, 'p' || n, '!', '', '', '', now(), false, false, false, true, false, '_' || n
FROM generate_series(1, %(players)s) n;

INSERT INTO play_game (id, player_id, deal_id, race_id, terms_key, status, started_at, active_at,
    stars, time_ms, moves, seq, cards_home, origin, private, on_signal, seen_before_ms,
    clock_stepped, was_paused, idempotency_key,
    flag_reason, verdict)
SELECT to_char(row_number() OVER (), 'FM000000000000'), n, race.deal_id, race.id, 'daily', 'won',
    race.starts_at, race.starts_at + random() * interval '23 hours',
    1 + floor(3 * random()), 40000 + 600000 * random(), 75 + 80 * random(), 0, 52,
    'played', false, false, 0, false, false, '', '', ''
FROM (SELECT * FROM races_race ORDER BY starts_at) race, generate_series(1, %(players)s) n;

INSERT INTO leaderboards_result (game_id, player_id, by_bot, rules_key, terms_key, race_id, day, stars,
    time_ms, moves, finished_at, second_hand)
SELECT id, player_id, false, 'medium', terms_key, race_id, started_at, stars, time_ms, moves, active_at,
    false
FROM play_game ORDER BY started_at;

INSERT INTO leaderboards_tally (board, player_id, wins, stars, stars_at, time_ms, time_at,
    time_game, moves, moves_at, moves_game)
SELECT board, player_id, 10, 10 + floor(21 * random()), active_at, time_ms, active_at,
    id, moves, active_at, id
FROM play_game, unnest(%(boards)s::text[]) board
WHERE started_at::date = %(today)s ORDER BY player_id;

INSERT INTO leaderboards_streak (player_id, by_bot, length, last_day, best, best_day)
SELECT id, false, 1 + 9 * random(), %(today)s, 10 + 20 * random(), %(today)s FROM accounts_user;

INSERT INTO races_rating (player_id, rules_key, mu, sigma, rating, races, provisional)
SELECT id, 'medium', 25, 3, 1000 + 1000 * random(), 10, false FROM accounts_user;

SET session_replication_role = DEFAULT;
VACUUM ANALYZE;

-- A table is rarely fresh from its vacuum. This is as much change as autovacuum lets pile up.
UPDATE leaderboards_tally SET stars = stars + 1 WHERE mod(player_id, 101) = 0;
