/* NVIDIA's half of the tracer. The driver loads it through CUDA_INJECTION64_PATH. */
#include "tracer.h"

#include <cupti.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { BUFFER = 4 << 20, BUFFERS = 64 };

/* If another profiler was recording, CUPTI hands us its buffers too, and those are not ours to free. */
static _Atomic(uint8_t *) lent[BUFFERS];

static bool replace(uint8_t *old, uint8_t *new) {
    for (int i = 0; i < BUFFERS; i++) {
        uint8_t *expected = old;
        if (atomic_compare_exchange_strong(&lent[i], &expected, new)) {
            return true;
        }
    }
    return false;
}

static const CUpti_ActivityKind KINDS[] = {
    CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET};

static const char *copy_name(uint8_t kind) {
    switch (kind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
        return "Memcpy HtoD";
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
        return "Memcpy DtoH";
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOD:
        return "Memcpy DtoD";
    default:
        return "Memcpy";
    }
}

/* Later versions of these records only add fields after the ones read here. */
static void convert(const CUpti_Activity *record) {
    if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
        const CUpti_ActivityKernel4 *k = (const void *) record;
        tracer_record(&(struct gpu_event) {"kernel", k->name, k->start, k->end, k->deviceId, k->streamId, 0});
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
        const CUpti_ActivityMemcpy *c = (const void *) record;
        tracer_record(&(struct gpu_event) {"gpu_memcpy", copy_name(c->copyKind), c->start, c->end, c->deviceId, c->streamId, c->bytes});
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY2) {
        const CUpti_ActivityMemcpyPtoP *c = (const void *) record;
        tracer_record(&(struct gpu_event) {"gpu_memcpy", "Memcpy PtoP", c->start, c->end, c->deviceId, c->streamId, c->bytes});
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
        const CUpti_ActivityMemset *s = (const void *) record;
        tracer_record(&(struct gpu_event) {"gpu_memset", "Memset", s->start, s->end, s->deviceId, s->streamId, s->bytes});
    }
}

static void CUPTIAPI lend(uint8_t **buffer, size_t *size, size_t *records) {
    *buffer = malloc(BUFFER);
    if (!replace(NULL, *buffer)) {
        free(*buffer);
        *buffer = NULL;
    }
    *size = *buffer != NULL ? BUFFER : 0;
    *records = 0;
}

static void CUPTIAPI take(CUcontext context, uint32_t stream, uint8_t *buffer, size_t size, size_t used) {
    (void) size;
    CUpti_Activity *record = NULL;
    while (used > 0 && cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS) {
        convert(record);
    }
    size_t dropped = 0;
    if (cuptiActivityGetNumDroppedRecords(context, stream, &dropped) == CUPTI_SUCCESS) {
        tracer_lose(dropped);
    }
    if (replace(buffer, NULL)) {
        free(buffer);
    }
}

const char *vendor_start(void) {
    CUptiResult result = cuptiActivityRegisterCallbacks(lend, take);
    for (size_t i = 0; result == CUPTI_SUCCESS && i < sizeof KINDS / sizeof *KINDS; i++) {
        result = cuptiActivityEnable(KINDS[i]);
    }
    if (result == CUPTI_SUCCESS) {
        return NULL;
    }
    const char *reason = "CUPTI refused";
    cuptiGetResultString(result, &reason);
    vendor_stop();
    return reason;
}

/* Without the flag, a buffer stays back while any kernel in it still runs. */
void vendor_flush(bool last) {
    cuptiActivityFlushAll(last ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0);
}

void vendor_stop(void) {
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
        cuptiActivityDisable(KINDS[i]);
    }
}

uint64_t vendor_now(void) {
    uint64_t time = 0;
    cuptiGetTimestamp(&time);
    return time;
}

__attribute__((visibility("default"))) int InitializeInjection(void) {
    tracer_begin();
    return 1;
}
