\echo Use "CREATE EXTENSION mirante" to load this file. \quit

CREATE FUNCTION skyline(VARIADIC "any") RETURNS boolean
AS 'MODULE_PATHNAME', 'mirante_skyline' LANGUAGE C WINDOW IMMUTABLE PARALLEL SAFE;

COMMENT ON FUNCTION skyline(VARIADIC "any") IS
'Whether no other row of the partition beats this one. Lower is better, and NULL is worst.';

CREATE FUNCTION skyline_rank(VARIADIC "any") RETURNS bigint
AS 'MODULE_PATHNAME', 'mirante_skyline_rank' LANGUAGE C WINDOW IMMUTABLE PARALLEL SAFE;

COMMENT ON FUNCTION skyline_rank(VARIADIC "any") IS
'1 on the skyline of the partition, 2 on the skyline of the rest, and so on.';
