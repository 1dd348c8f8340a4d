/* AMD's half of the tracer. The HSA runtime loads it through HSA_TOOLS_LIB. */
#include "tracer.h"

#include <roctracer/roctracer.h>

/* As in roctracer_hip.h, which needs a HIP compiler's headers. */
enum { DISPATCH = 0, COPY = 1 };

static roctracer_pool_t *pool;

static void take(const char *begin, const char *end, void *unused) {
    (void) unused;
    const roctracer_record_t *r = (const void *) begin;
    while ((const char *) r < end) {
        if (r->domain == ACTIVITY_DOMAIN_HIP_OPS && (r->op == DISPATCH || r->op == COPY)) {
            bool kernel = r->op == DISPATCH;
            tracer_record(&(struct gpu_event) {
                kernel ? "kernel" : "gpu_memcpy", kernel ? r->kernel_name : roctracer_op_string(r->domain, r->op, r->kind),
                r->begin_ns, r->end_ns, (uint32_t) r->device_id, r->queue_id, kernel ? 0 : r->bytes});
        }
        if (roctracer_next_record(r, &r) != ROCTRACER_STATUS_SUCCESS) {
            break;
        }
    }
}

const char *vendor_start(void) {
    roctracer_properties_t properties = {.buffer_size = 1 << 20, .buffer_callback_fun = take};
    bool started = (pool != NULL || roctracer_open_pool_expl(&properties, &pool) == ROCTRACER_STATUS_SUCCESS) &&
                   roctracer_enable_domain_activity_expl(ACTIVITY_DOMAIN_HIP_OPS, pool) == ROCTRACER_STATUS_SUCCESS;
    return started ? NULL : roctracer_error_string();
}

void vendor_flush(bool last) {
    (void) last;
    roctracer_flush_activity_expl(pool);
}

void vendor_stop(void) {
    roctracer_disable_domain_activity(ACTIVITY_DOMAIN_HIP_OPS);
}

uint64_t vendor_now(void) {
    roctracer_timestamp_t time = 0;
    roctracer_get_timestamp(&time);
    return time;
}

__attribute__((visibility("default"))) bool OnLoad(void *table, uint64_t version, uint64_t failures, const char *const *names) {
    (void) table, (void) version, (void) failures, (void) names;
    tracer_begin();
    return true;
}
