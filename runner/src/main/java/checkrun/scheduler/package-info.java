/** Slurm and Kubernetes: hosts, a way to them, whose jobs they hold, and taking bad nodes out of service. */
@NullMarked
package checkrun.scheduler;

import org.jspecify.annotations.NullMarked;
