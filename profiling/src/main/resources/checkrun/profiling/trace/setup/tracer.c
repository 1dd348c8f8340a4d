/*
 * Lives in the job, and does nothing until it is asked. checkrun asks with the link /tmp/checkrun-gpu.PID.request,
 * whose target reads "SECONDS BYTES". Events go to checkrun-gpu.PID.part as a Chrome trace, which becomes .done when
 * the link is removed or the time is up. With CUPTI_TRACER_AUTOSTART it also records from the start.
 */
#define _GNU_SOURCE
#include "tracer.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_NAME = 400, LINE = 6 * LONGEST_NAME + 300, BUFFER = 1 << 16, POLL_US = 100000 };

/* Not stdio: a forked child would write the parent's buffer again when it exits. */
struct sink {
    int file;
    uint64_t room;
    uint64_t lost;
    size_t used;
    char buffer[BUFFER];
};

static struct sink requested = {.file = -1}, automatic = {.file = -1};
static struct sink *const sinks[] = {&requested, &automatic};
/* Taken in this order. The vendor's library calls back with the first one held. */
static pthread_mutex_t control = PTHREAD_MUTEX_INITIALIZER, output = PTHREAD_MUTEX_INITIALIZER;
static char request[64], part[64], done[64];
static char *(*demangle)(const char *, char *, size_t *, int *);
static uint64_t to_wall;
static pid_t owner;
static bool running, finished;

static uint64_t now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (uint64_t) time.tv_sec * 1000000000 + (uint64_t) time.tv_nsec;
}

static void drain(struct sink *sink) {
    if (sink->used > 0 && write(sink->file, sink->buffer, sink->used) != (ssize_t) sink->used) {
        sink->room = 0;
    }
    sink->used = 0;
}

static void put(struct sink *sink, const char *text) {
    size_t length = strlen(text);
    if (sink->used + length > BUFFER) {
        drain(sink);
    }
    memcpy(sink->buffer + sink->used, text, length);
    sink->used += length;
}

static void escape(const char *text, char *out) {
    for (int i = 0; i < LONGEST_NAME && text[i] != '\0'; i++) {
        unsigned char c = (unsigned char) text[i];
        if (c < ' ' || c > '~' || c == '"' || c == '\\') {
            out += sprintf(out, "\\u%04x", c);
        } else {
            *out++ = (char) c;
        }
    }
    *out = '\0';
}

void tracer_record(const struct gpu_event *event) {
    if (event->start == 0 || event->end < event->start) {
        tracer_lose(1);
        return;
    }
    const char *given = event->name != NULL ? event->name : "unknown";
    char *readable = demangle != NULL && strncmp(given, "_Z", 2) == 0 ? demangle(given, NULL, NULL, NULL) : NULL;
    char name[6 * LONGEST_NAME + 1], line[LINE];
    escape(readable != NULL ? readable : given, name);
    free(readable);
    pthread_mutex_lock(&output);
    uint64_t start = event->start + to_wall, duration = event->end - event->start;
    uint64_t length = (uint64_t) snprintf(line, sizeof line,
        "{\"ph\":\"X\",\"cat\":\"%s\",\"name\":\"%s\",\"pid\":%d,\"tid\":%" PRIu64 ",\"ts\":%" PRIu64 ".%03u,\"dur\":%" PRIu64
        ".%03u,\"args\":{\"device\":%u,\"bytes\":%" PRIu64 "}},\n",
        event->category, name, (int) owner, event->stream, start / 1000, (unsigned) (start % 1000), duration / 1000,
        (unsigned) (duration % 1000), event->device, event->bytes);
    for (int i = 0; i < 2; i++) {
        if (sinks[i]->file >= 0 && sinks[i]->room >= length) {
            sinks[i]->room -= length;
            put(sinks[i], line);
        } else {
            sinks[i]->lost++;
        }
    }
    pthread_mutex_unlock(&output);
}

void tracer_lose(uint64_t count) {
    pthread_mutex_lock(&output);
    requested.lost += count;
    automatic.lost += count;
    pthread_mutex_unlock(&output);
}

