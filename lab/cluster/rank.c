/*
 * The MPI part of a simulated collective test. The ranks join and exchange data over the real network; rank 0 then
 * runs the script in argv[1], which prints the result, with each rank's host and GID index in SIM_RANKS.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ENTRY = 96, MAX_RANKS = 64 };

/* In libmusa.so, which only LD_LIBRARY_PATH can find. */
int musa_stand_in(void);

int main(int argc, char **argv) {
    static char all[MAX_RANKS][ENTRY], list[MAX_RANKS * (ENTRY + 1)];
    char host[64] = "", mine[ENTRY] = "";
    const char *gid = getenv("MCCL_IB_GID_INDEX");
    int rank, size, status = musa_stand_in();

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size > MAX_RANKS || gid == NULL) {
        MPI_Abort(MPI_COMM_WORLD, 2);
    }
    gethostname(host, sizeof host - 1);
    snprintf(mine, sizeof mine, "%s:%s", host, gid);
    MPI_Allgather(mine, ENTRY, MPI_CHAR, all, ENTRY, MPI_CHAR, MPI_COMM_WORLD);
    if (rank == 0) {
        for (int i = 0; i < size; i++) {
            strcat(strcat(list, i > 0 ? " " : ""), all[i]);
        }
        setenv("SIM_RANKS", list, 1);
        pid_t child = fork();
        if (child == 0) {
            execv(argv[1], argv + 1);
            _exit(127);
        }
        waitpid(child, &status, 0);
        status = WIFEXITED(status) ? WEXITSTATUS(status) : 1;
    }

    /* The others stay until the report is done, as a real test's ranks would, but without spinning. */
    MPI_Request request;
    int done = 0;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    while (MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done) {
        usleep(20000);
    }
    MPI_Finalize();
    return status;
}
