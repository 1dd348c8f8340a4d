/* A stand-in for the CUDA, HIP and MUSA runtimes, with their symbols' names. */
#include <unistd.h>

#define RUNTIME(prefix) \
    int prefix##LaunchKernel(void) { return usleep(100); } \
    int prefix##DeviceSynchronize(void) { return usleep(20000); }

RUNTIME(cuda)
RUNTIME(hip)
RUNTIME(musa)
