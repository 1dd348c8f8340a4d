/*
 * A stand-in for libcupti, built with the real headers and their newest records. While it is enabled, each flush
 * delivers a kernel of 2 ms, a collective of 3 ms, a copy of 1 ms and a kernel that never ran, and reports 6 dropped.
 */
#include <cupti.h>
#include <string.h>
#include <time.h>

#if CUPTI_API_VERSION >= 130000
typedef CUpti_ActivityKernel10 Kernel;
typedef CUpti_ActivityMemcpy6 Copy;
#else
typedef CUpti_ActivityKernel9 Kernel;
typedef CUpti_ActivityMemcpy5 Copy;
#endif

typedef union {
    Kernel kernel;
    Copy copy;
} Record;

static const uint64_t MS = 1000000;
static CUpti_BuffersCallbackRequestFunc request;
static CUpti_BuffersCallbackCompleteFunc complete;
static int enabled;

CUptiResult cuptiGetTimestamp(uint64_t *timestamp) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    *timestamp = (uint64_t) now.tv_sec * 1000 * MS + (uint64_t) now.tv_nsec;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc one, CUpti_BuffersCallbackCompleteFunc other) {
    request = one;
    complete = other;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) {
    enabled |= kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityDisable(CUpti_ActivityKind kind) {
    enabled &= kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
    return CUPTI_SUCCESS;
}

static Record kernel(const char *name, uint64_t start, uint64_t end) {
    return (Record) {.kernel = {.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, .name = name, .start = start, .end = end, .deviceId = 3, .streamId = 7}};
}

CUptiResult cuptiActivityFlushAll(uint32_t flag) {
    (void) flag;
    if (enabled) {
        uint8_t *buffer;
        size_t size, most;
        uint64_t now;
        request(&buffer, &size, &most);
        cuptiGetTimestamp(&now);
        Record records[] = {
            kernel("gemm<\"a\\b\">", now - 20 * MS, now - 18 * MS),
            kernel("ncclDevKernel_AllReduce", now - 15 * MS, now - 12 * MS),
            kernel("unfinished", 0, 0),
            {.copy = {.kind = CUPTI_ACTIVITY_KIND_MEMCPY, .copyKind = CUPTI_ACTIVITY_MEMCPY_KIND_HTOD, .bytes = 4096,
                      .start = now - 10 * MS, .end = now - 9 * MS, .deviceId = 3, .streamId = 8}}};
        memcpy(buffer, records, sizeof records);
        complete(NULL, 0, buffer, size, sizeof records);
        /* And one that another profiler had lent. */
        complete(NULL, 0, (uint8_t *) records, sizeof records, 0);
    }
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(uint8_t *buffer, size_t used, CUpti_Activity **record) {
    uint8_t *next = *record == NULL ? buffer : (uint8_t *) *record + sizeof(Record);
    *record = (CUpti_Activity *) next;
    return next < buffer + used ? CUPTI_SUCCESS : CUPTI_ERROR_MAX_LIMIT_REACHED;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext context, uint32_t stream, size_t *dropped) {
    (void) context, (void) stream;
    *dropped = 3;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiGetResultString(CUptiResult result, const char **text) {
    (void) result;
    *text = "simulated";
    return CUPTI_SUCCESS;
}
