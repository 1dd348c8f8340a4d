-- For each kind of kernel, the rank on which it takes longest.
-- checkrun analyze -d DIR -m slowest_kernels.sql

-- On each rank's databases:
SELECT kind.value AS kernel, count(*) AS calls, avg(endNs - startNs) / 1000 AS mean_us
FROM COMPUTE_TASK_INFO
JOIN TASK USING (globalTaskId)
JOIN STRING_IDS kind ON kind.id = opType
WHERE startNs BETWEEN :start_ns AND :end_ns
GROUP BY kernel;

-- On all their rows:
SELECT kernel, rank AS slowest_rank, calls, max(mean_us) AS mean_us, avg(mean_us) AS all_ranks_us
FROM ranks
GROUP BY kernel
ORDER BY mean_us DESC;
