/* A stand-in for libroctracer64, built with the real headers. It delivers what the stand-in for CUPTI does, and drops nothing. */
#define ROCTRACER_EXPORTS
#include <roctracer/roctracer.h>
#include <time.h>

static const uint64_t MS = 1000000;
static roctracer_properties_t properties;
static int enabled;

roctracer_status_t roctracer_get_timestamp(roctracer_timestamp_t *timestamp) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    *timestamp = (uint64_t) now.tv_sec * 1000 * MS + (uint64_t) now.tv_nsec;
    return ROCTRACER_STATUS_SUCCESS;
}

roctracer_status_t roctracer_open_pool_expl(const roctracer_properties_t *given, roctracer_pool_t **pool) {
    properties = *given;
    *pool = &properties;
    return ROCTRACER_STATUS_SUCCESS;
}

roctracer_status_t roctracer_enable_domain_activity_expl(activity_domain_t domain, roctracer_pool_t *pool) {
    enabled = domain == ACTIVITY_DOMAIN_HIP_OPS && pool == &properties;
    return ROCTRACER_STATUS_SUCCESS;
}

roctracer_status_t roctracer_disable_domain_activity(activity_domain_t domain) {
    enabled &= domain != ACTIVITY_DOMAIN_HIP_OPS;
    return ROCTRACER_STATUS_SUCCESS;
}

static roctracer_record_t work(activity_op_t op, const char *name, uint64_t start, uint64_t end) {
    roctracer_record_t record = {.domain = ACTIVITY_DOMAIN_HIP_OPS, .op = op, .begin_ns = start, .end_ns = end, .device_id = 3, .queue_id = 7};
    if (name != NULL) {
        record.kernel_name = name;
    } else {
        record.bytes = 4096;
    }
    return record;
}

roctracer_status_t roctracer_flush_activity_expl(roctracer_pool_t *pool) {
    uint64_t now;
    roctracer_get_timestamp(&now);
    roctracer_record_t records[] = {
        work(0, "gemm<\"a\\b\">", now - 20 * MS, now - 18 * MS), work(0, "ncclDevKernel_AllReduce", now - 15 * MS, now - 12 * MS),
        work(0, "unfinished", 0, 0), work(1, NULL, now - 10 * MS, now - 9 * MS), work(2, "a barrier", now - 8 * MS, now - 7 * MS)};
    if (enabled && pool == &properties) {
        properties.buffer_callback_fun((const char *) records, (const char *) records + sizeof records, properties.buffer_callback_arg);
    }
    return ROCTRACER_STATUS_SUCCESS;
}

roctracer_status_t roctracer_next_record(const activity_record_t *record, const activity_record_t **next) {
    *next = record + 1;
    return ROCTRACER_STATUS_SUCCESS;
}

const char *roctracer_op_string(uint32_t domain, uint32_t op, uint32_t kind) {
    (void) domain, (void) op, (void) kind;
    return "Memcpy HtoD";
}

const char *roctracer_error_string(void) {
    return "simulated";
}
