/* What the vendor-neutral half of the GPU tracer and each vendor's half ask of each other. */
#ifndef CHECKRUN_TRACER_H
#define CHECKRUN_TRACER_H

#include <stdbool.h>
#include <stdint.h>

struct gpu_event {
    const char *category;
    const char *name;
    uint64_t start; /* on the vendor's clock, in nanoseconds */
    uint64_t end;
    uint32_t device;
    uint64_t stream;
    uint64_t bytes;
};

/* Starts the thread that waits for requests. It does so once, however often it is called. */
void tracer_begin(void);
void tracer_record(const struct gpu_event *event);
void tracer_lose(uint64_t count);

/* Returns NULL, or why it could not. */
const char *vendor_start(void);
void vendor_flush(bool last);
void vendor_stop(void);
uint64_t vendor_now(void);

#endif