static void close_sink(struct sink *sink, const char *failure) {
    if (sink->file < 0) {
        return;
    }
    if (running) {
        vendor_flush(true);
    }
    char reason[6 * LONGEST_NAME + 1], line[LINE];
    escape(failure != NULL ? failure : "", reason);
    pthread_mutex_lock(&output);
    snprintf(line, sizeof line, "{\"ph\":\"M\",\"name\":\"tracer\",\"pid\":%d,\"args\":{\"lost\":%" PRIu64 ",\"failure\":\"%s\"}}]\n",
        (int) owner, sink->lost, reason);
    put(sink, line);
    drain(sink);
    close(sink->file);
    sink->file = -1;
    pthread_mutex_unlock(&output);
    if (sink == &requested) {
        rename(part, done);
    }
    if (running && requested.file < 0 && automatic.file < 0) {
        vendor_stop();
        running = false;
    }
}

static void open_sink(struct sink *sink, const char *path, uint64_t room) {
    unlink(path);
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) {
        return;
    }
    pthread_mutex_lock(&output);
    sink->file = file;
    sink->room = room;
    sink->lost = 0;
    put(sink, "[\n");
    pthread_mutex_unlock(&output);
    const char *failure = running ? NULL : vendor_start();
    running = failure == NULL;
    if (running) {
        uint64_t offset = now(CLOCK_REALTIME) - vendor_now();
        pthread_mutex_lock(&output);
        to_wall = offset;
        pthread_mutex_unlock(&output);
    }
    if (failure != NULL) {
        close_sink(sink, failure);
    }
}

/* Only root and the job's own user may ask. */
static bool read_request(unsigned *seconds, uint64_t *bytes) {
    struct stat link;
    char text[48] = "";
    return lstat(request, &link) == 0 && (link.st_uid == 0 || link.st_uid == geteuid()) &&
           readlink(request, text, sizeof text - 1) > 0 && sscanf(text, "%u %" SCNu64, seconds, bytes) == 2;
}

static void *watch(void *unused) {
    bool served = false;
    uint64_t deadline = 0;
    for (unsigned tick = 1;; tick++) {
        unsigned seconds;
        uint64_t bytes;
        bool asked = read_request(&seconds, &bytes);
        pthread_mutex_lock(&control);
        if (finished) {
            pthread_mutex_unlock(&control);
            return unused;
        }
        if (asked && !served) {
            deadline = now(CLOCK_MONOTONIC) + (uint64_t) seconds * 1000000000;
            open_sink(&requested, part, bytes);
        } else if (!asked || now(CLOCK_MONOTONIC) > deadline) {
            close_sink(&requested, NULL);
        }
        served = asked;
        if (running && tick % 10 == 0) {
            vendor_flush(false);
            pthread_mutex_lock(&output);
            for (int i = 0; i < 2; i++) {
                drain(sinks[i]);
            }
            pthread_mutex_unlock(&output);
        }
        pthread_mutex_unlock(&control);
        usleep(POLL_US);
    }
}

static void finish(void) {
    if (getpid() == owner) {
        pthread_mutex_lock(&control);
        close_sink(&requested, NULL);
        close_sink(&automatic, NULL);
        finished = true;
        pthread_mutex_unlock(&control);
    }
}

static bool starts_by_itself(void) {
    const char *value = getenv("CUPTI_TRACER_AUTOSTART");
    return value != NULL && (strcmp(value, "1") == 0 || strcasecmp(value, "true") == 0 ||
                             strcasecmp(value, "on") == 0 || strcasecmp(value, "yes") == 0);
}

static void begin(void) {
    owner = getpid();
    *(void **) &demangle = dlsym(RTLD_DEFAULT, "__cxa_demangle");
    snprintf(request, sizeof request, "/tmp/checkrun-gpu.%d.request", (int) owner);
    snprintf(part, sizeof part, "/tmp/checkrun-gpu.%d.part", (int) owner);
    snprintf(done, sizeof done, "/tmp/checkrun-gpu.%d.done", (int) owner);
    if (starts_by_itself()) {
        const char *folder = getenv("CHECKRUN_GPU_DIR");
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/checkrun-gpu.%d.json", folder != NULL ? folder : "/tmp", (int) owner);
        open_sink(&automatic, path, 256000000);
    }
    atexit(finish);
    /* The job's signals are not ours to receive. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    if (pthread_create(&thread, NULL, watch, NULL) == 0) {
        pthread_detach(thread);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void tracer_begin(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, begin);
}
